"""Cut an item into words with jieba, keeping names whole and the typed spelling."""

import re
import sys
import warnings
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from jdsum.text.fold import fold

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # jieba's regular expressions hold invalid escapes.
    import jieba

Span = tuple[int, int]

# A slash or a space usually separates two tools, so the names that hold one are listed.
_NAMES = r"""
    ci/cd | tcp/ip | [bc]/s | a/b | i/o | ui/u[xe] | u[xe]/ui | pl/sql | l/c | t/t | c/c\+\+
  | spring\ (?:boot|cloud|mvc|security|data|batch) | sql\ server | react\ native | power\ (?:bi|point)
  | (?:visual|android)\ studio | visual\ basic | vs\ code | after\ effects | final\ cut(?:\ pro)?
  | 3ds?\ max | cinema\ 4d | unreal\ engine | unity\ 3d | auto\ cad | web\ ?services? | mac\ os
  | (?:machine|deep)\ learning | stable\ diffusion | google\ (?:ads|analytics) | ruby\ on\ rails
  | (?:ms|microsoft)\ office | elastic\ search | red\ hat | hugging\ face | six\ sigma
"""
_TOKEN = re.compile(
    rf"""(?P<chinese>[\u4e00-\u9fd5]{{1,200}})
      | (?:{_NAMES})(?![a-z])
      | \d+(?:\.\d+)?(?:[-~]\d+(?:\.\d+)?)?(?![a-z\d.])%?
      | (?:\.(?=net))?[a-zà-öø-ÿ\d]+(?:[._&'-][a-z\d]+)*(?:\+\+\d*|\#)?
      | \S""",
    re.VERBOSE,
)
# Entries of jieba's dictionary that, in a posting, straddle two real words.
_MISLEADING = [
    "端系统", "检查和", "类产品", "端的", "师资格", "开发新", "证者", "对模型", "对系统", "知识者",
    "以上者", "线或", "过电", "机系统", "过数", "过奖", "提炼出", "能看懂",
]  # fmt: skip
_MISSING = ["前端", "后端", "运维", "电商", "大数据", "小程序", "短视频", "新媒体", "抗压"]


class Word(NamedTuple):
    text: str  # as typed
    key: str  # folded, for look-up
    start: int
    end: int
    mark: int = 0  # the tagger's hint; see text.hints


@cache
def _dictionary() -> tuple[jieba.Tokenizer, dict[str, str]]:
    """A private tokeniser, and each word's part of speech.

    Reading the dictionary directly is faster than jieba's cache in the shared temp folder.
    """
    tokenizer = jieba.Tokenizer()
    with tokenizer.get_dict_file() as file:
        fields = file.read().decode().split()
    words, counts = fields[0::3], list(map(int, fields[1::3]))
    tokenizer.FREQ = {word[:end]: 0 for word in words for end in range(1, len(word))}
    tokenizer.FREQ.update(zip(words, counts, strict=True))
    tokenizer.FREQ.update(dict.fromkeys(_MISLEADING, 0))
    tokenizer.total, tokenizer.initialized = sum(counts), True
    for word in _MISSING:
        tokenizer.add_word(word, 2000)
    return tokenizer, dict(zip(words, map(sys.intern, fields[2::3]), strict=True))


def part_of_speech(key: str) -> str:
    return _dictionary()[1].get(key, "")


def _split_compound(word: str) -> list[str]:
    """本科学历 is one entry to jieba, but a summary keeps only half of it."""
    if len(word) < 4:
        return [word]
    counts = _dictionary()[0].FREQ
    weight, at = max(
        (counts.get(word[:i], 0) * counts.get(word[i:], 0), i) for i in range(2, len(word) - 1)
    )
    return _split_compound(word[:at]) + _split_compound(word[at:]) if weight else [word]


def _keys(match: re.Match[str]) -> Iterator[str]:
    if not match["chinese"]:
        yield match[0]
        return
    # jieba's HMM glues unknown characters across phrase boundaries; the model joins them better.
    for word in _dictionary()[0].cut(match[0], HMM=False):
        yield from _split_compound(word)


def cut_words(text: str) -> list[Word]:
    """Every character but white space belongs to exactly one word."""
    words = []
    for match in _TOKEN.finditer(fold(text)):
        start = match.start()
        for key in _keys(match):
            end = start + len(key)
            words.append(Word(text[start:end], key, start, end))
            start = end
    return words


def cut_characters(words: Sequence[Word]) -> list[Word]:
    """Chinese words as single characters. Names and numbers stay whole."""
    units = []
    for word in words:
        if word.key[0] < "\u4e00":
            units.append(word)
        else:
            offsets = range(word.start, word.end)
            units += map(Word, word.text, word.key, offsets, (at + 1 for at in offsets))
    return units
