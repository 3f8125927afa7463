"""The postings of a batch, ready to be filtered and counted."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from jdsum.files.postings import cell_text
from jdsum.files.table import Table, find_name
from jdsum.market.digest import Digest
from jdsum.market.frames import frame_of_cards, frame_of_entities
from jdsum.market.grouping import city_of, plain_role
from jdsum.market.names import NAMED_TYPES, Names, spelling_key
from jdsum.market.own_columns import OwnColumns

SAMPLE = Path(__file__).with_name("sample.csv")


@dataclass(frozen=True)
class Filter:
    """Any one of each list will do. A value that no posting has is looked for inside the others."""

    roles: Sequence[str] = ()
    places: Sequence[str] = ()
    columns: dict[str, list[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Selection:
    """The postings that pass a filter, each once."""

    cards: pd.DataFrame
    asks: pd.DataFrame  # a row for each posting and name
    notices: pd.DataFrame
    reposts: int

    @property
    def postings(self) -> int:
        return int(self.cards["posting"].nunique())


class Pile:
    def __init__(
        self,
        digests: Sequence[Digest],
        names: Names,
        table: Table | None = None,
        text_columns: Collection[str] = (),
        files: int = 1,
    ) -> None:
        """There is a digest for each row of `table`."""
        self.names, self.table, self.files = names, table, files
        self.own_columns: dict[str, list[str]] = {}
        if table:
            own = OwnColumns(table, text_columns)
            self.own_columns = own.names
            digests = [
                d._replace(cards=tuple(own.applied(c, row, len(d.cards) == 1) for c in d.cards))
                for row, d in enumerate(digests)
            ]
        self.without_card = sum(not digest.cards for digest in digests)
        cards = frame_of_cards(digests)
        self.cards = cards.assign(
            role_group=_commonest_spelling(cards["role"].map(plain_role, na_action="ignore")),
            city=_commonest_spelling(cards["place"].map(city_of, na_action="ignore")),
            original=cards["posting"].map(_originals(digests)),
        )
        entities = frame_of_entities(digests, names)
        asked = entities["group"].isin(NAMED_TYPES) & (entities["need"] != "excluded")
        self._asks = entities[asked].sort_values("need", kind="stable")  # a must before a wish
        self._notices = pd.DataFrame(
            [(row, *notice) for row, digest in enumerate(digests) for notice in digest.notices],
            columns=["posting", "topic", "quote"],
        ).astype({"posting": int, "topic": "string", "quote": "string"})

    def column(self, name: str) -> "pd.Series[str]":
        """The file's cell for each card."""
        columns, rows = (self.table.columns, self.table.rows) if self.table else ([], [])
        index = columns.index(find_name(name, columns, "column"))
        cells = [cell_text(rows[row][index]) or None for row in self.cards["posting"]]
        return pd.Series(cells, dtype="string")

    def select(self, wanted: Filter | None = None) -> Selection:
        wanted, cards = wanted or Filter(), self.cards
        tests = [(cards["role_group"], wanted.roles), (cards["city"], wanted.places)]
        tests += [(self.column(name), values) for name, values in wanted.columns.items()]
        passing = pd.Series(True, cards.index)
        for cells, values in tests:
            if values:
                passing &= cells.isin(_meant(values, cells))
        # Reposts go after the filter, which the first posting may have failed.
        passed = cards[passing]
        cards = passed[passed["posting"] == passed.groupby("original")["posting"].transform("min")]
        asks = self._asks.merge(cards[["posting", "card"]]).drop_duplicates(["posting", "key"])
        notices = self._notices.merge(cards[["posting", "card"]].drop_duplicates("posting"))
        reposts = passed["posting"].nunique() - cards["posting"].nunique()
        return Selection(cards, asks, notices, int(reposts))


def _meant(values: Sequence[str], cells: "pd.Series[str]") -> set[str]:
    present = set(cells.dropna())
    parts = [value.strip().casefold() for value in values if value not in present]
    return {*values, *(cell for cell in present if any(part in cell.casefold() for part in parts))}


def _commonest_spelling(texts: "pd.Series[str]") -> "pd.Series[str]":
    firsts: dict[str, str] = {}
    spelt = {
        text: firsts.setdefault(spelling_key(text), text) for text in texts.value_counts().index
    }
    return texts.map(spelt).astype("string")


def _originals(digests: Sequence[Digest]) -> dict[int, int]:
    """Each posting's first appearance. The same words for another job, city or pay are no repost."""
    firsts: dict[object, int] = {}
    originals = {}
    for row, digest in enumerate(digests):
        offers = tuple(
            (
                spelling_key(plain_role(card.role)) if card.role and not card.role_written else "",
                city_of(card.place or ""),
                card.amount,
            )
            for card in digest.cards
        )
        originals[row] = firsts.setdefault((digest.wording, offers), row)
    return originals
