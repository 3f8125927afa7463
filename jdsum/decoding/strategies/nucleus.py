from jdsum.decoding.ranking import Ranking
from jdsum.decoding.search import Search
from jdsum.decoding.settings import CONSISTENT, SEED, Setting, Settings

MASS = Setting("p", 0.95, "probability mass nucleus keeps", slider=(0.01, 1, 0.01), above_zero=True)


class Nucleus(Search, name="nucleus"):
    reads = SEED, CONSISTENT, MASS

    @staticmethod
    def keep(ranking: Ranking, settings: Settings) -> int | None:
        return ranking.passing(settings.p - 1e-9) + 1 if settings.p < 1 else None
