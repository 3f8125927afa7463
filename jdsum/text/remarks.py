"""What cleaning did to a text, or could not do, in words for its reader."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from jdsum.text.traced import Edit
from jdsum.wording import LANGUAGES, translate

# The gravest come first.
Topic = Literal[
    "not_chinese", "cut_short", "unreadable_digits", "watermark", "hidden", "boilerplate", "radicals"
]  # fmt: skip
_MOST_QUOTES, _LONGEST_QUOTE = 5, 24


class Finding(NamedTuple):
    """A step's edits to the text that it was given, and the stretch to tell the reader about."""

    edits: list[Edit]
    topic: Topic | None = None  # None where there is nothing to tell
    start: int = 0
    end: int = 0

    @classmethod
    def removal(cls, topic: Topic, start: int, end: int, filler: str = "") -> "Finding":
        return cls([(start, end, filler)], topic, start, end)


@dataclass(frozen=True)
class Remark:
    topic: Topic
    quote: str  # the text as typed, from start to end
    start: int
    end: int


def _shortened(quote: str) -> str:
    line = "".join(filter(str.isprintable, " ".join(quote.split())))
    return f"“{line[:_LONGEST_QUOTE]}{'…' * (len(line) > _LONGEST_QUOTE)}”"


def _listed(quotes: list[str]) -> str:
    return " ".join(quotes[:_MOST_QUOTES]) + " …" * (len(quotes) > _MOST_QUOTES)


def describe(remarks: Iterable[Remark], language: str = "zh") -> dict[Topic, str]:
    """One plain-text sentence for each topic that occurs, the gravest first."""
    if language not in LANGUAGES:
        raise ValueError(f"The language must be zh or en, not {language!r}.")
    quotes: dict[Topic, dict[str, None]] = {topic: {} for topic in get_args(Topic)}
    for remark in remarks:
        quotes[remark.topic][_shortened(remark.quote)] = None
    return {
        topic: translate(f"remark_{topic}", language, quotes=_listed(list(found)))
        for topic, found in quotes.items()
        if found
    }
