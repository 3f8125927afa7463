"""Open up one decode: what the model weighed at each step, and its word-to-word matrix.

This decodes the item again on request, so ordinary decoding records nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from jdsum.decoding.engine import decode
from jdsum.decoding.filters import adjust
from jdsum.decoding.ranking import rank
from jdsum.decoding.search import STRATEGIES, distribution
from jdsum.decoding.settings import Settings
from jdsum.model.seq2seq import MARKS, Seq2Seq
from jdsum.model.stepper import Stepper
from jdsum.pipeline import Output
from jdsum.pipeline.drafts import draft_of, key_of
from jdsum.pipeline.records import Request, SplitItem, Words
from jdsum.pipeline.spelling import spell
from jdsum.repetition.markov import Analysis, analyse
from jdsum.summarizer import Summarizer
from jdsum.text.vocab import EOS, SEPARATOR

END = "EOS"
_SHOWN = 5


class Option(NamedTuple):
    word: str
    before: float  # the model's probability
    after: float  # after the penalties, temperature and truncation
    push: float | None  # the prior's term (s*x + t) / 2, in logits
    chosen: bool


class Step(NamedTuple):
    word: str
    options: list[Option]
    eos: float
    attention: list[float]


@dataclass(frozen=True)
class Chain:
    words: list[str]
    matrix: np.ndarray
    exits: np.ndarray  # each row's chance of EOS, and of any other token outside the matrix
    analysis: Analysis
    probed_after: int  # how many tokens were written before the state was frozen


@dataclass(frozen=True)
class Inspection:
    output: Output
    source: list[str]  # what attention runs over
    steps: list[Step]
    branches: list[list[tuple[str, float, str]]]  # for beam, each step's text, score and fate
    chains: list[Chain]  # at the start, and where repeating begins; none where P is not defined
    log_eos_floor: float
    last_step: int | None  # of a self-terminating model


def _after(model: Seq2Seq, units: Words, prefix: Sequence[int], source_only: bool) -> Stepper:
    stepper = Stepper(model, model.read([units]), source_only)
    for token in prefix:
        stepper.predict()
        stepper.advance([0], [token])
    return stepper


@torch.inference_mode()
def next_word_rows(
    model: Seq2Seq,
    units: Words,
    tokens: list[int],
    prefix: Sequence[int] = (),
    source_only: bool = False,
) -> Tensor:
    """Log-probabilities [tokens, V] after each token, all fed to the one state after `prefix`."""
    stepper = _after(model, units, prefix, source_only)
    stepper.predict()
    stepper.advance([0] * len(tokens), tokens)
    return stepper.predict()


def chain_tokens(model: Seq2Seq, units: Words, written: Sequence[int] = ()) -> list[int]:
    """P's states: the source's words, and whatever else was written."""
    vocabulary = model.vocabulary
    source = [*vocabulary.source_tokens(units), *vocabulary.merged_tokens_in(units)]
    return list(dict.fromkeys([*source, *written]))


def under_strategy(rows: Tensor, strategy: str, settings: Settings) -> np.ndarray:
    rankings = rank(adjust(rows, (), {}, settings), depth=10)
    return np.array([distribution(ranking, strategy, settings, EOS) for ranking in rankings])


def _names(model: Seq2Seq, units: Words) -> list[str]:
    names = ["".join(token) for token in model.vocabulary.tokens]
    names[SEPARATOR], names[EOS] = "、", END
    for token, unit in zip(model.vocabulary.source_tokens(units), units, strict=True):
        names[token] = unit.text
    return names


def _steps(
    model: Seq2Seq, units: Words, tokens: Sequence[int], strategy: str, settings: Settings
) -> list[Step]:
    names, sources = _names(model, units), model.read([units])
    stepper = Stepper(model, sources, settings.source_only)
    pushes = (model.prior(sources.in_source)[0] / 2).tolist() if model.prior else None
    steps = []
    for at, token in enumerate(tokens):
        log_probs = stepper.predict()
        adjusted = rank(adjust(log_probs, [tokens[:at]], stepper.spellings, settings), _SHOWN)[0]
        before, after = log_probs[0].exp().tolist(), distribution(adjusted, strategy, settings, EOS)
        shown = dict.fromkeys([*dict(rank(log_probs, _SHOWN)[0].top(_SHOWN)), token])
        options = [
            Option(names[v], before[v], float(after[v]), pushes[v] if pushes else None, v == token)
            for v in shown
        ]
        steps.append(Step(names[token], options, before[EOS], stepper.attention[0].tolist()))
        stepper.advance([0], [token])
    return steps


def _repeats(written: Sequence[int]) -> list[int]:
    """Where a pair of tokens comes again, as in a loop; failing that, where a word does."""
    pairs = list(pairwise(written))
    return [at for at, pair in enumerate(pairs) if pair in pairs[:at]] or [
        at for at, token in enumerate(written) if token != SEPARATOR and token in written[:at]
    ]


def _chains(
    model: Seq2Seq, units: Words, written: Sequence[int], strategy: str, settings: Settings
) -> list[Chain]:
    if STRATEGIES[strategy].keeps_several or settings.looks_back:
        return []
    names = _names(model, units)
    chains = []
    for at in (0, *_repeats(written)[:1]):
        # At the start a separator always leads back to the first word, which is no sign of a loop;
        # once repeating has begun, loops do run through it.
        tokens = chain_tokens(model, units, written if at else ())
        rows = next_word_rows(model, units, tokens, written[:at], settings.source_only)
        chances = under_strategy(rows, strategy, settings)
        matrix, words = chances[:, tokens], [names[token] for token in tokens]
        ends = chances[:, EOS]
        exits = np.stack([ends, (1 - ends - matrix.sum(1)).clip(0)], 1)
        chains.append(Chain(words, matrix, exits, analyse(matrix), at))
    return chains


@torch.inference_mode()
def inspect(summarizer: Summarizer, item: SplitItem, request: Request) -> Inspection:
    """The item's first piece, under the request's one strategy."""
    model = summarizer.family.get(request.model, request.prior)
    (strategy,), settings, piece = request.strategies, request.settings, item.pieces[0]
    units = model.units(piece.words)
    names, sources = _names(model, units), model.read([units])
    stepper = Stepper(model, sources, settings.source_only)
    search = decode(stepper, [key_of(units)], [strategy], settings, record_branches=True)[0][
        strategy
    ]
    outcome = search.outcomes()[0]
    written = outcome.hypothesis.tokens
    return Inspection(
        output=spell(
            draft_of(outcome, units, model.vocabulary), piece.source, units, model.vocabulary
        ),
        source=[*(names[mark] for mark in MARKS), *(unit.text for unit in units)],
        steps=_steps(model, units, written + (EOS,) * outcome.terminated, strategy, settings),
        branches=[
            [("".join(names[t] for t in tokens), total, fate) for tokens, total, fate in step]
            for step in search.branches or ()
        ],
        chains=_chains(model, units, written, strategy, settings),
        log_eos_floor=model.log_eos_floor(sources),
        last_step=summarizer.describe(request.model, request.prior).last_step,
    )
