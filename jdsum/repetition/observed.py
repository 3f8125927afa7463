"""Repetition scores of one output; rep-w, rep-n and rep-r are Fu et al.'s (AAAI 2021).

Each is 0 where it has nothing to count.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import pairwise

SEPARATORS = ("、", "：")  # as they stand among an output's words


def excess_marks(words: Sequence[Hashable], source_words: Sequence[Hashable]) -> list[bool]:
    """Which of an output's tokens `excess_repetition` counts."""
    allowed = Counter(source_words)
    used: Counter[Hashable] = Counter()
    marks = []
    for at, word in enumerate(words):
        used[word] += 1
        if word in SEPARATORS:
            marks.append(at == 0 or words[at - 1] in SEPARATORS)
        else:
            marks.append(used[word] > max(1, allowed[word]))
    return marks


def excess_repetition(words: Sequence[Hashable], source_words: Sequence[Hashable]) -> float:
    """The share of an output's tokens, separators included, that its source does not call for.

    These are the uses of a word beyond max(1, its count in the source), and the separators that
    follow no word.
    """
    return sum(excess_marks(words, source_words)) / len(words) if words else 0.0


def rep_w(words: Sequence[Hashable], window: int = 16) -> float:
    """The share of words that occur among the `window` words before them."""
    repeats = sum(word in words[max(0, at - window) : at] for at, word in enumerate(words))
    return repeats / len(words) if words else 0.0


def rep_n(words: Sequence[Hashable], n: int = 2) -> float:
    """One minus the share of distinct n-grams."""
    ngrams = [tuple(words[at : at + n]) for at in range(len(words) - n + 1)]
    return 1 - len(set(ngrams)) / len(ngrams) if ngrams else 0.0


def rep_r(words: Sequence[Hashable]) -> float:
    """The share of words that lie in a bigram which occurs more than once."""
    counts = Counter(pairwise(words))
    starts = [at for at, pair in enumerate(pairwise(words)) if counts[pair] > 1]
    return len({*starts, *(at + 1 for at in starts)}) / len(words) if words else 0.0
