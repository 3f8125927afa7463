"""What the summarizer gives back."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from jdsum.decoding.settings import Settings
from jdsum.repetition import rep_w
from jdsum.text.words import Span

_MARKS = {
    "zh": {
        "preferred": "优先",
        "one_of": "任一",
        "or_other": "或其他",
        "join": "{}（{}）",
        "and": "，",
        "check": "请核查（规则提示）：",
    },
    "en": {
        "preferred": "preferred",
        "one_of": "any one",
        "or_other": "or another",
        "join": "{} ({})",
        "and": ", ",
        "check": "Please check (a rule): ",
    },
}


class OutputWord(NamedTuple):
    text: str
    key: str
    span: Span | None  # in its phrase's source; None for an invented word


class Phrase(str):
    """The phrase's text, which also knows where it came from and how a rule marked it."""

    source: str = ""  # its item's text, or its piece of an item too long to read at once
    words: tuple[OutputWord, ...] = ()
    offsets: tuple[Span, ...] = ()  # of its words in the text as typed; invented words have none
    confidence: float = 1.0  # the product of its steps' probabilities
    withheld: bool = False  # kept out of summaries: a personal trait, a contact, or waived
    preferred: bool = False
    alternatives: tuple[str, ...] = ()  # where any one of several will do: all of them, itself too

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
        }


def joined(phrases: Iterable[Phrase], language: str = "zh") -> str:
    return "、".join(dict.fromkeys(phrase.label(language) for phrase in phrases))


@dataclass(frozen=True)
class Output:
    """What the decoder wrote for an item, untouched."""

    segments: tuple[Phrase, ...] = ()  # between separators; a stray separator leaves an empty one
    terminated: bool = True  # False where the length cap cut it off
    score: float = 0.0  # its log-probability; for a finished beam, divided by length ** penalty

    @property
    def text(self) -> str:
        return "、".join(self.segments)

    @property
    def phrases(self) -> list[Phrase]:
        return [segment for segment in self.segments if segment]

    @property
    def words(self) -> list[str]:
        return [word.key for segment in self.segments for word in segment.words]

    @property
    def invented(self) -> int:
        return sum(segment.invented for segment in self.segments)


class Notice(NamedTuple):
    """A demand that a recruiter should check, found by a rule."""

    topic: str  # age, sex, marital, looks or origin
    quote: str


@dataclass(frozen=True)
class Item:
    text: str
    kind: str
    output: Output
    best: tuple[Output, ...] = ()  # beam's top three
    notices: tuple[Notice, ...] = ()

    @property
    def phrases(self) -> list[Phrase]:
        return self.output.phrases

    @property
    def terminated(self) -> bool:
        return self.output.terminated

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "kind": self.kind,
            "phrases": list(map(str, self.phrases)),
            "details": [phrase.to_dict() for phrase in self.phrases],
            "terminated": self.terminated,
            "invented": self.output.invented,
            "best": [{"text": output.text, "score": output.score} for output in self.best],
        }


def repetition(outputs: Iterable[Output]) -> float:
    """rep-w without separators, averaged over the outputs that are not empty."""
    scores = [rep_w(words) for output in outputs if (words := output.words)]
    return sum(scores) / len(scores) if scores else 0.0


@dataclass(frozen=True)
class Result:
    """`items` follow the call's settings. The three lists always come from the default ones."""

    items: Sequence[Item]
    summary: list[Phrase]
    duties: list[Phrase]
    requirements: list[Phrase]
    strategy: str
    model: str
    prior: bool  # whether the model that ran has the prior
    settings: Settings

    @property
    def notices(self) -> list[Notice]:
        return list(dict.fromkeys(notice for item in self.items for notice in item.notices))

    def notices_text(self, language: str = "zh") -> str:
        marks, quotes = _MARKS[language], [notice.quote for notice in self.notices]
        return marks["check"] + "；".join(quotes) if quotes else ""

    @property
    def repetition(self) -> float:
        return repetition(item.output for item in self.items)

    def to_dict(self) -> dict[str, Any]:
        lists = {"summary": self.summary, "duties": self.duties, "requirements": self.requirements}
        return {
            **{name: list(map(str, phrases)) for name, phrases in lists.items()},
            "marked": {name: joined(phrases) for name, phrases in lists.items()},
            "notices": [notice._asdict() for notice in self.notices],
            "repetition": self.repetition,
            "items": [item.to_dict() for item in self.items],
            "strategy": self.strategy,
            "model": self.model,
            "prior": self.prior,
            "settings": asdict(self.settings),
        }
