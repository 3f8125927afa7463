"""Every row of a decode with its parent, from which the outputs are read back at the end."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from jdsum.decoding.search import Search

BEST_SHOWN = 3


class Outcome(NamedTuple):
    tokens: tuple[int, ...]  # without EOS
    log_probs: tuple[float, ...]
    places: tuple[int, ...]  # where in the source the model found each token, or -1
    terminated: bool
    score: float


class Branch(NamedTuple):
    tokens: tuple[int, ...]
    total: float
    fate: str


class Trellis:
    def __init__(self, count: int) -> None:
        self.items, self.totals = np.arange(count), np.zeros(count)  # of the latest rows
        self._items = [self.items]
        self._steps: list[list[Any]] = []

    def grow(
        self, parents: np.ndarray, tokens: np.ndarray, log_probs: np.ndarray, places: np.ndarray
    ) -> None:
        self.items, self.totals = self.items[parents], self.totals[parents] + log_probs
        self._items.append(self.items)
        self._steps.append([column.tolist() for column in (parents, tokens, log_probs, places)])

    def _outcome(self, length: int, row: int, terminated: bool, score: float) -> Outcome:
        path = []
        for parents, tokens, log_probs, places in reversed(self._steps[:length]):
            path.append((tokens[row], log_probs[row], places[row]))
            row = parents[row]
        columns = zip(*reversed(path), strict=True) if path else ((), (), ())
        return Outcome._make((*columns, terminated, score))

    def outcomes(self, search: Search) -> Iterator[list[Outcome]]:
        """For each item its best, best first. Without a finished one, those that the cap cut off."""
        found = defaultdict[tuple[int, bool], list[tuple[float, int, int]]](list)
        cut_off = len(self._steps), search.live, self.totals[search.live]
        for group in (*search.endings, cut_off):
            length, rows, scores = group
            columns = self._items[length][rows].tolist(), scores.tolist(), rows.tolist()
            for item, score, row in zip(*columns, strict=True):
                found[item, group is not cut_off].append((score, length, row))
        for item in range(len(search.keys)):
            terminated = (item, True) in found
            ends = found[item, terminated]
            least = sorted(ends)[-BEST_SHOWN:][0][0]
            best = [self._outcome(n, row, terminated, s) for s, n, row in ends if s >= least]
            best.sort(key=lambda outcome: (-outcome.score, (*outcome.tokens, search.eos)))
            yield best[:BEST_SHOWN]

    def branches(self, search: Search) -> list[list[Branch]]:
        """What a recording search weighed at each step."""
        return [
            [
                Branch((*self._outcome(length, row, False, 0).tokens, token), total, fate)
                for row, token, total, fate in zip(*(c.tolist() for c in step), strict=True)
            ]
            for length, step in enumerate(search.weighed or ())
        ]
