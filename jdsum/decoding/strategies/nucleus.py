import numpy as np

from jdsum.decoding.search import Search
from jdsum.decoding.settings import CONSISTENT, SEED, Setting, Settings

MASS = Setting("p", 0.95, "probability mass nucleus keeps", slider=(0.01, 1, 0.01), above_zero=True)


def reaching(chances: np.ndarray, mass: float) -> np.ndarray:
    """Marks the shortest start of each row that adds up to `mass`."""
    kept = np.ones(chances.shape, bool)
    kept[:, 1:] = chances[:, :-1].cumsum(1) < mass - 1e-9
    return kept


class Nucleus(Search, name="nucleus"):
    reads = SEED, CONSISTENT, MASS

    @staticmethod
    def keep(ranked: np.ndarray, settings: Settings) -> np.ndarray | None:
        return reaching(np.exp(ranked), settings.p) if settings.p < 1 else None
