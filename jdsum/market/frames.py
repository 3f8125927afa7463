"""A row for each card, and a row for each entity."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd

from jdsum.cards.amounts import DEGREES, Amount
from jdsum.market.digest import CardDigest, Digest, digest
from jdsum.market.names import Name, Names
from jdsum.pipeline import Result
from jdsum.text.labels import NEEDS, TYPES

MONTHLY = ("month", "year", "unstated")  # the bases of pay that can be put by the month
RATES = ("week", "day", "hour")
BASES = (*MONTHLY, *RATES, "foreign", "unclear")
LIKE_A_MONTH = (1_000, 100_000)  # in yuan

_CARD_COLUMNS: dict[str, Any] = {
    "posting": "int64",
    "card": "int64",
    "role": "string",
    "role_written": "boolean",
    "degree": pd.CategoricalDtype(list(DEGREES), ordered=True),
    "years": "Float64",
    "pay_low": "Float64",
    "pay_high": "Float64",
    "pay_basis": pd.CategoricalDtype(list(BASES)),
    "place": "string",
    "pay_quote": "string",
    "degree_quote": "string",
    "years_quote": "string",
}
_ENTITY_COLUMNS: dict[str, Any] = {
    "posting": "int64",
    "card": "int64",
    "name": "string",
    "text": "string",
    "type": pd.CategoricalDtype(list(TYPES)),
    "need": pd.CategoricalDtype(list(NEEDS)),
    "line": "string",
}


def pay_basis(amount: Amount) -> str | None:
    """Boards write monthly pay as 15-25K, with no period. Only a likely sum is taken for that."""
    ends = [end for end in (amount.low, amount.high) if end]
    if not ends:
        return None
    if amount.currency:
        return "foreign"
    least, most = LIKE_A_MONTH
    if amount.period in RATES or (amount.period and min(ends) >= least):
        return amount.period
    return "unstated" if least <= min(ends) and max(ends) <= most else "unclear"


def _cards(digests: Iterable[Digest]) -> Iterator[tuple[int, int, CardDigest]]:
    for posting, (cards, _, _) in enumerate(digests):
        for number, card in enumerate(cards):
            yield posting, number, card


def _card_row(posting: int, number: int, card: CardDigest) -> tuple[object, ...]:
    basis = pay_basis(card.amount)
    months = 12 if basis == "year" else 1
    low, high = (
        round(end / months) if end and basis in MONTHLY else None for end in card.amount[:2]
    )
    return (
        posting, number, card.role, card.role_written if card.role else None, card.degree,
        card.years, low, high, basis, card.place, card.pay_quote, card.degree_quote,
        card.years_quote,
    )  # fmt: skip


def frame_of_cards(digests: Iterable[Digest]) -> pd.DataFrame:
    rows = [_card_row(*placed) for placed in _cards(digests)]
    return pd.DataFrame(rows, columns=list(_CARD_COLUMNS), dtype=object).astype(_CARD_COLUMNS)


def frame_of_entities(digests: Iterable[Digest], names: Names) -> pd.DataFrame:
    """With `key`, which spellings share, and `group`, the one type that a name is counted under."""
    names_of = cache(names.of)
    rows = [
        (posting, number, name, *entity)
        for posting, number, card in _cards(digests)
        for entity in card.entities
        for name in names_of(*entity[:2])
    ]
    # A name that no file lists goes by its commonest spelling and type.
    spellings: dict[Name, str] = {}
    groups: dict[Name, str] = {}
    for (name, text), _ in Counter((row[2], row[3]) for row in rows).most_common():
        spellings.setdefault(name, name.listed or text)
    for (name, type), _ in Counter((row[2], row[4]) for row in rows).most_common():
        groups.setdefault(name, name.type or type)
    frame = pd.DataFrame(rows, columns=list(_ENTITY_COLUMNS), dtype=object)
    found: list[Name] = frame["name"].tolist()
    return frame.assign(
        name=[spellings[name] for name in found],
        key=pd.Categorical([name.key for name in found]),
        group=pd.Categorical([groups[name] for name in found], TYPES),
    ).astype(_ENTITY_COLUMNS)


def cards_frame(results: Iterable[Result]) -> pd.DataFrame:
    """`posting` is the result's position. `pay_low` and `pay_high` are yuan a month, or missing."""
    return frame_of_cards(map(digest, results))


def entities_frame(results: Iterable[Result], aliases: str | Path | None = None) -> pd.DataFrame:
    """`text` is the quote and `name` joins its spellings. C/C++ has a row for each of its names."""
    return frame_of_entities(map(digest, results), Names(aliases))[list(_ENTITY_COLUMNS)]
