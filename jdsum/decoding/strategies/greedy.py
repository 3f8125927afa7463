import numpy as np

from jdsum.decoding.search import Frontier, Search
from jdsum.decoding.settings import Settings


class Greedy(Search, name="greedy"):
    @staticmethod
    def depth(settings: Settings) -> int:
        return 1

    @staticmethod
    def keep(ranked: np.ndarray, settings: Settings) -> np.ndarray:
        return np.broadcast_to(np.arange(ranked.shape[1]) == 0, ranked.shape)

    def choose(self, at: Frontier) -> np.ndarray:
        return at.ranking.tokens[:, 0].take(self.live)
