"""From a model's log-probabilities to the candidates that a strategy chooses among.

The order is: blocking and penalties, temperature, truncation, EOS restored, renormalisation.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

import numpy as np
from torch import Tensor

from jdsum.decoding.settings import Settings

Candidate = tuple[int, float]  # token, log-probability
# The tokens that are not one word: none for EOS and the separator, several for a merged token.
Spellings = Mapping[int, tuple[int, ...]]

_COLDEST = 1e-6  # keeps a division by the temperature finite


def _blocked(words: list[int], n: int, spellings: Spellings) -> list[int]:
    """The tokens that would complete an n-gram which is already written."""

    def ngrams(sequence: Sequence[int]) -> list[tuple[int, ...]]:
        return [tuple(sequence[at : at + n]) for at in range(len(sequence) - n + 1)]

    seen, tail = set(ngrams(words)), words[max(0, len(words) - n + 1) :]
    blocked = [ngram[-1] for ngram in seen if list(ngram[:-1]) == tail]
    for token, spelling in spellings.items():
        added = ngrams([*tail, *spelling])
        if len(set(added) - seen) < len(added):
            blocked.append(token)
    return blocked


def adjust(
    log_probs: Tensor, prefixes: Iterable[Sequence[int]], spellings: Spellings, settings: Settings
) -> Tensor:
    """Apply blocking, the penalty and the temperature to [rows, V]."""
    if settings.looks_back:
        log_probs = log_probs.clone()
        for row, prefix in zip(log_probs, prefixes, strict=True):
            words = [word for token in prefix for word in spellings.get(token, (token,))]
            seen = set(words)
            merged = [token for token, parts in spellings.items() if seen.intersection(parts)]
            row[[*seen, *merged]] *= settings.repetition_penalty
            if settings.no_repeat_ngram:
                row[_blocked(words, settings.no_repeat_ngram, spellings)] = -math.inf
    elif settings.temperature in (0, 1):
        return log_probs
    return (log_probs / max(settings.temperature or 1, _COLDEST)).log_softmax(-1)


class Ranking:
    """One row's possible tokens, best first and ties by id, sorted only as far as it is read."""

    __slots__ = ("head", "row", "table")

    def __init__(self, table: np.ndarray, row: int, head: list[Candidate]) -> None:
        self.table, self.row, self.head = table, row, head

    def __iter__(self) -> Iterator[Candidate]:
        yield from self.head
        values = self.table[self.row]
        order = np.argsort(-values, kind="stable")[len(self.head) : np.isfinite(values).sum()]
        yield from zip(order.tolist(), values[order].tolist(), strict=True)

    def top(self, count: int) -> list[Candidate]:
        return self.head[:count] if count <= len(self.head) else list(islice(self, count))

    def log_prob(self, token: int) -> float:
        return float(self.table[self.row, token])


def rank(log_probs: Tensor, depth: int) -> list[Ranking]:
    """`depth` is how far most rows will be read; it changes the speed only."""
    best = log_probs.topk(min(depth + 1, log_probs.shape[1]))
    values, table = best.values.cpu().numpy(), log_probs.cpu().numpy()
    # topk orders ties as it likes, so each head stops before the first one.
    sure = (values[:, :-1] > values[:, 1:]).cumprod(1).sum(1).tolist()
    rows = zip(best.indices.tolist(), values.tolist(), sure, strict=True)
    return [
        Ranking(table, row, list(zip(tokens[:count], scores, strict=False)))
        for row, (tokens, scores, count) in enumerate(rows)
    ]


def truncate(
    ranking: Ranking, strategy: str, settings: Settings, eos: int
) -> list[Candidate] | None:
    """The candidates that a strategy keeps, or None if it keeps all."""
    if strategy == "greedy" or settings.temperature == 0:
        return ranking.top(1)
    if strategy == "top_k":
        kept = ranking.top(settings.k)
    elif strategy == "nucleus" and settings.p < 1:
        kept, mass = [], 0.0
        for candidate in ranking:
            kept.append(candidate)
            mass += math.exp(candidate[1])
            if mass >= settings.p - 1e-9:
                break
    else:
        return None
    if settings.consistent and all(token != eos for token, _ in kept):
        kept.append((eos, ranking.log_prob(eos)))
    return kept


def distribution(ranking: Ranking, strategy: str, settings: Settings, eos: int) -> np.ndarray:
    """The chance [V] that the strategy picks each token."""
    chances = np.exp(ranking.table[ranking.row].astype(np.float64))
    if kept := truncate(ranking, strategy, settings, eos):
        chances *= np.isin(np.arange(len(chances)), [token for token, _ in kept])
    return np.asarray(chances / chances.sum())
