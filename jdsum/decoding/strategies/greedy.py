from jdsum.decoding.ranking import Ranking
from jdsum.decoding.search import Search
from jdsum.decoding.settings import Settings


class Greedy(Search, name="greedy"):
    @staticmethod
    def depth(settings: Settings) -> int:
        return 1

    @staticmethod
    def keep(ranking: Ranking, settings: Settings) -> int:
        return 1
