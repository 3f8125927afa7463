"""A strategy is a search that is given rankings and says which hypotheses go on."""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import ClassVar, NamedTuple

import numpy as np

from jdsum.decoding.ranking import Ranking
from jdsum.decoding.settings import COMMON, CONSISTENT, SETTINGS, Setting, Settings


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


class Shortlist(NamedTuple):
    ranking: Ranking
    size: int  # how many of its best tokens are kept
    adds_eos: bool


STRATEGIES: dict[str, type["Search"]] = {}


class Search:
    """One item under one strategy: as it stands, one hypothesis and one draw a step.

    `class Mine(Search, name="mine")` registers a strategy. A sampler overrides `keep`, anything
    else `extend`.
    """

    name: ClassVar[str]
    reads: ClassVar[tuple[Setting, ...]] = ()  # its settings, besides the common ones
    keeps_several: ClassVar[bool] = False  # so it has runners-up, and no word-to-word matrix
    branches: list[list[Branch]] | None = None  # Set it to a list to have each step recorded.
    forced: Sequence[int] = ()  # the tokens that the output must begin with

    def __init_subclass__(cls, name: str) -> None:
        cls.name, STRATEGIES[name] = name, cls
        SETTINGS.update((setting.name, setting) for setting in cls.reads)

    def __init__(self, root: Hypothesis, settings: Settings, eos: int, key: str) -> None:
        self.live, self.settings, self.eos, self._key = [root], settings, eos, key
        self.finished: list[Outcome] = []

    @staticmethod
    def depth(settings: Settings) -> int:
        """How far down the ranking it usually reads. This changes the speed only."""
        return 10

    @staticmethod
    def keep(ranking: Ranking, settings: Settings) -> int | np.ndarray | None:
        """The candidates: so many of the best, a mask [V], or None for all."""
        return None

    @classmethod
    def shortlist(cls, ranking: Ranking, settings: Settings, eos: int) -> Shortlist | None:
        if (kept := cls.keep(ranking, settings)) is None:
            return None
        if isinstance(kept, np.ndarray):
            ranking = Ranking(np.where(kept, ranking.log_probs, -np.inf), [])
            kept = len(kept)
        restores = settings.consistent and CONSISTENT in cls.reads
        return Shortlist(ranking, kept, restores and eos not in dict(ranking.top(kept)))

    @cached_property
    def random(self) -> Callable[[], float]:
        """Randomness belongs to the item and the strategy, never to the batch."""
        return random.Random(f"{self.settings.seed}/{self.name}/{self._key}").random

    def _draw(self, whole: Ranking) -> int:
        if (kept := self.shortlist(whole, self.settings, self.eos)) is None:
            return whole.token_at(whole.passing(self.random()))
        ranking, size, adds_eos = kept
        if size == 1 and not adds_eos:
            return ranking.token_at(0)
        mass = ranking.mass(size)
        draw = self.random() * (mass + adds_eos * math.exp(whole.log_probs[self.eos]))
        return ranking.token_at(ranking.passing(draw)) if draw < mass else self.eos

    def extend(self, rankings: Sequence[Ranking]) -> list[Extension]:
        parent = self.live[0]
        token = self._draw(rankings[parent.row])
        return self._take(token, float(rankings[parent.row].log_probs[token]))

    def obey(self, rankings: Sequence[Ranking]) -> list[Extension]:
        """Write the next forced token. It is given, so it costs nothing and no filter bars it."""
        parent = self.live[0]
        self._draw(rankings[parent.row])  # so that forcing what was drawn anyway changes nothing
        if self.branches is not None:
            self.branches.append([])
        return self._take(self.forced[len(parent.tokens)], 0.0)

    def _take(self, token: int, log_prob: float) -> list[Extension]:
        parent = self.live[0]
        if token != self.eos:
            return [(parent, token, log_prob)]
        self.finished.append(Outcome(parent, True, parent.total + log_prob))
        return []

    def outcomes(self) -> list[Outcome]:
        """Best first. Without a finished one, those that the length cap cut off."""
        ranked = sorted(self.finished, key=lambda o: (-o.score, (*o.hypothesis.tokens, self.eos)))
        return ranked or [Outcome(live, False, live.total) for live in self.live]


def check_strategies(names: Sequence[str]) -> None:
    if not isinstance(names, list | tuple) or not names:
        raise ValueError(f"strategies must be a list of one or more of: {', '.join(STRATEGIES)}.")
    for name in names:
        if not isinstance(name, str) or name not in STRATEGIES:
            raise ValueError(f"There is no strategy {name!r:.40}. Use: {', '.join(STRATEGIES)}.")


def settings_of(strategies: Iterable[str]) -> list[str]:
    """The names of the settings that can change what these strategies write."""
    own = (setting for name in strategies for setting in STRATEGIES[name].reads)
    return list(dict.fromkeys(setting.name for setting in (*own, *COMMON)))


def search_for(strategy: str, settings: Settings) -> type[Search]:
    check_strategies([strategy])
    return STRATEGIES[strategy if settings.temperature else "greedy"]


def distribution(ranking: Ranking, strategy: str, settings: Settings, eos: int) -> np.ndarray:
    """The chance [V] that the strategy picks each token."""
    chances = np.exp(ranking.log_probs.astype(np.float64))
    if kept := search_for(strategy, settings).shortlist(ranking, settings, eos):
        tokens = [*dict(kept.ranking.top(kept.size)), *[eos] * kept.adds_eos]
        chances *= np.isin(np.arange(len(chances)), tokens)
    return np.asarray(chances / chances.sum())
