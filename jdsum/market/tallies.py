"""The market's charts, as figures. The page and both reports draw the same ones."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from jdsum.cards.amounts import DEGREES, parse_pay
from jdsum.market.frames import BASES, MONTHLY, RATES
from jdsum.market.pile import Selection

ASKS = {"tools": ["tool"], "skills": ["skill"], "certificates": ["certificate", "language"]}
PAY_BY = {"pay_by_role": "role_group", "pay_by_place": "city"}
CHARTS = (*ASKS, *PAY_BY, "degree", "years", "other_pay", "notices")
# Each band of years, by its least. 0 is a posting that says that none is needed.
_YEARS = {"0": 0, "under_1": 0.01, "1": 1, "3": 3, "5": 5, "10": 10}
_OTHER_BASES = tuple(basis for basis in BASES if basis not in MONTHLY)
_ORDERS = {"degree": DEGREES, "years": tuple(_YEARS), "other_pay": _OTHER_BASES}


@dataclass(frozen=True)
class Tally:
    name: str
    quotes: pd.DataFrame
    """What it rests on: `posting`, `card`, `label`, `quote`; `need` and `line`, or `low` and `high`."""

    @property
    def postings(self) -> int:
        return int(self.quotes["posting"].nunique())

    @cached_property
    def bars(self) -> pd.DataFrame:
        """By label: `postings`, then `must` and `wish`, or the medians of `low` and `high`."""
        groups = self.quotes.groupby("label")
        bars = groups["posting"].nunique().to_frame("postings")
        if "need" in self.quotes:
            wishes = (self.quotes["need"] == "wish").groupby(self.quotes["label"]).sum()
            bars = bars.assign(must=bars["postings"] - wishes, wish=wishes)
        if "low" in self.quotes:
            bars = bars.join(groups[["low", "high"]].median())
        if order := _ORDERS.get(self.name):
            return bars.loc[[label for label in order if label in bars.index]]
        return bars.sort_values("postings", ascending=False, kind="stable")

    def behind(self, label: str) -> pd.DataFrame:
        return self.quotes[self.quotes["label"] == label]


def monthly_pay(cards: pd.DataFrame) -> pd.DataFrame:
    """The cards with monthly pay, as `low` and `high`. An open range counts as its one end."""
    low, high = cards["pay_low"], cards["pay_high"]
    return cards.assign(low=low.fillna(high), high=high.fillna(low)).dropna(subset="low")


def _other_pay(cards: pd.DataFrame) -> pd.DataFrame:
    """Pay that no monthly figure includes. Rates of one period can still be set side by side."""
    cards = cards[cards["pay_basis"].isin(_OTHER_BASES)]
    amounts = map(parse_pay, cards["pay_quote"].where(cards["pay_basis"].isin(RATES), ""))
    ends = [(a.low or a.high, a.high or a.low) for a in amounts]
    return cards.join(pd.DataFrame(ends, cards.index, ["low", "high"], dtype="Float64"))


def tally(selection: Selection, name: str) -> Tally:
    cards, more = selection.cards, list[str]()
    if name in ASKS:
        rows = selection.asks[selection.asks["group"].isin(ASKS[name])]
        label, quote, more = "name", "text", ["need", "line"]
    elif name in PAY_BY:
        rows, label, quote, more = monthly_pay(cards), PAY_BY[name], "pay_quote", ["low", "high"]
    elif name == "other_pay":
        rows, label, quote, more = _other_pay(cards), "pay_basis", "pay_quote", ["low", "high"]
    elif name == "degree":
        rows, label, quote = cards, "degree", "degree_quote"
    elif name == "years":
        edges = [*_YEARS.values(), float("inf")]
        bands = pd.cut(cards["years"].astype(float), edges, right=False, labels=list(_YEARS))
        rows, label, quote = cards.assign(band=bands), "band", "years_quote"
    else:
        rows, label, quote = selection.notices, "topic", "quote"
    quotes = rows[["posting", "card", *more]].assign(
        label=rows[label].astype("string"), quote=rows[quote]
    )
    return Tally(name, quotes.dropna(subset="label").sort_values("posting", kind="stable"))
