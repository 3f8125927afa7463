from jdsum.decoding.ranking import Ranking
from jdsum.decoding.search import Search
from jdsum.decoding.settings import CONSISTENT, SEED, Setting, Settings


class TopK(Search, name="top_k"):
    reads = SEED, CONSISTENT, Setting("k", 10, "candidates top-k keeps", (1, 10_000), (1, 100, 1))

    @staticmethod
    def keep(ranking: Ranking, settings: Settings) -> int:
        return int(settings.k)
