import math

import numpy as np

from jdsum.decoding.search import Search
from jdsum.decoding.settings import CONSISTENT, SEED, Setting, Settings

SHARE = Setting("min_p", 0.1, "min-p's least share of the best", (0, 1), (0.01, 1, 0.01), True)


class MinP(Search, name="min_p"):
    reads = SEED, CONSISTENT, SHARE

    @staticmethod
    def keep(ranked: np.ndarray, settings: Settings) -> np.ndarray:
        return np.asarray(ranked >= ranked[:, :1] + math.log(settings.min_p))
