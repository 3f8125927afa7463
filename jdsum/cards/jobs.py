"""From a posting's entities, in reading order, to a card for each job."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from jdsum.cards.amounts import DEGREES, NO_DEGREE, parse_degree, parse_years
from jdsum.cards.card import Card, Entity, Pay
from jdsum.cards.entities import Placed
from jdsum.cards.phrase import Phrase
from jdsum.cards.points import FEWEST_MAIN, MOST_MAIN, in_order, main_points, merged, ranked
from jdsum.text.labels import OFFER_TYPES, TYPES


def _by_job(placed: Sequence[Placed]) -> list[list[Entity]]:
    """An entity belongs to the job named last, or to the one that its own item goes on to name."""
    jobs: dict[str, int] = {}
    firsts: dict[int, int] = {}  # the first job that each item names
    for entity, item, flags in placed:
        if entity.type == "job" and entity.need == "must" and not (jobs and "again" in flags):
            firsts.setdefault(item, jobs.setdefault(entity.casefold(), len(jobs)))
    if len(jobs) < 2:
        return [[entity for entity, _, _ in placed]]
    owned: list[list[Entity]] = [[] for _ in jobs]
    everyone, current, before = list(jobs.values()), list[int](), None
    for entity, item, flags in placed:
        follows = before is not None and before.item == item
        if entity.type == "job":
            if (job := jobs.get(entity.casefold())) is not None:
                # Jobs named in one breath share what follows.
                listed = follows and before is not None and before.entity.type == "job"
                current = [*current, job] if listed else [job]
                owned[job].append(entity)
        else:
            if current and not follows and item in firsts:
                current = [firsts[item]]
            for job in everyone if "shared" in flags or not current else set(current):
                owned[job].append(entity)
        before = Placed(entity, item)
    return owned


def _degrees(entities: Sequence[Entity]) -> Iterator[tuple[str, Entity]]:
    for entity in entities:
        if entity.type == "no_degree":
            yield NO_DEGREE, entity
        elif (entity.type, entity.need) == ("degree", "must") and (degree := parse_degree(entity)):
            yield degree, entity


def _years(entities: Sequence[Entity]) -> tuple[float, Entity] | None:
    """The longest demand, taking the shortest among alternatives; a waiver overrides them."""
    demands: dict[object, tuple[float, Entity]] = {}
    for entity in entities:
        if entity.type == "no_experience":
            return 0, entity
        if (entity.type, entity.need) == ("experience", "must") and entity.legible:
            years, choice = parse_years(entity), entity.alternatives or entity
            if years is not None:
                demands[choice] = min((years, entity), demands.get(choice, (years, entity)))
    return max(demands.values(), default=None)


def _card(found: Sequence[Entity]) -> Card:
    firsts: dict[tuple[object, ...], Entity] = {}
    for entity in found:
        if entity.type in TYPES:
            key = entity.casefold(), entity.type, entity.need, entity.alternatives
            firsts.setdefault(key, entity)
    entities = list(firsts.values())
    offered = {e.type: e for e in reversed(entities) if e.need == "must"}
    pays = [entity for entity in entities if isinstance(entity, Pay)]
    degree = min(_degrees(found), key=lambda pair: DEGREES.index(pair[0]), default=None)
    years = _years(found)
    return Card(
        role=offered.get("job"),
        place=offered.get("place"),
        pay=next((pay for pay in pays if pay.low or pay.high), None),
        degree=degree[0] if degree else None,
        years=None if not years else years[0] if years[0] % 1 else int(years[0]),
        main=main_points(entities),
        entities=entities,
        quotes={name: pair[1] for name, pair in (("degree", degree), ("years", years)) if pair},
    )


def cards_of(placed: Sequence[Placed], several: bool = True) -> list[Card]:
    return list(map(_card, _by_job(placed) if several else [[one.entity for one in placed]]))


def wants_role(card: Card) -> bool:
    """Whether the text names no job, but gives enough to write one from."""
    has_duty = any(entity.type == "duty" for entity in card.main)
    return card.role is None and len(card.main) >= FEWEST_MAIN - has_duty


def with_written_role(card: Card, role: Phrase) -> Card:
    if not (role and wants_role(card)):
        return card
    return replace(card, role=Entity(role, type="job", written=True, confidence=role.confidence))


def lists_of(
    cards: Sequence[Card], entities: Sequence[Entity]
) -> tuple[list[Entity], list[Entity], list[Entity]]:
    """A posting's summary, duties and requirements."""
    main = islice(ranked(entity for card in cards for entity in card.main), MOST_MAIN)
    asked = [entity for entity in entities if entity.type not in OFFER_TYPES]
    return (
        in_order(main, entities),
        merged([entity for entity in asked if entity.is_duty]),
        merged([entity for entity in asked if not entity.is_duty]),
    )
