"""Which entities stand for a posting: its main points, and its duties and requirements."""

from collections.abc import Iterable, Iterator, Sequence

from jdsum.cards.card import Entity
from jdsum.text.labels import OFFER_TYPES

FEWEST_MAIN, MOST_MAIN = 3, 6
_MAIN_BAR = 0.35  # Keeping a point raises the F-score from about half that score.


def distinct(entities: Iterable[Entity]) -> Iterator[Entity]:
    """The first of each set of near-duplicates: the same words in any order, give or take one.

    Words are compared, not letters, since Java is not JavaScript.
    """
    wholes: set[object] = set()
    parts: set[frozenset[str]] = set()
    for entity in entities:
        keys = [word.key for word in entity.words]
        words = frozenset(keys)
        shorter = {words - {word} for word in words} if len(words) > 2 else set()
        if words not in parts and wholes.isdisjoint({"".join(keys), words, *shorter}):
            wholes.update(("".join(keys), words))
            parts.update(shorter)
            yield entity


def in_order(chosen: Iterable[Entity], entities: Iterable[Entity]) -> list[Entity]:
    kept = set(map(id, chosen))
    return [entity for entity in entities if id(entity) in kept]


def ranked(entities: Iterable[Entity]) -> Iterator[Entity]:
    """What may be a main point, the tagger's likeliest first."""
    telling = (
        entity
        for entity in entities
        if entity.type not in ("degree", "soft", *OFFER_TYPES)
        and entity.need != "excluded"
        and not entity.is_bare_years
    )
    return distinct(sorted(telling, key=lambda entity: -entity.weight))


def main_points(entities: Sequence[Entity]) -> list[Entity]:
    best = zip(range(MOST_MAIN), ranked(entities), strict=False)
    return in_order((e for at, e in best if at < FEWEST_MAIN or e.weight > _MAIN_BAR), entities)


def merged(entities: Sequence[Entity]) -> list[Entity]:
    """Where one thing is both a wish and a must, the must stays; a wish for more stays too."""
    firmest = sorted(entities, key=lambda entity: bool(entity.alternatives))
    musts = [entity for entity in firmest if entity.need == "must"]
    demanded = set(map(str.casefold, musts))
    wishes = (e for e in firmest if e.need == "wish" and e.casefold() not in demanded)
    return in_order([*distinct(musts), *distinct(wishes)], entities)
