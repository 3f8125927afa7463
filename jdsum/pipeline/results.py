"""What the summarizer gives back."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from jdsum.cards import Card, Entity, Notice, Phrase, joined, notices_text
from jdsum.decoding import Settings
from jdsum.repetition import rep_w
from jdsum.text.remarks import Remark, Topic, describe


@dataclass(frozen=True)
class Output:
    """What the decoder wrote for an item, untouched."""

    segments: tuple[Phrase, ...] = ()  # between separators; a stray separator leaves an empty one
    terminated: bool = True  # False where the length cap cut it off
    score: float = 0.0  # its log-probability; for a finished beam, divided by length ** penalty
    forced: int = 0  # how many of its first steps a prefix gave
    excess: tuple[int, ...] = ()  # which `tokens` the source does not call for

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
    def tokens(self) -> list[str]:
        """Its words with the separators between them."""
        parts = (["、", *(word.key for word in segment.words)] for segment in self.segments)
        return [token for part in parts for token in part][1:]

    @property
    def excess_repetition(self) -> float:
        return len(self.excess) / len(self.tokens) if self.excess else 0.0

    @property
    def invented(self) -> int:
        return sum(segment.invented for segment in self.segments)


def headline_text(output: Output) -> str:
    """A headline's first separator is spelt as a colon."""
    role, *phrases = output.segments or [""]
    return role + "：" * bool(phrases) + "、".join(phrases)


class Headline(Phrase):
    """What the decoder wrote for the whole posting, untouched: a role, then main points."""

    output: Output = Output()
    best: tuple[Output, ...] = ()  # the top three of a strategy that keeps several
    read: tuple[str, ...] = ()  # the posting's words that the model was given

    @classmethod
    def of(cls, output: Output, best: tuple[Output, ...], read: Iterable[str]) -> "Headline":
        words = tuple(word for segment in output.segments for word in segment.words)
        offsets = tuple(span for segment in output.segments for span in segment.offsets)
        parts = {"output": output, "best": best, "read": tuple(read)}
        return cls(headline_text(output), words=words, offsets=offsets, **parts)

    @property
    def role(self) -> Phrase | None:
        return (self.output.segments[0] or None) if self.output.segments else None

    @property
    def phrases(self) -> list[Phrase]:
        return [segment for segment in self.output.segments[1:] if segment]

    @property
    def terminated(self) -> bool:
        return self.output.terminated

    @property
    def excess_repetition(self) -> float:
        return self.output.excess_repetition

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": str(self),
            "role": self.role and str(self.role),
            "phrases": list(map(str, self.phrases)),
            "terminated": self.terminated,
            "excess_repetition": self.excess_repetition,
            "forced": self.output.forced,
            "invented": self.invented,
            "best": [{"text": headline_text(o), "score": o.score} for o in self.best],
        }


@dataclass(frozen=True)
class Item:
    text: str
    kind: str
    output: Output
    best: tuple[Output, ...] = ()  # the top three of a strategy that keeps several
    notices: tuple[Notice, ...] = ()
    withheld: tuple[tuple[str, str], ...] = ()  # quotes that no card or list holds, and why

    @property
    def phrases(self) -> list[Phrase]:
        return self.output.phrases

    @property
    def terminated(self) -> bool:
        return self.output.terminated

    @property
    def excess_repetition(self) -> float:
        return self.output.excess_repetition

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "kind": self.kind,
            "phrases": list(map(str, self.phrases)),
            "details": [phrase.to_dict() for phrase in self.phrases],
            "withheld": [{"quote": quote, "reason": reason} for quote, reason in self.withheld],
            "terminated": self.terminated,
            "excess_repetition": self.excess_repetition,
            "forced": self.output.forced,
            "invented": self.output.invented,
            "best": [{"text": output.text, "score": output.score} for output in self.best],
        }


def repetition(outputs: Iterable[Output]) -> float:
    """rep-w without separators, averaged over the outputs that are not empty."""
    scores = [rep_w(words) for output in outputs if (words := output.words)]
    return sum(scores) / len(scores) if scores else 0.0


@dataclass(frozen=True)
class Result:
    """`items` and `headline` follow the call's settings. The cards and the three lists do not."""

    items: Sequence[Item]
    summary: list[Entity]
    duties: list[Entity]
    requirements: list[Entity]
    strategy: str
    model: str
    prior: bool  # whether the model that ran has the prior
    settings: Settings
    remarks: tuple[Remark, ...] = ()  # what cleaning removed from the text, or could not read
    cards: Sequence[Card] = ()
    headline: Headline | None = None

    @property
    def notices(self) -> list[Notice]:
        return list(dict.fromkeys(notice for item in self.items for notice in item.notices))

    def notices_text(self, language: str = "zh") -> str:
        return notices_text(self.notices, language)

    def remark_lines(self, language: str = "zh") -> dict[Topic, str]:
        """One sentence for each topic among the remarks, the gravest first."""
        return describe(self.remarks, language)

    @property
    def repetition(self) -> float:
        return repetition(item.output for item in self.items)

    @property
    def excess_repetition(self) -> float:
        """Averaged over the items' outputs that are not empty."""
        scores = [item.excess_repetition for item in self.items if item.output.tokens]
        return sum(scores) / len(scores) if scores else 0.0

    def to_dict(self) -> dict[str, Any]:
        lists = {"summary": self.summary, "duties": self.duties, "requirements": self.requirements}
        return {
            **{name: list(map(str, phrases)) for name, phrases in lists.items()},
            "marked": {name: joined(phrases) for name, phrases in lists.items()},
            "headline": None if self.headline is None else self.headline.to_dict(),
            "cards": [card.to_dict() for card in self.cards],
            "notices": [notice._asdict() for notice in self.notices],
            "remarks": list(map(asdict, self.remarks)),
            "repetition": self.repetition,
            "excess_repetition": self.excess_repetition,
            "items": [item.to_dict() for item in self.items],
            "strategy": self.strategy,
            "model": self.model,
            "prior": self.prior,
            "settings": dict(self.settings),
        }
