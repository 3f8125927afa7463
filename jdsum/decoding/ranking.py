"""Each row's best tokens in order, sorting no more of the vocabulary than was asked for."""

from typing import NamedTuple

import numpy as np

_SORT_FROM = 64  # Up to this depth, taking the best again and again is quicker than a sort.


class Ranking(NamedTuple):
    """[rows, depth], best first and ties by id. Past the possible tokens, scores are -inf."""

    tokens: np.ndarray
    log_probs: np.ndarray


def rank(log_probs: np.ndarray, depth: int | None = None) -> Ranking:
    """[rows, V] -> the best `depth` of each row, or all."""
    count, size = log_probs.shape
    depth = min(depth or size, size)
    if depth > _SORT_FROM:
        # Costs are not negative, so their bits sort as they do; the id beneath them breaks ties.
        bits = (0 - log_probs).astype(np.float32).view(np.int32).astype(np.int64)
        tokens = np.sort(bits << 32 | np.arange(size))[:, :depth] & 0xFFFFFFFF
        return Ranking(tokens, np.take_along_axis(log_probs, tokens, 1).astype(np.float64))
    left = log_probs.copy() if depth > 1 else log_probs
    flat, starts = left.ravel(), np.arange(0, count * size, size)
    tokens, scores = np.empty((depth, count), np.int64), np.empty((depth, count))
    for place in range(depth):
        cells = left.argmax(1, tokens[place]) + starts
        scores[place] = flat[cells]
        if place + 1 < depth:
            flat[cells] = -np.inf
    return Ranking(tokens.T, scores.T)
