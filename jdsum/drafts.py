"""Run the models on items, and remember their answers in a form that holds no text."""

import hashlib
import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

import torch

from jdsum.decoding.engine import decode
from jdsum.decoding.settings import Settings
from jdsum.decoding.strategies import Outcome
from jdsum.model.encoder import padded
from jdsum.model.seq2seq import Seq2Seq
from jdsum.model.stepper import Stepper
from jdsum.model.tagger import Tagger
from jdsum.text.vocab import SEPARATOR, Vocabulary
from jdsum.text.words import Word

Value = TypeVar("Value")
Words = Sequence[Word]

BEST_SHOWN = 3
BREAK = -SEPARATOR
_BATCH = 96


class Draft(NamedTuple):
    """An output as positions among the item's words; any other token is its id, negated."""

    steps: tuple[int, ...]
    log_probs: tuple[float, ...]
    terminated: bool
    score: float


def key_of(words: Words) -> str:
    return " ".join(word.key for word in words)


def batches_by_length(items: Sequence[Words]) -> Iterator[list[int]]:
    order = sorted(range(len(items)), key=lambda index: len(items[index]))
    return (order[first : first + _BATCH] for first in range(0, len(order), _BATCH))


@torch.inference_mode()
def kind_scores(tagger: Tagger, items: Sequence[Words]) -> list[list[float]]:
    scores: dict[int, list[float]] = {}
    for batch in batches_by_length(items):
        features = [tagger.vocabulary.features(items[index]) for index in batch]
        logits = tagger(padded(features, tagger.forbidden.device))[1]
        scores.update(zip(batch, logits.tolist(), strict=True))
    return [scores[index] for index in range(len(items))]


def _unmerged(parts: Sequence[str], place: int, units: Words, vocabulary: Vocabulary) -> list[int]:
    """A merged token's words, each at its nearest place before the token's last."""
    steps = []
    for key in parts:
        places = [at for at, unit in enumerate(units) if unit.key == key]
        nearest = min(places, key=lambda at: (at > place, abs(at - place)), default=None)
        steps.append(-vocabulary.token_ids[key,] if nearest is None else nearest)
    return steps


def draft_of(outcome: Outcome, units: Words, vocabulary: Vocabulary) -> Draft:
    steps: list[int] = []
    log_probs: list[float] = []
    for step in outcome.hypothesis.path():
        if len(parts := vocabulary.tokens[step.token]) > 1:
            steps += _unmerged(parts, step.place, units, vocabulary)
            log_probs += [0.0] * (len(parts) - 1)
        else:
            steps.append(step.place if step.place >= 0 else -step.token)
        log_probs.append(step.log_prob)
    return Draft(tuple(steps), tuple(log_probs), outcome.terminated, outcome.score)


@torch.inference_mode()
def write_drafts(
    model: Seq2Seq, items: Sequence[Words], strategies: Sequence[str], settings: Settings
) -> list[dict[str, list[Draft]]]:
    """For each item and strategy the output, followed by beam's runners-up."""
    drafts = {}
    for batch in batches_by_length(items):
        units = [model.units(items[index]) for index in batch]
        stepper = Stepper(model, model.read(units), settings.source_only)
        searches = decode(stepper, list(map(key_of, units)), strategies, settings)
        for index, source, of_item in zip(batch, units, searches, strict=True):
            drafts[index] = {
                name: [
                    draft_of(o, source, model.vocabulary) for o in search.outcomes()[:BEST_SHOWN]
                ]
                for name, search in of_item.items()
            }
    return [drafts[index] for index in range(len(items))]


class ItemCache(Generic[Value]):
    """The latest answers, under salted hashes, so that an edit costs one item and not the JD."""

    def __init__(self, size: int) -> None:
        self._size, self._salt = size, secrets.token_bytes(16)
        self._values: OrderedDict[Hashable, Value] = OrderedDict()
        self._lock = threading.Lock()

    def fetch(
        self,
        items: Sequence[Words],
        question: Hashable,
        compute: Callable[[list[Words]], list[Value]],
    ) -> list[Value]:
        keys = [
            (
                question,
                hashlib.blake2b(repr(words).encode(), key=self._salt, digest_size=16).digest(),
            )
            for words in items
        ]
        with self._lock:
            found = {key: self._values[key] for key in keys if key in self._values}
        missing = {key: words for key, words in zip(keys, items, strict=True) if key not in found}
        found.update(zip(missing, compute(list(missing.values())), strict=True))
        with self._lock:
            for key, value in found.items():
                self._values[key] = value
                self._values.move_to_end(key)
            while len(self._values) > max(self._size, 0):
                self._values.popitem(last=False)
        return [found[key] for key in keys]
