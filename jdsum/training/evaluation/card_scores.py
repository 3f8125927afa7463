"""Cards and headlines against labelled postings, as counts that add up over postings."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from jdsum.pipeline import Headline, Result
from jdsum.training.card_corpus import LabelledCard
from jdsum.training.evaluation.overlap import Ratio, near_f1, near_pairs, plain, rouge_l


class CardAnswer(NamedTuple):
    """What one system, or the labels, make of a posting."""

    entities: set[tuple[str, str, str]]  # text, type, need
    main: list[str]
    role: str | None
    degree: str | None
    years: float | None
    jobs: int

    @classmethod
    def of_result(cls, result: Result) -> "CardAnswer":
        cards = result.cards
        entities = {(plain(e), e.type, e.need) for card in cards for e in card.entities}
        main = list(dict.fromkeys(plain(e) for card in cards for e in card.main))
        facts = next(((c.role, c.degree, c.years) for c in cards), (None, None, None))
        return cls(entities, main, *facts, len(cards))

    @classmethod
    def of_label(cls, card: LabelledCard) -> "CardAnswer":
        entities = {(plain(text), m.type, m.need) for text, m in card.mentions}
        main = list(dict.fromkeys(plain(text) for text, m in card.mentions if "top" in m.flags))
        return cls(entities, main, card.role, card.degree, card.years, card.jobs)


Measure = Callable[[CardAnswer, CardAnswer], Ratio]


def _entity_f1(ours: CardAnswer, theirs: CardAnswer) -> Ratio:
    found, wanted = ({entity[:2] for entity in side.entities} for side in (ours, theirs))
    return 2 * len(found & wanted), len(found) + len(wanted)


def _having(label: str) -> Measure:
    def texts(side: CardAnswer) -> list[str]:
        return sorted({text for text, *labels in side.entities if label in labels})

    return lambda ours, theirs: near_f1(texts(ours), texts(theirs))


def _equal(fact: str) -> Measure:
    def measure(ours: CardAnswer, theirs: CardAnswer) -> Ratio:
        return (getattr(ours, fact) == getattr(theirs, fact), 1) if theirs.jobs == 1 else (0, 0)

    return measure


def _role(role: str | None, theirs: CardAnswer) -> Ratio:
    return rouge_l([role or ""], [theirs.role]) if theirs.jobs == 1 and theirs.role else (0, 0)


CARD_MEASURES: dict[str, Measure] = {
    "entities": _entity_f1,
    "main": lambda ours, theirs: near_f1(ours.main, theirs.main),
    **{
        label: _having(label)
        for label in ("wish", "tool", "pay", "place", "certificate", "excluded")
    },
    "degree": _equal("degree"),
    "years": _equal("years"),
    "jobs": lambda ours, theirs: (ours.jobs == theirs.jobs, 1),
    "role": lambda ours, theirs: _role(ours.role, theirs),
}


def _near_main(phrases: Sequence[str], theirs: CardAnswer) -> Ratio:
    return near_pairs(phrases, theirs.main), len(phrases)


# These count on postings with one job.
HEADLINE_MEASURES: dict[str, Callable[[Headline, CardAnswer], Ratio]] = {
    "role": lambda headline, theirs: _role(headline.role, theirs),
    "phrases": lambda headline, _: (len(headline.phrases), 1),
    "near_main": lambda headline, theirs: _near_main(headline.phrases, theirs),
    "repeats": lambda headline, _: (headline.excess_repetition > 0, 1),
    "invented": lambda headline, _: (any(phrase.invented for phrase in headline.phrases), 1),
    "unterminated": lambda headline, _: (not headline.terminated, 1),
}
