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
    _best = -math.inf  # the best finished score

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
                self._best = max(self._best, score)
        if len(self.finished) >= width:
            # A total only falls, so no ending scores more than it would if it came at the cap.
            hopeless = self._best * self.settings.max_length**self.settings.length_penalty
            # A beam of one is greedy, which takes its first ending.
            kept = [one for one in kept if width > 1 and one[0].total + one[2] > hopeless]
        if self.branches is not None:
            going_on = {(*parent.tokens, token) for parent, token, _ in kept}
            self.branches.append([])
            for position, (cost, tokens, token, _, _) in enumerate(ranked[: 2 * width]):
                fate = "finished" if token == eos and position < width else "dropped"
                path = (*tokens, token)
                self.branches[-1].append(Branch(path, -cost, "kept" if path in going_on else fate))
        return kept
