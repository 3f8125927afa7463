"""Open up one decode: what the model weighed at each step, its loop, and its word-to-word matrix.

This decodes the source again on request, so ordinary decoding records nothing.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch

from jdsum.decoding import STRATEGIES, Settings
from jdsum.decoding.engine import decode
from jdsum.decoding.filters import adjust
from jdsum.decoding.ranking import rank
from jdsum.decoding.search import distribution
from jdsum.lab.chains import Chain, chain_tokens, probe
from jdsum.model.output import guaranteed_last_step
from jdsum.model.runtime import stepper_for
from jdsum.model.seq2seq import MARKS, Seq2Seq
from jdsum.pipeline import Output, Request
from jdsum.pipeline.drafts import draft_of, key_of
from jdsum.pipeline.forcing import AFTER_ROLE, JOINER, MARK_NAMES, forced_tokens, writable_tokens
from jdsum.pipeline.records import Piece, Words
from jdsum.pipeline.spelling import spell
from jdsum.repetition.loops import Loop, find_loop
from jdsum.summarizer import Summarizer
from jdsum.text.vocab import EOS, SEPARATOR
from jdsum.wording import UserError

_SHOWN = 5


class Option(NamedTuple):
    word: str
    before: float  # the model's probability
    after: float  # after the penalties, temperature and truncation
    push: float | None  # the prior's term (s*x + t) / 2, in logits
    chosen: bool


class Step(NamedTuple):
    options: list[Option]  # the likeliest tokens, the chosen one and EOS
    rest: tuple[float, float]  # all other tokens together, before and after
    eos: float
    attention: list[float]
    forced: bool

    @property
    def taken(self) -> Option:
        return next(option for option in self.options if option.chosen)


class Cycle(NamedTuple):
    """The output's own loop, and the chance of its second round as decoded and as P has it."""

    place: Loop
    edges: list[tuple[int, int]]  # each token and the next
    decoded: float
    predicted: float | None


@dataclass(frozen=True)
class Inspection:
    output: Output
    names: list[str]  # of each token
    source: list[str]  # what attention runs over
    steps: list[Step]
    branches: list[list[tuple[str, float, str]]]  # for beam, each step's text, score and fate
    cycle: Cycle | None
    chains: list[Chain]  # inside the loop, then at the start; none where P is not defined
    log_eos_floor: float
    last_step: int | None  # of a self-terminating model
    is_headline: bool


def _names(model: Seq2Seq, units: Words) -> list[str]:
    typed = {token: unit.text for token, unit in writable_tokens(model, units).items()} | MARK_NAMES
    keys = (JOINER.join(words) for words in model.vocabulary.tokens)
    return [typed.get(at) or model.vocabulary.spellings.get(k, k) for at, k in enumerate(keys)]


def _steps(
    model: Seq2Seq,
    units: Words,
    tokens: Sequence[int],
    forced: int,
    strategy: str,
    settings: Settings,
) -> list[Step]:
    names, sources = _names(model, units), model.read([units])
    stepper = stepper_for(model, sources, settings.source_only)
    pushes = (model.prior(sources.in_source)[0] / 2).tolist() if model.prior else None
    steps = []
    for at, token in enumerate(tokens):
        log_probs = stepper.predict()
        in_role = model.config.headline and SEPARATOR not in tokens[:at]
        names[SEPARATOR] = AFTER_ROLE if in_role else MARK_NAMES[SEPARATOR]
        adjusted = adjust(log_probs, [tokens[:at]], stepper.spellings, settings)
        before = np.exp(log_probs[0].astype(np.float64))
        after = distribution(adjusted, strategy, settings, EOS)[0]
        best = rank(log_probs, _SHOWN)
        likeliest = best.tokens[best.log_probs > -np.inf].tolist()
        shown = list(dict.fromkeys([*likeliest, token, EOS]))
        options = [
            Option(names[v], before[v], after[v], pushes[v] if pushes else None, v == token)
            for v in shown
        ]
        eos, before[shown], after[shown] = before[EOS], 0, 0
        rest = before.sum(), after.sum()
        steps.append(Step(options, rest, eos, stepper.attention[0].tolist(), at < forced))
        stepper.advance(np.array([0]), np.array([token]))
    return steps


def _chains(
    model: Seq2Seq,
    units: Words,
    written: Sequence[int],
    loop: Loop | None,
    strategy: str,
    settings: Settings,
) -> list[Chain]:
    if STRATEGIES[strategy].keeps_several or settings.looks_back:
        return []
    # At the start a separator always leads back to the first word, which is no sign of a loop, so
    # only the matrix inside the loop has what was written among its states.
    probes = [(chain_tokens(model, units), written[:0])]
    if loop:
        probes.insert(
            0, (chain_tokens(model, units, written), written[: loop.start + loop.period - 1])
        )
    return [probe(model, units, *pair, strategy, settings) for pair in probes if pair[0]]


def _cycle(loop: Loop, written: Sequence[int], steps: list[Step], chains: list[Chain]) -> Cycle:
    second = slice(loop.start + loop.period, loop.start + 2 * loop.period)
    edges = list(pairwise(written[second.start - 1 : second.stop]))
    predicted = None
    if chains:
        place = chains[0].tokens.index
        predicted = math.prod(chains[0].matrix[place(word), place(then)] for word, then in edges)
    return Cycle(loop, edges, math.prod(step.taken.after for step in steps[second]), predicted)


@torch.inference_mode()
def inspect_piece(model: Seq2Seq, piece: Piece, request: Request) -> Inspection:
    """Under the request's one strategy."""
    (strategy,), settings = request.strategies, request.settings
    units = model.units(piece.read_by(model))
    forced = forced_tokens(request.prefix, model, units, settings)
    if request.prefix and not forced:
        raise UserError("prefix_unwritable")
    names, sources = _names(model, units), model.read([units])
    stepper = stepper_for(model, sources, settings.source_only)
    decoded = decode(stepper, [key_of(units)], [strategy], settings, True, [forced])
    outcome = decoded.outcomes[0][strategy][0]
    written = outcome.tokens
    tokens = written + (EOS,) * outcome.terminated
    steps = _steps(model, units, tokens, len(forced), strategy, settings)
    loop = find_loop(written, cut_off=not outcome.terminated)
    chains = _chains(model, units, written, loop, strategy, settings)
    draft = draft_of(outcome, units, model.vocabulary, len(forced))
    return Inspection(
        output=spell(draft, piece, model),
        names=names,
        source=[*(names[mark] for mark in MARKS), *(unit.text for unit in units)],
        steps=steps,
        branches=[
            [("".join(names[t] for t in tokens), total, fate) for tokens, total, fate in step]
            for step in decoded.branches[strategy]
        ],
        cycle=_cycle(loop, written, steps, chains) if loop else None,
        chains=chains,
        log_eos_floor=model.log_eos_floor(sources),
        last_step=guaranteed_last_step(model.config.epsilon) if model.config.epsilon else None,
        is_headline=piece.is_whole,
    )


def inspect(summarizer: Summarizer, piece: Piece, request: Request) -> Inspection:
    find = summarizer.family.headline if piece.is_whole else summarizer.family.get
    if not (model := find(request.model, request.prior)):
        raise UserError("no_headlines", model=request.model)
    return inspect_piece(model, piece, request)
