"""Each row's tokens in order of probability, without sorting the whole vocabulary."""

import math
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

import numpy as np
from torch import Tensor

Candidate = tuple[int, float]  # token, log-probability


class Ranking:
    """Best first, ties by id, impossible tokens left out. Reading past the head sorts the rest."""

    def __init__(self, log_probs: np.ndarray, head: list[Candidate]) -> None:
        self.log_probs, self._head = log_probs, head

    @cached_property
    def _head_masses(self) -> list[float]:
        return list(accumulate(math.exp(log_prob) for _, log_prob in self._head))

    @cached_property
    def _order(self) -> np.ndarray:
        return np.argsort(-self.log_probs, kind="stable")[: np.isfinite(self.log_probs).sum()]

    @cached_property
    def _masses(self) -> np.ndarray:
        descending = np.sort(self.log_probs)[::-1].astype(np.float64)
        return np.exp(descending[np.isfinite(descending)]).cumsum()

    def top(self, count: int) -> list[Candidate]:
        if count <= len(self._head):
            return self._head[:count]
        tokens = self._order[:count]
        return list(zip(tokens.tolist(), self.log_probs[tokens].tolist(), strict=True))

    def token_at(self, index: int) -> int:
        return self._head[index][0] if index < len(self._head) else int(self._order[index])

    def mass(self, count: int) -> float:
        """The probability of the best `count` tokens together."""
        masses = self._head_masses if count <= len(self._head) else self._masses[:count]
        return float(masses[min(count, len(masses)) - 1])

    def passing(self, mass: float) -> int:
        """The index at which the running total passes `mass`; the last, if rounding falls short."""
        if (index := bisect_right(self._head_masses, mass)) < len(self._head):
            return index
        return int(self._masses[:-1].searchsorted(mass, "right"))


def rank(log_probs: Tensor, depth: int) -> list[Ranking]:
    """`depth` is how far most rows will be read; it changes the speed only."""
    best = log_probs.topk(min(depth + 1, log_probs.shape[1]))
    values = best.values.cpu().numpy()
    # topk orders ties as it likes, so each head stops before the first one.
    sure = (values[:, :-1] > values[:, 1:]).cumprod(1).sum(1).tolist()
    rows = zip(log_probs.cpu().numpy(), best.indices.tolist(), values.tolist(), sure, strict=True)
    return [
        Ranking(row, list(zip(tokens[:count], scores, strict=False)))
        for row, tokens, scores, count in rows
    ]
