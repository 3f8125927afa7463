"""Sparing the networks work: batches of like length, and a cache of their answers."""

import hashlib
import json
import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Generic, TypeVar

from jdsum.pipeline.records import Words

Key = TypeVar("Key")
Value = TypeVar("Value")


def batches_by_length(items: Sequence[Words], size: int = 96) -> Iterator[list[int]]:
    order = sorted(range(len(items)), key=lambda index: len(items[index]))
    return (order[first : first + size] for first in range(0, len(order), size))


class ItemCache(Generic[Value]):
    """The latest answers, under salted hashes, so that an edit costs one item and not the JD."""

    def __init__(self, size: int) -> None:
        self._size, self._salt = size, secrets.token_bytes(16)
        self._values: OrderedDict[Hashable, Value] = OrderedDict()
        self._lock = threading.Lock()

    def fetch(
        self,
        items: Sequence[Key],
        question: Hashable,
        compute: Callable[[list[Key]], list[Value]],
    ) -> list[Value]:
        keys = [
            (
                question,
                hashlib.blake2b(
                    json.dumps(words).encode(), key=self._salt, digest_size=16
                ).digest(),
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
