import math

import numpy as np

from jdsum.decoding.ranking import Ranking
from jdsum.decoding.search import Search
from jdsum.decoding.settings import CONSISTENT, SEED, Setting, Settings

SHARE = Setting(
    "min_p", 0.1, "min-p's floor, as a share of the best", (0, 1), (0.01, 1, 0.01), True
)


class MinP(Search, name="min_p"):
    reads = SEED, CONSISTENT, SHARE

    @staticmethod
    def keep(ranking: Ranking, settings: Settings) -> int:
        floor = ranking.top(1)[0][1] + math.log(settings.min_p)
        return int(np.count_nonzero(ranking.log_probs >= floor))
