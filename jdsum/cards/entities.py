"""The tagger's mentions as entities: quoted, parsed, and joined with their alternatives."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from jdsum.cards.amounts import is_bare_years, parse_pay
from jdsum.cards.card import Entity, Pay
from jdsum.cards.phrase import OutputWord, quoted
from jdsum.text.glyphs import UNREADABLE
from jdsum.text.items import SourceItem
from jdsum.text.labels import OFFER_TYPES, Mention
from jdsum.text.words import Word

_BEFORE_PAY, _AFTER_PAY = 6, 3  # characters in which its period may stand, as in 月薪：8000


class Found(NamedTuple):
    """A mention in the posting's cleaned text. A waiver is one too: its type is its note's topic."""

    mention: Mention
    words: Sequence[Word]
    item: int
    kind: str


class Placed(NamedTuple):
    entity: Entity
    item: int
    flags: frozenset[str] = frozenset()


def _choices(found: Sequence[Found]) -> Iterator[list[Found]]:
    """Runs of which any one will do."""
    run: list[Found] = []
    for one in found:
        mention, last = one.mention, run[-1].mention if run else None
        if last and not (
            "alternative" in mention.flags
            and mention.need == last.need
            and (mention.type == last.type or {mention.type, last.type}.isdisjoint(OFFER_TYPES))
        ):
            yield run
            run = []
        run.append(one)
    yield run


def _entity(found: Found, source: SourceItem, quote: str, attributes: dict[str, Any]) -> Entity:
    mention, start, end = found.mention, found.words[0].start, found.words[-1].end
    legible = UNREADABLE not in source.text[max(0, start - 2) : end + 2]
    used = ("tool", "skill") if found.kind == "duty" else ()
    attributes |= {
        "type": mention.type,
        "need": mention.need,
        "preferred": mention.need == "wish",
        "weight": mention.weight,
        "is_duty": mention.need == "must" and mention.type in ("duty", *used),
        "legible": legible,
        "is_bare_years": mention.type == "experience" and is_bare_years(quote),
    }
    if mention.type != "pay":
        return Entity(quote, **attributes)
    before = source.text[max(0, start - _BEFORE_PAY) : start]
    amount = parse_pay(quote, before, source.text[end : end + _AFTER_PAY])
    return Pay(quote, **attributes, **(amount._asdict() if legible else {}))


def entities_of(found: Sequence[Found], source: SourceItem) -> list[Placed]:
    placed = []
    for run in _choices(found):
        words = ([OutputWord(w.text, w.key, (w.start, w.end)) for w in one.words] for one in run)
        quotes = [quoted(own, source) for own in words]
        choice = tuple(dict.fromkeys(quote for quote, _ in quotes))
        for one, (quote, attributes) in zip(run, quotes, strict=True):
            attributes["alternatives"] = choice if len(choice) > 1 else ()
            placed.append(
                Placed(_entity(one, source, quote, attributes), one.item, one.mention.flags)
            )
    return placed
