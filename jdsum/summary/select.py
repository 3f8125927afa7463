"""Choose and merge the phrases that tell a posting from others."""

import math
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from jdsum.results import Item, Phrase
from jdsum.summary.sensitive import find_sensitive

FEWEST, USUAL, MOST = 3, 5, 6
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


class _Candidate(NamedTuple):
    phrase: Phrase
    key: str
    kind: str
    item: int  # among the items of its kind
    place: int  # within its item


def _candidates(items: Sequence[Item]) -> list[_Candidate]:
    candidates: list[_Candidate] = []
    counts = {"duty": 0, "requirement": 0}
    for item in items:
        if not item.phrases:
            continue
        withheld = find_sensitive(item.text).withheld
        for place, phrase in enumerate(item.phrases):
            spans = [word.span for word in phrase.words if word.span]
            private = any(s < end and start < e for s, e in spans for start, end in withheld)
            key = "".join(word.key for word in phrase.words)
            looped = len({word.span for word in phrase.words}) < len(phrase.words)
            if not (phrase.invented or private or looped) and any(map(str.isalpha, key)):
                candidates.append(_Candidate(phrase, key, item.kind, counts[item.kind], place))
        counts[item.kind] += 1
    return candidates


def _alike(one: _Candidate, other: _Candidate) -> bool:
    """Words are compared, not letters: Java is not JavaScript, nor 3年经验 5年经验."""
    short, long = sorted(({word.key for word in c.phrase.words} for c in (one, other)), key=len)
    return one.key == other.key or (short <= long and len(short) >= max(2, len(long) - 1))


def _merged(candidates: Sequence[_Candidate]) -> list[_Candidate]:
    """The first of each set of near-duplicates, unless it is a wish and a later one is a must."""
    kept: list[_Candidate] = []
    for candidate in sorted(
        candidates, key=lambda c: (c.phrase.preferred, bool(c.phrase.alternatives))
    ):
        if not any(_alike(candidate, other) for other in kept):
            kept.append(candidate)
    return sorted(kept, key=lambda c: c.phrase.offsets)


def _weight(
    candidate: _Candidate, rarity: Callable[[str], float], mentions: dict[str, int]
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


def digest(items: Sequence[Item], rarity: Callable[[str], float]) -> Digest:
    """`rarity` runs from 0 for the postings' commonest word to 1 for an unknown one."""
    candidates = _candidates(items)
    duties = _merged([c for c in candidates if c.kind == "duty"])
    requirements = _merged([c for c in candidates if c.kind == "requirement"])
    mentions: dict[str, int] = {}
    for candidate in candidates:
        for word in candidate.phrase.words:
            mentions[word.key] = mentions.get(word.key, 0) + 1
    telling = [c for c in duties + requirements if not _BOILERPLATE.search(c.key)]
    size = MOST if len(telling) > 30 else USUAL
    chosen: list[_Candidate] = []
    for candidate in sorted(telling, key=lambda c: -_weight(c, rarity, mentions)):
        label = candidate.phrase.label()
        if not any(_alike(candidate, c) or label == c.phrase.label() for c in chosen):
            chosen.append(candidate)
            if len(chosen) == size:
                break
    chosen.sort(key=lambda c: (c.kind, c.phrase.offsets))
    return Digest(*([c.phrase for c in group] for group in (chosen, duties, requirements)))
