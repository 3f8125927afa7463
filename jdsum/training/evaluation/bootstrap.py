"""Bootstrap intervals. Postings are resampled, not items, since a posting's items are alike."""

from collections.abc import Iterable, Sequence

import numpy as np

from jdsum.training.evaluation.overlap import Ratio

RESAMPLES = 2000


def by_posting(ratios: Iterable[Ratio], owners: Sequence[int]) -> np.ndarray:
    """[postings, 2]: the items' numerators and denominators, summed."""
    sums = np.zeros((max(owners) + 1, 2))
    np.add.at(sums, list(owners), np.array(list(ratios), dtype=float))
    return sums


def quotient(sums: np.ndarray) -> np.ndarray:
    return np.asarray(sums[..., 0] / np.maximum(sums[..., 1], 1e-12))


def resampled(sums: np.ndarray) -> np.ndarray:
    """[seeds, postings, 2] -> the ratio in each resample of both. Equal shapes draw alike."""
    rng = np.random.default_rng(0)
    seeds, postings = (rng.multinomial(n, np.full(n, 1 / n), RESAMPLES) for n in sums.shape[:2])
    return quotient(np.einsum("rs,rp,spx->rx", seeds, postings, sums))


def bounds(values: np.ndarray) -> list[float]:
    return [round(float(bound), 4) for bound in np.percentile(values, [2.5, 97.5])]


def estimate(sums: np.ndarray) -> list[float]:
    """[postings, 2] -> the ratio and its 95% interval."""
    return [round(float(quotient(sums.sum(0))), 4), *bounds(resampled(sums[None]))]


def difference(ours: np.ndarray, theirs: np.ndarray) -> list[float]:
    """One system's ratio less another's on the same postings, and its paired 95% interval."""
    gap = float(quotient(ours.sum(0)) - quotient(theirs.sum(0)))
    return [round(gap, 4), *bounds(resampled(ours[None]) - resampled(theirs[None]))]
