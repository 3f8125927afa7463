import numpy as np

from jdsum.decoding.search import Search
from jdsum.decoding.settings import CONSISTENT, SEED, Setting, Settings


class TopK(Search, name="top_k"):
    reads = SEED, CONSISTENT, Setting("k", 10, "candidates top-k keeps", (1, 10_000), (1, 100, 1))

    @staticmethod
    def depth(settings: Settings) -> int:
        return int(settings.k) + 1

    @staticmethod
    def keep(ranked: np.ndarray, settings: Settings) -> np.ndarray:
        kept = np.zeros(ranked.shape, bool)
        kept[:, : settings.k] = True
        return kept
