from collections.abc import Sequence

import numpy as np

from jdsum.decoding.search import Endings, Frontier, Search, Weighed
from jdsum.decoding.settings import Setting, Settings


class Beam(Search, name="beam"):
    reads = (
        Setting("beam_width", 4, "hypotheses that beam keeps", (1, 32), (1, 16, 1)),
        Setting("length_penalty", 0.8, "the power of length in beam's score", (0, 2), (0, 2, 0.1)),
    )
    keeps_several = True

    def __init__(self, keys: Sequence[str], settings: Settings, eos: int) -> None:
        super().__init__(keys, settings, eos)
        # For each item: how many have finished, their best score, and the total that cannot beat it.
        self._finished = np.zeros(len(keys), int)
        self._best, self._hopeless = np.full((2, len(keys)), -np.inf)

    @staticmethod
    def depth(settings: Settings) -> int:
        return int(settings.beam_width) + 1  # One of them may be the end.

    @staticmethod
    def width(settings: Settings) -> int:
        return int(settings.beam_width)

    def _finish(self, at: Frontier, rows: np.ndarray, totals: np.ndarray) -> None:
        width, penalty = self.settings.beam_width, self.settings.length_penalty
        scores = totals / (at.length + 1) ** penalty
        self.endings.append(Endings(at.length, rows, scores))
        np.add.at(self._finished, at.items[rows], 1)
        np.maximum.at(self._best, at.items[rows], scores)
        # A total only falls, so no ending scores more than it would if it came at the cap.
        # A beam of one is greedy, which takes its first ending.
        bound = self._best * self.settings.max_length**penalty if width > 1 else np.inf
        self._hopeless = np.where(self._finished >= width, bound, -np.inf)

    def extend(self, at: Frontier) -> tuple[np.ndarray, np.ndarray]:
        width = self.settings.beam_width
        tokens, log_probs = (table[self.live, : width + 1] for table in at.ranking)
        rows, totals = self.live.repeat(tokens.shape[1]), at.totals[self.live, None] + log_probs
        items = at.items[rows]
        order = np.lexsort((-totals.ravel(), items))  # Each item's extensions, the best first.
        rows, tokens, totals = rows[order], tokens.take(order), totals.take(order)
        firsts = items.searchsorted(items)
        places, words = np.arange(len(rows)) - firsts, tokens != self.eos
        finished = ~words & (places < width) & (totals > -np.inf)
        if finished.any():
            self._finish(at, rows[finished], totals[finished])
        better = words.cumsum() - words
        kept = words & (better - better[firsts] < width) & (totals > self._hopeless[items])
        if self.weighed is not None:
            fates = np.select([kept, finished], ["kept", "finished"], "dropped")
            shown = (places < 2 * width) & (totals > -np.inf)
            self.weighed.append(Weighed(rows[shown], tokens[shown], totals[shown], fates[shown]))
        return rows[kept], tokens[kept]
