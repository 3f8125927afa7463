"""Decode any word sequences with a network, into a form that holds no text."""

from collections.abc import Sequence
from typing import NamedTuple

import torch

from jdsum.decoding import Settings
from jdsum.decoding.engine import decode
from jdsum.decoding.search import Outcome
from jdsum.model.seq2seq import Seq2Seq
from jdsum.model.stepper import Stepper
from jdsum.pipeline.batching import batches_by_length
from jdsum.pipeline.forcing import forced_tokens
from jdsum.pipeline.records import Words
from jdsum.text.vocab import SEPARATOR, Vocabulary

BEST_SHOWN = 3
BREAK = -SEPARATOR


class Draft(NamedTuple):
    """An output as positions among the item's words; any other token is its id, negated."""

    steps: tuple[int, ...]
    log_probs: tuple[float, ...]
    terminated: bool
    score: float
    forced: int = 0


Drafts = dict[str, list[Draft]]  # by strategy, best first


def key_of(words: Words) -> str:
    return " ".join(word.key for word in words)


def _unmerged(parts: Sequence[str], place: int, units: Words, vocabulary: Vocabulary) -> list[int]:
    """A merged token's words, each at its nearest place before the token's last."""
    steps = []
    for key in parts:
        places = [at for at, unit in enumerate(units) if unit.key == key]
        nearest = min(places, key=lambda at: (at > place, abs(at - place)), default=None)
        steps.append(-vocabulary.token_ids[key,] if nearest is None else nearest)
    return steps


def draft_of(outcome: Outcome, units: Words, vocabulary: Vocabulary, forced: int) -> Draft:
    steps: list[int] = []
    log_probs: list[float] = []
    for step in outcome.hypothesis.path():
        if len(parts := vocabulary.tokens[step.token]) > 1:
            steps += _unmerged(parts, step.place, units, vocabulary)
            log_probs += [0.0] * (len(parts) - 1)
        else:
            steps.append(step.place if step.place >= 0 else -step.token)
        log_probs.append(step.log_prob)
    return Draft(tuple(steps), tuple(log_probs), outcome.terminated, outcome.score, forced)


@torch.inference_mode()
def write_drafts(
    model: Seq2Seq,
    items: Sequence[Words],
    strategies: Sequence[str],
    settings: Settings,
    prefix: Sequence[str] = (),
) -> list[Drafts]:
    """For each item and strategy the output, followed by its runners-up if it has any."""
    drafts = {}
    for batch in batches_by_length(items):
        units = [model.units(items[index]) for index in batch]
        stepper = Stepper(model, model.read(units), settings.source_only)
        forced = [forced_tokens(prefix, model, source, settings) for source in units]
        searches = decode(stepper, list(map(key_of, units)), strategies, settings, forced=forced)
        for index, source, given, of_item in zip(batch, units, forced, searches, strict=True):
            drafts[index] = {
                name: [
                    draft_of(o, source, model.vocabulary, len(given))
                    for o in search.outcomes()[:BEST_SHOWN]
                ]
                for name, search in of_item.items()
            }
    return [drafts[index] for index in range(len(items))]
