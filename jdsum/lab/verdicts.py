"""What the difference between two arms says of the claim that the first is greater."""

from typing import Any

import numpy as np

from jdsum.training.evaluation.bootstrap import quotient, resampled

HOLDS, OPPOSITE = "holds", "the opposite holds"
NO_EFFECT, UNKNOWN = "no effect that matters", "not enough data"


def verdict(low: float, high: float, margin: float) -> str:
    """A difference that is sure but too small to matter counts as no effect."""
    if -margin < low and high < margin:
        return NO_EFFECT
    return HOLDS if low > 0 else OPPOSITE if high < 0 else UNKNOWN


def compare(a: np.ndarray, b: np.ndarray, margin: float) -> dict[str, Any]:
    """Each arm is [training seeds, postings, 2]. Both are resampled with the same draws."""
    values = [float(quotient(arm.sum((0, 1)))) for arm in (a, b)]
    low, high = map(float, np.percentile(resampled(a) - resampled(b), [2.5, 97.5]))
    measured = a[..., 1].any() and b[..., 1].any()
    return {
        "values": [round(value, 4) for value in values],
        "difference": [round(figure, 4) for figure in (values[0] - values[1], low, high)],
        "per_seed": (quotient(a.sum(1)) - quotient(b.sum(1))).round(4).tolist(),
        "margin": margin,
        "verdict": verdict(low, high, margin) if measured else UNKNOWN,
    }
