"""Decode any word sequences with a network, into a form that holds no text."""

from collections.abc import Sequence
from typing import NamedTuple

import torch

from jdsum.decoding import Settings
from jdsum.decoding.engine import decode
from jdsum.decoding.search import rows_of
from jdsum.decoding.trellis import Outcome
from jdsum.model.runtime import stepper_for
from jdsum.model.seq2seq import Seq2Seq
from jdsum.pipeline.batching import batches_by_length
from jdsum.pipeline.forcing import forced_tokens
from jdsum.pipeline.records import Words
from jdsum.text.vocab import SEPARATOR, Vocabulary

_MOST_ITEMS, _MOST_ROWS = 64, 256  # in one batch: more would leave the processor's cache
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
    for token, log_prob, place in zip(*outcome[:3], strict=True):
        if len(parts := vocabulary.tokens[token]) > 1:
            steps += _unmerged(parts, place, units, vocabulary)
            log_probs += [0.0] * (len(parts) - 1)
        else:
            steps.append(place if place >= 0 else -token)
        log_probs.append(log_prob)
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
    size = min(_MOST_ITEMS, _MOST_ROWS // rows_of(strategies, settings))
    for batch in batches_by_length(items, size):
        units = [model.units(items[index]) for index in batch]
        stepper = stepper_for(model, model.read(units), settings.source_only)
        forced = [forced_tokens(prefix, model, source, settings) for source in units]
        decoded = decode(stepper, list(map(key_of, units)), strategies, settings, forced=forced)
        for index, source, given, of_item in zip(
            batch, units, forced, decoded.outcomes, strict=True
        ):
            drafts[index] = {
                name: [draft_of(o, source, model.vocabulary, len(given)) for o in outcomes]
                for name, outcomes in of_item.items()
            }
    return [drafts[index] for index in range(len(items))]
