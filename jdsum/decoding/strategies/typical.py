import numpy as np

from jdsum.decoding.search import Search
from jdsum.decoding.settings import CONSISTENT, SEED, Setting, Settings
from jdsum.decoding.strategies.nucleus import reaching

MASS = Setting("typical_p", 0.9, "probability mass typical keeps", (0, 1), (0.01, 1, 0.01), True)


class Typical(Search, name="typical"):
    """Keeps the tokens whose surprise is nearest to the entropy, so the likeliest may go."""

    reads = SEED, CONSISTENT, MASS
    sees_all = True

    @staticmethod
    def keep(ranked: np.ndarray, settings: Settings) -> np.ndarray:
        chances, kept = np.exp(ranked), np.empty(ranked.shape, bool)
        entropy = -(chances * np.nan_to_num(ranked, neginf=0)).sum(1, keepdims=True)
        order = np.arange(len(ranked))[:, None], abs(ranked + entropy).argsort(kind="stable")
        kept[order] = reaching(chances[order], settings.typical_p)
        return kept
