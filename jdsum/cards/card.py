"""A job's card. Its fields are declared here once; JSON, spreadsheets and the page follow."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from jdsum.cards.amounts import DEGREES, NO_DEGREE
from jdsum.cards.phrase import Phrase
from jdsum.text.labels import OFFER_TYPES
from jdsum.wording import translate

# How many of each group the line names. The card holds all.
_IN_LINE = {"duties": 3, "musts": 5, "wishes": 3, "exclusions": 5}
_USUAL_WORDING = ("degree", "soft", *OFFER_TYPES)  # said among the facts, or by every posting


class Entity(Phrase):
    """Words quoted from the posting, with the tagger's reading of them."""

    type: str = "skill"
    need: str = "must"
    weight: float = 0.0  # the tagger's probability that it is a main point
    is_duty: bool = False  # a duty, or a tool that one names
    legible: bool = True  # false beside a digit that could not be read
    written: bool = False  # true only of a role that the model wrote, which has no offsets
    is_bare_years: bool = False  # 3年以上经验, which says nothing beyond the card's `years`

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"type": self.type, "need": self.need, "written": self.written}


class Pay(Entity):
    """The quote, and the numbers in it. What it does not say is None."""

    low: float | None = None
    high: float | None = None
    period: str | None = None  # hour, day, week, month or year
    currency: str | None = None  # only where it names a foreign one

    @property
    def quote(self) -> str:
        return str(self)

    def to_dict(self) -> dict[str, Any]:
        names = ("quote", "low", "high", "period", "currency")
        return super().to_dict() | {name: getattr(self, name) for name in names}


class Fact(NamedTuple):
    name: str
    text: str  # as the line says it
    quote: Entity


def shown_once(entities: Iterable[Entity]) -> list[Entity]:
    """One entity stands for its whole set of alternatives."""
    firsts: dict[frozenset[str], Entity] = {}
    for entity in entities:
        firsts.setdefault(frozenset(map(str.casefold, entity.alternatives or [entity])), entity)
    return list(firsts.values())


def tag_text(entity: Entity, language: str = "zh") -> str:
    """An entity with its alternatives, as a tag and the line say it."""
    return translate("card_or", language).join(entity.alternatives or [entity])


def _plain(value: object) -> object:
    if isinstance(value, Entity):
        return value.to_dict()
    if isinstance(value, Mapping):
        return {name: _plain(entry) for name, entry in value.items()}
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value


@dataclass(frozen=True)
class Card:
    """A field up to `years` is a fact; the line says them in this order."""

    role: Entity | None = None
    place: Entity | None = None
    pay: Pay | None = None
    degree: str | None = None
    years: float | None = None
    main: Sequence[Entity] = field(default_factory=list, metadata={"listed": True})
    entities: Sequence[Entity] = field(default_factory=list, metadata={"listed": True})
    # The words behind each fact that is a value and not itself a quote.
    quotes: Mapping[str, Entity] = field(default_factory=dict, metadata={"listed": True})

    def _said(self, name: str, language: str) -> str:
        value = getattr(self, name)
        if name == "years":
            key = {0: "none", 0.5: "half"}.get(value, "months" if value < 1 else "least")
            amounts = {"years": f"{value:g}", "months": round(12 * value)}
            return translate(f"card_years_{key}", language, **amounts)
        if name == "degree":
            key = {NO_DEGREE: "none", DEGREES[-1]: "only"}.get(value, "least")
            degree = translate(f"card_degree_{DEGREES.index(value)}", language)
            return translate(f"card_degree_{key}", language, degree=degree)
        return str(value)

    def facts(self, language: str = "zh") -> list[Fact]:
        return [
            Fact(name, self._said(name, language), self.quotes.get(name, value))
            for name in FACTS
            if (value := getattr(self, name)) is not None
        ]

    def groups(self) -> dict[str, list[Entity]]:
        """The tags beside the facts: main points first, and the weightiest first within a need."""
        telling = [e for e in self.entities if e.type not in OFFER_TYPES]
        telling.sort(key=lambda e: (e not in self.main, e.type == "soft", -round(e.weight, 1)))
        usual = ("duty", *_USUAL_WORDING)
        musts = (e for e in telling if e.type not in usual and not e.is_bare_years)
        return {
            "main": shown_once(self.main),
            "musts": shown_once(e for e in musts if e.need == "must"),
            "wishes": shown_once(e for e in telling if e.need == "wish"),
            "exclusions": shown_once(e for e in telling if e.need == "excluded"),
        }

    def line_groups(self) -> dict[str, list[Entity]]:
        """What the line would say in full: the duties among the main points, and every need."""
        groups = self.groups()
        duties = [e for e in groups.pop("main") if e.type == "duty" and e.need == "must"]
        return {"duties": duties, **groups}

    def line(self, language: str = "zh") -> str:
        """The card as one line to send. A list that it shortens ends in 等."""
        Phrase().label(language)  # refuses an unknown language
        parts = [fact.text for fact in self.facts(language)]
        for name, entities in self.line_groups().items():
            if texts := [tag_text(entity, language) for entity in entities[: _IN_LINE[name]]]:
                more = translate("card_more", language) * (len(entities) > len(texts))
                listed = translate("card_and", language).join(texts) + more
                parts.append(translate(f"card_line_{name}", language, list=listed))
        return translate("card_bar", language).join(parts)

    def to_dict(self) -> dict[str, Any]:
        return {f.name: _plain(getattr(self, f.name)) for f in fields(self)} | {"line": self.line()}


FACTS = tuple(f.name for f in fields(Card) if not f.metadata)
