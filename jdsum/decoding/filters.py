"""What every strategy's scores pass through first: blocking and penalties, then temperature."""

import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from jdsum.decoding.settings import Settings
from jdsum.turns import give_way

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
    log_probs: np.ndarray,
    prefixes: Iterable[Sequence[int]],
    spellings: Spellings,
    settings: Settings,
) -> np.ndarray:
    """Apply blocking, the penalty and the temperature to [rows, V]."""
    if settings.looks_back:
        log_probs = log_probs.copy()
        for row, prefix in zip(log_probs, prefixes, strict=True):
            give_way()
            words = [word for token in prefix for word in spellings.get(token, (token,))]
            seen = set(words)
            merged = [token for token, parts in spellings.items() if seen.intersection(parts)]
            row[[*seen, *merged]] *= settings.repetition_penalty
            if settings.no_repeat_ngram:
                row[_blocked(words, settings.no_repeat_ngram, spellings)] = -math.inf
                if prefix and spellings.get(prefix[-1]) == ():  # A run of separators is a loop too.
                    row[prefix[-1]] = -math.inf
    elif settings.temperature in (0, 1):
        return log_probs
    scores = (log_probs - log_probs.max(1, keepdims=True)) / max(
        settings.temperature or 1, _COLDEST
    )
    return np.asarray(scores - np.log(np.exp(scores).sum(1, keepdims=True)))


def force(log_probs: np.ndarray, coming: Iterable[Sequence[int]]) -> None:
    """A row's next given token becomes certain, so it costs nothing and no filter bars it."""
    for row, tokens in zip(log_probs, coming, strict=True):
        if tokens:
            row[:], row[tokens[0]] = -math.inf, 0
