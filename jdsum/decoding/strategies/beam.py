import math
from collections.abc import Sequence

from jdsum.decoding.ranking import Ranking
from jdsum.decoding.search import Branch, Extension, Outcome, Search
from jdsum.decoding.settings import Setting, Settings


class Beam(Search, name="beam"):
    reads = (
        Setting("beam_width", 4, "hypotheses that beam keeps", (1, 32), (1, 16, 1)),
        Setting("length_penalty", 0.8, "the power of length in beam's score", (0, 2), (0, 2, 0.1)),
    )
    keeps_several = True
    _best_total = -math.inf

    @staticmethod
    def depth(settings: Settings) -> int:
        return int(settings.beam_width) + 1

    def extend(self, rankings: Sequence[Ranking]) -> list[Extension]:
        width, eos = self.settings.beam_width, self.eos
        ranked = sorted(
            (-(parent.total + log_prob), parent.tokens, token, log_prob, parent)
            for parent in self.live
            for token, log_prob in rankings[parent.row].top(width + 1)
        )
        kept: list[Extension] = []
        for position, (cost, tokens, token, log_prob, parent) in enumerate(ranked):
            if token != eos:
                kept.append((parent, token, log_prob))
                if len(kept) == width:
                    break
            elif position < width:
                score = -cost / (len(tokens) + 1) ** self.settings.length_penalty
                self.finished.append(Outcome(parent, True, score))
                self._best_total = max(self._best_total, -cost)
        # A confident model fills the beam with unlikely short endings. Stopping as soon as `width`
        # have finished would drop its favourite half-written.
        if (
            kept
            and len(self.finished) >= width
            and kept[0][0].total + kept[0][2] <= self._best_total
        ):
            kept = []
        if self.branches is not None:
            going_on = {(*parent.tokens, token) for parent, token, _ in kept}
            self.branches.append([])
            for position, (cost, tokens, token, _, _) in enumerate(ranked[: 2 * width]):
                fate = "finished" if token == eos and position < width else "dropped"
                path = (*tokens, token)
                self.branches[-1].append(Branch(path, -cost, "kept" if path in going_on else fate))
        return kept
