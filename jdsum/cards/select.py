"""Choose and merge the phrases that tell a posting from others."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from jdsum.cards.phrase import Phrase

KindAndPhrases = tuple[str, Sequence[Phrase]]

_USUAL, _MOST, _MANY_PHRASES = 5, 6, 30
# What nearly every posting asks for says nothing about this one.
_BOILERPLATE = re.compile(
    r"""^(?:沟通|表达|协调|学习|抗压|执行|逻辑|思维|语言|组织|应变|理解|团队|合作|协作|责任|敬业|积极|主动|认真|细[心致]
      |严谨|踏实|耐心|热情|自驱|上进|进取|吃苦|耐劳|诚信|正直|乐观|开朗|性格|态度|身体|健康|承受|压力|分析|解决|问题
      |工作|职业|道德|能力|精神|意识|清晰|良好|负责|服务|[心感力强性和与])+$
      |^(?:本科|大专|专科|硕士|博士|高中|中专|初中|研究生|统招|全日制|学历)+$|领导.*交|上级|交办|其[他它](?:工作|事|任务)""",
    re.VERBOSE,
)


class Digest(NamedTuple):
    summary: list[Phrase]
    duties: list[Phrase]
    requirements: list[Phrase]


class _Entrant(NamedTuple):
    phrase: Phrase
    key: str
    kind: str
    item: int  # among the items of its kind
    place: int  # within its item


def _candidates(items: Iterable[KindAndPhrases]) -> list[_Entrant]:
    candidates: list[_Entrant] = []
    counts = {"duty": 0, "requirement": 0}
    for own_kind, phrases in items:
        if not phrases:
            continue
        for place, phrase in enumerate(phrases):
            key = "".join(word.key for word in phrase.words)
            looped = len({word.span for word in phrase.words}) < len(phrase.words)
            if not (phrase.invented or phrase.withheld or looped) and any(map(str.isalpha, key)):
                kind = "requirement" if phrase.preferred else own_kind
                candidates.append(_Entrant(phrase, key, kind, counts[kind], place))
        counts[own_kind] += 1
    return candidates


def _distinct(candidates: Iterable[_Entrant]) -> Iterator[_Entrant]:
    """The first of each set of near-duplicates: the same words in any order, give or take one.

    Words are compared, not letters, since Java is not JavaScript.
    """
    wholes: set[object] = set()
    parts: set[frozenset[str]] = set()
    for candidate in candidates:
        words = frozenset(word.key for word in candidate.phrase.words)
        shorter = {words - {word} for word in words} if len(words) > 2 else set()
        if words not in parts and wholes.isdisjoint({candidate.key, words, *shorter}):
            wholes.update((candidate.key, words))
            parts.update(shorter)
            yield candidate


def _merged(candidates: Sequence[_Entrant], kind: str) -> list[_Entrant]:
    """Where one thing is both a wish and a must, the must stays; a wish for more stays too."""
    firmest = sorted(
        (c for c in candidates if c.kind == kind), key=lambda c: bool(c.phrase.alternatives)
    )
    musts = [c for c in firmest if not c.phrase.preferred]
    demanded = {c.key for c in musts}
    wishes = [c for c in firmest if c.phrase.preferred and c.key not in demanded]
    kept = {id(candidate) for group in (musts, wishes) for candidate in _distinct(group)}
    return [candidate for candidate in candidates if id(candidate) in kept]


def _weight(
    candidate: _Entrant, rarity: Callable[[str], float], mentions: dict[str, int]
) -> float:
    words = [word.key for word in candidate.phrase.words]
    # A posting's theme is what it keeps naming and other postings do not.
    theme = max(rarity(word) * math.log(1 + mentions[word]) for word in words)
    return (
        2.0 * (candidate.kind == "duty")
        - 0.5 * math.log(1 + candidate.item)
        - 0.8 * math.log(1 + candidate.place)
        + 1.2 * theme
        + 1.2 * candidate.phrase.confidence
        + 0.2 * min(len(candidate.key), 6)
        - 0.6 * candidate.phrase.preferred
    )


def digest(items: Iterable[KindAndPhrases], rarity: Callable[[str], float]) -> Digest:
    """`rarity` runs from 0 for the postings' commonest word to 1 for an unknown one."""
    candidates = _candidates(items)
    duties, requirements = _merged(candidates, "duty"), _merged(candidates, "requirement")
    mentions = Counter(word.key for candidate in candidates for word in candidate.phrase.words)
    telling = [c for c in duties + requirements if not _BOILERPLATE.search(c.key)]
    ranked = _distinct(sorted(telling, key=lambda c: -_weight(c, rarity, mentions)))
    by_label: dict[str, _Entrant] = {}  # A set of alternatives is shown once.
    for candidate in ranked:
        by_label.setdefault(candidate.phrase.label(), candidate)
    chosen = list(by_label.values())[: _MOST if len(telling) > _MANY_PHRASES else _USUAL]
    chosen.sort(key=lambda c: (c.kind, c.item, c.place))
    return Digest(*([c.phrase for c in group] for group in (chosen, duties, requirements)))
