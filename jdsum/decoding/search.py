"""A strategy is a search that is given a step's scores and says which hypotheses go on.

It works on all items at once. A hypothesis is a row of the batch; strategies that agree share one.
"""

import random
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import ClassVar, NamedTuple

import numpy as np

from jdsum.decoding.ranking import Ranking, rank
from jdsum.decoding.settings import COMMON, CONSISTENT, SETTINGS, Setting, Settings


class Frontier(NamedTuple):
    """The rows at one step. They stand in the order of their items, then of their tokens."""

    length: int  # tokens written so far
    items: np.ndarray
    totals: np.ndarray  # each row's log-probability so far
    log_probs: np.ndarray  # [rows, V]
    ranking: Ranking


class Endings(NamedTuple):
    length: int
    rows: np.ndarray
    scores: np.ndarray


class Weighed(NamedTuple):
    """The extensions that a search considered at one step."""

    rows: np.ndarray
    tokens: np.ndarray
    totals: np.ndarray
    fates: np.ndarray  # kept, finished or dropped


STRATEGIES: dict[str, type["Search"]] = {}


class Search:
    """As it stands, one hypothesis for each item and one draw a step.

    `class Mine(Search, name="mine")` registers a strategy. A sampler overrides `keep`, anything
    else `extend`.
    """

    name: ClassVar[str]
    reads: ClassVar[tuple[Setting, ...]] = ()  # its settings, besides the common ones
    keeps_several: ClassVar[bool] = False  # so it has runners-up, and no word-to-word matrix
    sees_all: ClassVar[bool] = False  # `keep` cannot judge a token by the better ones alone
    weighed: list[Weighed] | None = None  # Set it to a list to have each step recorded.

    def __init_subclass__(cls, name: str) -> None:
        cls.name, STRATEGIES[name] = name, cls
        SETTINGS.update((setting.name, setting) for setting in cls.reads)

    def __init__(self, keys: Sequence[str], settings: Settings, eos: int) -> None:
        self.keys, self.settings, self.eos = keys, settings, eos
        self.live = np.arange(len(keys))  # its rows, in order
        self.endings: list[Endings] = []

    @staticmethod
    def depth(settings: Settings) -> int:
        """How far down the ranking it usually reads. This changes a sampler's speed only."""
        return 10

    @staticmethod
    def width(settings: Settings) -> int:
        """The most rows that it keeps for one item."""
        return 1

    @staticmethod
    def keep(ranked: np.ndarray, settings: Settings) -> np.ndarray | None:
        """Marks the candidates among log-probabilities [rows, depth], best first; None for all.

        A row whose last one is marked is asked again, with the whole vocabulary.
        """
        return None

    @classmethod
    def restores_eos(cls, settings: Settings) -> bool:
        return bool(settings.consistent) and CONSISTENT in cls.reads

    @cached_property
    def _draws(self) -> np.ndarray:
        """[items, steps]. Randomness belongs to the item and the strategy, never to the batch."""
        steps = range(self.settings.max_length)
        streams = (random.Random(f"{self.settings.seed}/{self.name}/{key}") for key in self.keys)
        return np.array([[stream.random() for _ in steps] for stream in streams])

    def _draw(
        self, at: Frontier, rows: np.ndarray, ranking: Ranking
    ) -> tuple[np.ndarray, np.ndarray]:
        """The token that each row draws, and whether the ranking was too short to tell."""
        draws, chances = self._draws[at.items[rows], at.length], np.exp(ranking.log_probs)
        kept = self.keep(ranking.log_probs, self.settings)
        masses = (chances if kept is None else chances * kept).cumsum(1)
        mass, added = masses[:, -1], None
        if kept is not None and self.restores_eos(self.settings):
            lacking = ~(kept & (ranking.tokens == self.eos)).any(1)
            added = np.exp(at.log_probs[rows, self.eos].astype(np.float64)) * lacking
        if kept is not None:
            draws = draws * (mass if added is None else mass + added)
        # Where rounding leaves the masses short of the draw, it falls on the last candidate.
        places = (masses > np.minimum(draws, np.nextafter(mass, 0))[:, None]).argmax(1)
        tokens = ranking.tokens[np.arange(len(rows)), places]
        if added is not None:
            tokens[(draws >= mass) & (added > 0)] = self.eos
        return tokens, draws >= mass if kept is None else kept[:, -1]

    def choose(self, at: Frontier) -> np.ndarray:
        rows = self.live
        if self.sees_all:
            return self._draw(at, rows, rank(at.log_probs[rows]))[0]
        head = Ranking(at.ranking.tokens[rows], at.ranking.log_probs[rows])
        tokens, unsure = self._draw(at, rows, head)
        if len(rows := rows[unsure]):
            tokens[unsure] = self._draw(at, rows, rank(at.log_probs[rows]))[0]
        return tokens

    def extend(self, at: Frontier) -> tuple[np.ndarray, np.ndarray]:
        """The rows that go on, and the token that each adds."""
        tokens = self.choose(at)
        going = tokens != self.eos
        if going.all():
            return self.live, tokens
        ended = self.live[~going]
        scores = at.totals[ended] + at.log_probs[ended, self.eos]
        self.endings.append(Endings(at.length, ended, scores))
        return self.live[going], tokens[going]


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


def rows_of(strategies: Iterable[str], settings: Settings) -> int:
    """The most rows that one item can have at a step."""
    return sum(search_for(name, settings).width(settings) for name in set(strategies))


def distribution(log_probs: np.ndarray, strategy: str, settings: Settings, eos: int) -> np.ndarray:
    """The chances [rows, V] that the strategy picks each token."""
    kind, ranking = search_for(strategy, settings), rank(log_probs)
    chances = np.exp(log_probs.astype(np.float64))
    if (kept := kind.keep(ranking.log_probs, settings)) is not None:
        allowed = np.zeros(chances.shape, bool)
        allowed[kept.nonzero()[0], ranking.tokens[kept]] = True
        allowed[:, eos] |= kind.restores_eos(settings)
        chances *= allowed
    return np.asarray(chances / chances.sum(1, keepdims=True))
