"""Each strategy as a search that is given rankings and says which hypotheses go on."""

import math
import random
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from jdsum.decoding.filters import truncate
from jdsum.decoding.ranking import Ranking
from jdsum.decoding.settings import Settings


class Hypothesis:
    """An output so far, which is also a row of the batch. Strategies that agree share one."""

    __slots__ = ("log_prob", "parent", "place", "row", "token", "tokens", "total")

    def __init__(self, parent: "Hypothesis | None", row: int, token: int, log_prob: float) -> None:
        self.parent, self.row, self.token, self.log_prob = parent, row, token, log_prob
        self.tokens: tuple[int, ...] = (*parent.tokens, token) if parent else ()
        self.total: float = parent.total + log_prob if parent else 0.0
        self.place = -1  # where in the source the model found the token

    def path(self) -> list["Hypothesis"]:
        return [*self.parent.path(), self] if self.parent else []


class Outcome(NamedTuple):
    hypothesis: Hypothesis  # without EOS
    terminated: bool
    score: float


Extension = tuple[Hypothesis, int, float]  # parent, token, log-probability


class Branch(NamedTuple):
    tokens: tuple[int, ...]
    total: float
    fate: str  # kept, finished or dropped


class Search:
    """Greedy decoding and the samplers: one hypothesis, one draw a step."""

    def __init__(self, root: Hypothesis, name: str, settings: Settings, eos: int, key: str) -> None:
        self.live, self.name, self.settings, self.eos = [root], name, settings, eos
        self.finished: list[Outcome] = []
        self._key = key

    @cached_property
    def random(self) -> Callable[[], float]:
        """Randomness belongs to the item and the strategy, never to the batch."""
        return random.Random(f"{self.settings.seed}/{self.name}/{self._key}").random

    def _draw(self, ranking: Ranking) -> int:
        kept = truncate(ranking, self.name, self.settings, self.eos)
        if kept is None:
            return ranking.token_at(ranking.passing(self.random()))
        if kept == (1, False):
            return ranking.token_at(0)
        mass = ranking.mass(kept.size)
        draw = self.random() * (mass + kept.adds_eos * math.exp(ranking.log_probs[self.eos]))
        return ranking.token_at(ranking.passing(draw)) if draw < mass else self.eos

    def extend(self, rankings: Sequence[Ranking]) -> list[Extension]:
        parent = self.live[0]
        token = self._draw(rankings[parent.row])
        log_prob = float(rankings[parent.row].log_probs[token])
        if token != self.eos:
            return [(parent, token, log_prob)]
        self.finished.append(Outcome(parent, True, parent.total + log_prob))
        return []

    def outcomes(self) -> list[Outcome]:
        """Best first. Without a finished one, those that the length cap cut off."""
        ranked = sorted(self.finished, key=lambda o: (-o.score, (*o.hypothesis.tokens, self.eos)))
        return ranked or [Outcome(live, False, live.total) for live in self.live]


class Beam(Search):
    branches: list[list[Branch]] | None = None  # Set it to a list to have each step recorded.
    _best_total = -math.inf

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
