"""Rebalanced Encoding (Fu et al., AAAI 2021): merge words that too often follow each other."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from jdsum.text.vocab import Token

Merge = tuple[Token, Token]


def encode(words: Sequence[str], merges: Sequence[Merge]) -> list[Token]:
    return _apply([(word,) for word in words], merges)


def decode(tokens: Sequence[Token]) -> list[str]:
    return [word for token in tokens for word in token]


def _apply(tokens: list[Token], merges: Sequence[Merge]) -> list[Token]:
    pairs = set(pairwise(tokens))
    for merge in merges:
        if merge in pairs:
            merged: list[Token] = []
            for token in tokens:
                if merged and (merged[-1], token) == merge:
                    merged[-1] += token
                else:
                    merged.append(token)
            tokens, pairs = merged, set(pairwise(merged))
    return tokens


def learn_merges(
    targets: Sequence[Sequence[str]], threshold: float, rounds: int = 3, min_count: int = 20
) -> list[Merge]:
    """The pairs whose transition probability passes `threshold`, in the order to apply them."""
    encoded = [encode(target, []) for target in targets]
    merges: list[Merge] = []
    for _ in range(rounds):
        singles = Counter(token for target in encoded for token in target)
        pairs = Counter(pair for target in encoded for pair in pairwise(target))
        ranked = sorted(
            (-count / singles[pair[0]], -count, pair)
            for pair, count in pairs.items()
            if count >= min_count and count / singles[pair[0]] > threshold
        )
        chosen = [pair for _, _, pair in ranked]
        merges += chosen
        encoded = [_apply(target, chosen) for target in encoded]
    return merges
