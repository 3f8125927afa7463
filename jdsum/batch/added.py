"""The cells that a batch adds to each row. Those of the card follow from its declared fields."""

from collections.abc import Iterator
from inspect import get_annotations
from typing import TypeAlias, get_args, get_type_hints

from jdsum.cards import FACTS, Card, Entity, joined, tag_text
from jdsum.pipeline import Result

Value: TypeAlias = str | float | None

OK = "ok"


def _parts(fact: str) -> Iterator[str]:
    """What a fact's own kind of quote declares, such as the low and high of pay."""
    for kind in get_args(get_type_hints(Card)[fact]):
        if issubclass(kind, Entity) and kind is not Entity:
            yield from get_annotations(kind)


_PARTS = {fact: tuple(_parts(fact)) for fact in FACTS}


def _plain(value: Value) -> Value:
    if isinstance(value, float):
        return int(value) if value.is_integer() else value
    return str(value) if isinstance(value, str) else value


def _card_cells(card: Card) -> dict[str, Value]:
    cells: dict[str, Value] = {}
    for fact, parts in _PARTS.items():
        value = getattr(card, fact)
        cells[fact] = _plain(value)
        cells |= {f"{fact}_{part}": _plain(getattr(value, part, None)) for part in parts}
    for group, entities in card.groups().items():
        if group != "main":  # which `summary` holds
            cells[group] = "、".join(map(tag_text, entities))
    return cells | {"role_written": None if card.role is None else card.role.written}


COLUMNS = (
    *("summary", "duties", "requirements", "notices", "repetition", "status"),
    *("headline", "card", "jobs", *_card_cells(Card()), "remarks"),
)


def _status(result: Result, problem: ValueError | None) -> str:
    if problem:
        return f"error: {problem}"
    if not result.items:
        return "empty"
    found = result.duties or result.requirements or any(card.role for card in result.cards)
    return OK if found else "no duties or requirements found"


def added_cells(result: Result, problem: ValueError | None) -> list[Value]:
    """The cells under `COLUMNS`. Of several jobs, `card` has all and the facts are the first's."""
    status = _status(result, problem)
    return [
        joined(result.summary),
        joined(result.duties),
        joined(result.requirements),
        result.notices_text(),
        round(result.repetition, 4) if status == OK else None,
        status,
        str(result.headline or ""),
        "\n".join(card.line() for card in result.cards),
        None if problem else len(result.cards),
        *_card_cells(result.cards[0] if result.cards else Card()).values(),
        "\n".join(result.remark_lines().values()),
    ]
