"""A phrase with its place in the posting and its marks, and a notice."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

from jdsum.text.items import SourceItem
from jdsum.text.words import Span

_MARKS = {
    "zh": {
        "preferred": "优先",
        "one_of": "任一",
        "or_other": "或其他",
        "join": "{}（{}）",
        "and": "，",
        "check": "请核查（自动提示）：",
    },
    "en": {
        "preferred": "preferred",
        "one_of": "any one",
        "or_other": "or another",
        "join": "{} ({})",
        "and": ", ",
        "check": "Please check (found automatically): ",
    },
}


class OutputWord(NamedTuple):
    text: str
    key: str
    span: Span | None  # in its phrase's source; None for an invented word


class Phrase(str):
    """The phrase's text, which also knows where it came from and how the tagger marked it."""

    source: str = ""  # the cleaned text that it was read from: an item, or the whole posting
    words: tuple[OutputWord, ...] = ()
    offsets: tuple[Span, ...] = ()  # of its words in the text as typed; invented words have none
    confidence: float = 1.0  # the product of its steps' probabilities
    withheld: str | None = None  # why no list holds it: a trait, contact, waived or excluded
    preferred: bool = False
    alternatives: tuple[str, ...] = ()  # where any one of several will do: all of them, itself too

    def __new__(cls, text: str = "", **attributes: object) -> Self:
        phrase = super().__new__(cls, text)
        vars(phrase).update(attributes)
        return phrase

    def __setattr__(self, name: str, value: object = None) -> None:
        raise AttributeError("A phrase is frozen; `but` makes a changed copy.")

    __delattr__ = __setattr__

    def but(self, **changes: object) -> Self:
        return type(self)(self, **vars(self) | changes)

    @property
    def invented(self) -> int:
        return sum(word.span is None for word in self.words)

    def label(self, language: str = "zh") -> str:
        """The phrase with its marks, as it is shown, copied and exported."""
        text, notes = self.label_parts(language)
        return _MARKS[language]["join"].format(text, notes) if notes else text

    def label_parts(self, language: str) -> tuple[str, str]:
        if language not in _MARKS:
            raise ValueError(f"The language must be zh or en, not {language!r}.")
        marks, notes = _MARKS[language], []
        if self.alternatives:
            notes.append(marks["one_of" if len(self.alternatives) > 1 else "or_other"])
        if self.preferred:
            notes.append(marks["preferred"])
        return " / ".join(self.alternatives or (self,)), marks["and"].join(notes)

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": str(self),
            "label": self.label(),
            "offsets": [list(span) for span in self.offsets],
            "preferred": self.preferred,
            "alternatives": list(self.alternatives),
            "withheld": self.withheld,
        }


def joined(phrases: Iterable[Phrase], language: str = "zh") -> str:
    return "、".join(dict.fromkeys(phrase.label(language) for phrase in phrases))


def gap_between(before: OutputWord, word: OutputWord, text: str) -> str:
    """A space where one was typed, or where two names would otherwise fuse."""
    if before.span and word.span and before.span[1] <= word.span[0]:
        between = text[before.span[1] : word.span[0]]
        if not between.strip():
            return " " if between else ""
    meeting = before.key[-1] + word.key[0]
    return " " if meeting.isascii() and meeting.isalnum() else ""


def quoted(words: Sequence[OutputWord], source: SourceItem) -> tuple[str, dict[str, Any]]:
    """The text of a phrase of these words, and the attributes that lead back to them."""
    text = "".join(
        (gap_between(words[at - 1], word, source.text) if at else "") + word.text
        for at, word in enumerate(words)
    )
    offsets = tuple(source.traced.origin(*word.span) for word in words if word.span)
    return text, {"source": source.text, "words": tuple(words), "offsets": offsets}


class Notice(NamedTuple):
    """A demand that a recruiter should check."""

    topic: str  # age, sex, marital, looks or origin
    quote: str


def notices_text(notices: Iterable[Notice], language: str) -> str:
    quotes = "；".join(notice.quote for notice in notices)
    return quotes and _MARKS[language]["check"] + quotes
