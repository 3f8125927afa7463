"""A card with a visitor's corrections. A correction is a tag's new text, or empty to remove it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from jdsum.cards import Card, Entity, Fact, tag_text

Corrections = Mapping[str, str]  # by a tag's key


class Tag(NamedTuple):
    key: str  # the same in both languages, and in each group that shows the tag
    name: str  # the fact's, or "entity"
    original: str
    text: str
    quote: Entity


@dataclass(frozen=True)
class CorrectedCard(Card):
    number: int = 0
    corrections: Corrections = field(default_factory=dict)

    def _tag(self, name: str, original: str, quote: Entity) -> Tag:
        key = f"{self.number}:{name}:{'/'.join(quote.alternatives or [quote])}"
        return Tag(key, name, original, self.corrections.get(key, original), quote)

    def fact_tags(self, language: str) -> list[Tag]:
        return [self._tag(*fact) for fact in super().facts(language)]

    def group_tags(self, language: str) -> dict[str, list[Tag]]:
        return {
            name: [self._tag("entity", tag_text(entity, language), entity) for entity in entities]
            for name, entities in super().groups().items()
        }

    # `line` is built from these two.
    def facts(self, language: str = "zh") -> list[Fact]:
        return [Fact(own.name, own.text, own.quote) for own in self.fact_tags(language) if own.text]

    def groups(self) -> dict[str, list[Entity]]:
        def entity(own: Tag) -> Entity:
            if own.key not in self.corrections:
                return own.quote
            return Entity(own.text, **vars(own.quote) | {"alternatives": ()})

        return {
            name: [entity(own) for own in tags if own.text]
            for name, tags in self.group_tags("zh").items()
        }


def corrected_cards(cards: Sequence[Card], corrections: Corrections) -> list[CorrectedCard]:
    return [
        CorrectedCard(**vars(card), number=number, corrections=corrections)
        for number, card in enumerate(cards)
    ]
