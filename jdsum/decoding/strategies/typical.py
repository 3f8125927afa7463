import numpy as np

from jdsum.decoding.ranking import Ranking
from jdsum.decoding.search import Search
from jdsum.decoding.settings import CONSISTENT, SEED, Setting, Settings

MASS = Setting("typical_p", 0.9, "probability mass typical keeps", (0, 1), (0.01, 1, 0.01), True)


class Typical(Search, name="typical"):
    """Keeps the tokens whose surprise is nearest to the entropy, so the likeliest may go."""

    reads = SEED, CONSISTENT, MASS

    @staticmethod
    def keep(ranking: Ranking, settings: Settings) -> np.ndarray:
        log_probs = ranking.log_probs.astype(np.float64)
        chances = np.exp(log_probs)
        entropy = -chances @ np.nan_to_num(log_probs, neginf=0)
        order = np.argsort(abs(log_probs + entropy), kind="stable")
        count = chances[order].cumsum().searchsorted(settings.typical_p - 1e-9) + 1
        return np.bincount(order[:count], minlength=len(order)) > 0
