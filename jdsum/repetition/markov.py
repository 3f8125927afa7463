"""How prone a word-to-word matrix P is to loops. A row's missing mass is the chance of leaving."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

_CERTAIN = 1 - 1e-9
_LOWER_BOUND_TERMS = 60  # No term is negative, so a partial sum is a lower bound too.


def _checked(matrix: ArrayLike) -> np.ndarray:
    p = np.asarray(matrix, dtype=np.float64)
    if p.ndim != 2 or p.shape[0] != p.shape[1]:
        raise ValueError(f"P must be a square matrix, not one of shape {p.shape}.")
    if not (p >= 0).all() or (p.sum(1) > 1 + 1e-5).any():
        raise ValueError("P must hold probabilities, and no row may sum to more than 1.")
    return p


def _radius(matrix: np.ndarray) -> float:
    return float(np.abs(np.linalg.eigvals(matrix)).max(initial=0))


def markov_r(P: ArrayLike) -> float:  # noqa: N803
    """R, the sum over k of Tr(Q^k) with Q = P∘P. It is a diagnostic, and `inf` for a certain loop."""
    q = _checked(P) ** 2
    if _radius(q) >= _CERTAIN:
        return math.inf
    return max(0.0, float(np.trace(np.linalg.solve(np.eye(len(q)) - q, q))))


@dataclass(frozen=True)
class Analysis:
    r: float
    density: float  # the share of non-zero entries
    estimate: float  # from the density and P's eigenvalues; no bound
    lower_bound: float
    upper_bound: float
    radius: float  # Q's spectral radius
    radius_bounds: tuple[float, float]  # Q's least and greatest row sums
    inflow: list[float]  # column sums of P @ P
    direct_inflow: list[float]  # column sums of P
    loop: list[int]  # the cycle that is likeliest to be gone round once
    loop_chance: float


def _estimate(p: np.ndarray) -> float:
    successors = np.count_nonzero(p) / len(p)
    if not successors:
        return 0.0
    eigenvalues = np.linalg.eigvals(p)
    ratios = np.outer(eigenvalues, eigenvalues) / successors
    if np.abs(ratios).max() >= _CERTAIN:
        return math.inf
    return max(0.0, float((ratios / (1 - ratios)).sum().real))


def _lower_bound(p: np.ndarray) -> float:
    """Cauchy-Schwarz over the closed walks of each length."""
    pattern = (p > 0).astype(np.float64)
    power, walks, total = p, pattern, 0.0
    for _ in range(_LOWER_BOUND_TERMS):
        if closed := np.trace(walks):
            total += float(np.trace(power) ** 2 / closed)
        power, walks = power @ p, walks @ pattern
    return total


def _likeliest_loop(p: np.ndarray) -> tuple[list[int], float]:
    """Floyd-Warshall with products for lengths."""
    best, following = p.copy(), np.tile(np.arange(len(p)), (len(p), 1))
    for via in range(len(p)):
        through = np.outer(best[:, via], best[via])
        better = through > best * (1 + 1e-12)
        best, following = (
            np.where(better, through, best),
            np.where(better, following[:, [via]], following),
        )
    start = int(best.diagonal().argmax())
    loop = [start]
    while (word := int(following[loop[-1], start])) not in loop:
        loop.append(word)
    return (loop, float(best[start, start])) if best[start, start] else ([], 0.0)


def analyse(matrix: ArrayLike) -> Analysis:
    p = _checked(matrix)
    radius, sums = _radius(p**2), (p**2).sum(1)
    loop, chance = _likeliest_loop(p)
    return Analysis(
        r=markov_r(p),
        density=int(np.count_nonzero(p)) / p.size,
        estimate=_estimate(p),
        lower_bound=_lower_bound(p),
        upper_bound=math.inf if radius >= _CERTAIN else len(p) * radius / (1 - radius),
        radius=radius,
        radius_bounds=(float(sums.min()), float(sums.max())),
        inflow=(p @ p).sum(0).tolist(),
        direct_inflow=p.sum(0).tolist(),
        loop=loop,
        loop_chance=chance,
    )
