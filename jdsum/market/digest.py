"""The little of a result that tallies need, so that a large pile need not keep its results."""

import hashlib
import re
from sys import intern
from typing import NamedTuple

from jdsum.cards import Card
from jdsum.cards.amounts import Amount
from jdsum.pipeline import Result
from jdsum.text.fold import fold

_NOT_WORDING = re.compile(r"[^\w+#]+")


class CardDigest(NamedTuple):
    role: str | None
    role_written: bool
    place: str | None
    degree: str | None
    degree_quote: str | None
    years: float | None
    years_quote: str | None
    pay_quote: str | None
    amount: Amount
    entities: tuple[tuple[str, str, str, str], ...]  # text, type, need and the line it stands in


class Digest(NamedTuple):
    cards: tuple[CardDigest, ...]
    notices: tuple[tuple[str, str], ...]  # topic and quote
    wording: bytes  # equal where duties and requirements are, in any order and punctuation


def _text(quote: str | None) -> str | None:
    return None if quote is None else intern(str(quote))


def _card(card: Card) -> CardDigest:
    pay = card.pay
    return CardDigest(
        _text(card.role),
        bool(card.role and card.role.written),
        _text(card.place),
        card.degree,
        _text(card.quotes.get("degree")),
        card.years,
        _text(card.quotes.get("years")),
        _text(pay),
        Amount(pay.low, pay.high, pay.period, pay.currency) if pay else Amount(),
        tuple((intern(str(e)), e.type, e.need, e.source) for e in card.entities),
    )


def digest(result: Result) -> Digest:
    items = [item for item in result.items if item.kind != "other"] or result.items
    lines = sorted({_NOT_WORDING.sub("", fold(item.text)) for item in items})
    return Digest(
        tuple(map(_card, result.cards)),
        tuple((notice.topic, notice.quote) for notice in result.notices),
        hashlib.blake2b("\n".join(lines).encode(), digest_size=12).digest(),
    )
