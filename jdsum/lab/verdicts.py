"""What an experiment's difference says of its claim."""

from collections.abc import Sequence

HOLDS, FAILS, CLOSE = "holds", "does not hold", "too close to call"


def verdict(interval: Sequence[float], per_seed: Sequence[float]) -> str:
    """For the claim that a difference is positive. Every training seed has to agree."""
    if interval[0] > 0 and min(per_seed) >= 0:
        return HOLDS
    return FAILS if interval[1] < 0 and max(per_seed) <= 0 else CLOSE
