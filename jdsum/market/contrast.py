"""One posting set against another, or against a pile. Another posting is a pile of one."""

from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from jdsum.market.pile import Selection
from jdsum.market.tallies import monthly_pay


class Standing(NamedTuple):
    """How many of the others' jobs state less than, the same as and more than this one."""

    own: float | None
    median: float | None
    lower: int
    same: int
    higher: int


@dataclass(frozen=True)
class Contrast:
    others: int
    asks: pd.DataFrame
    """A row for each name: `own` need, if any, and how many others ask for it, most first."""
    standings: dict[str, Standing]
    """`degree` as its place in DEGREES, `years`, and `pay` as the middle of its monthly range."""

    @property
    def both(self) -> pd.DataFrame:
        return self.asks[self.asks["own"].notna() & (self.asks["postings"] > 0)]

    @property
    def only_own(self) -> pd.DataFrame:
        return self.asks[self.asks["postings"] == 0]

    @property
    def only_others(self) -> pd.DataFrame:
        return self.asks[self.asks["own"].isna()]


def _measures(cards: pd.DataFrame) -> "dict[str, pd.Series[float]]":
    pay = monthly_pay(cards)
    return {
        "degree": cards["degree"].dropna().cat.codes,
        "years": cards["years"].dropna(),
        "pay": (pay["low"] + pay["high"]) / 2,
    }


def _standing(own: "pd.Series[float]", others: "pd.Series[float]", ordinal: bool) -> Standing:
    middle = (
        others.quantile(interpolation="lower" if ordinal else "linear") if len(others) else None
    )
    median = None if middle is None else float(middle)
    if own.empty:
        return Standing(None, median, 0, 0, 0)
    value = float(own.iloc[0])
    counts = (int(side.sum()) for side in (others < value, others == value, others > value))
    return Standing(value, median, *counts)


def contrast(own: Selection, others: Selection) -> Contrast:
    """`own` holds one card."""
    mine = own.asks.set_index("key")[["name", "need"]]
    theirs = others.asks.assign(wish=others.asks["need"] == "wish").groupby("key")
    counted = theirs.agg(name=("name", "first"), postings=("name", "size"), wish=("wish", "sum"))
    asks = counted.set_axis(counted.index.astype(str)).join(
        mine.set_axis(mine.index.astype(str)).set_axis(["own_name", "own"], axis=1), how="outer"
    )
    asks = asks.assign(name=asks["name"].fillna(asks.pop("own_name")))
    asks = asks.fillna({"postings": 0, "wish": 0}).astype({"postings": int, "wish": int})
    measures, other_measures = _measures(own.cards), _measures(others.cards)
    return Contrast(
        others.postings,
        asks.sort_values("postings", ascending=False, kind="stable"),
        {n: _standing(measures[n], other_measures[n], n == "degree") for n in measures},
    )
