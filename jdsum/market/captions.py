"""What is said beside the figures, the same on the page and in both reports."""

from collections.abc import Callable

import pandas as pd

from jdsum.cards.amounts import DEGREES
from jdsum.files.table import quoted
from jdsum.market.frames import MONTHLY
from jdsum.market.pile import SAMPLE, Filter, Pile, Selection
from jdsum.market.tallies import ASKS, PAY_BY, Tally, monthly_pay
from jdsum.wording import translate


def pay_range(low: float, high: float) -> str:
    if low < 1000:
        return "–".join(dict.fromkeys(f"{end:,.0f}" for end in (low, high)))
    return "–".join(dict.fromkeys(f"{round(end / 1000, 1):g}" for end in (low, high))) + "K"


class Captions:
    def __init__(self, pile: Pile, wanted: Filter, language: str) -> None:
        self.pile, self.wanted, self.language = pile, wanted, language
        self.selection: Selection = pile.select(wanted)

    def say(self, key: str, /, **values: object) -> str:
        return translate(f"market_{key}", self.language, **values)

    def label(self, chart: str, label: str) -> str:
        if chart in ASKS or chart in PAY_BY:
            return label
        return self.say(f"{chart}_{DEGREES.index(label) if chart == 'degree' else label}")

    def rests(self, postings: int) -> str:
        return self.say("rests", count=postings, all=self.selection.postings)

    def key_figures(self) -> list[tuple[str, str, str]]:
        """Each with its title and what it rests on."""
        say, cards, pay = self.say, self.selection.cards, monthly_pay(self.selection.cards)
        degrees, years = cards.dropna(subset="degree"), cards.dropna(subset="years")
        stated: list[tuple[str, pd.DataFrame, Callable[[], str]]] = [
            ("median_pay", pay, lambda: pay_range(pay["low"].median(), pay["high"].median())),
            ("usual_degree", degrees, lambda: self.label("degree", degrees["degree"].mode()[0])),
            ("median_years", years, lambda: say("years", years=years["years"].median())),
        ]
        reposts = say("reposts", count=self.selection.reposts)
        return [(say("postings"), f"{self.selection.postings:,}", reposts)] + [
            (say(key), "–" if rows.empty else figure(), self.rests(rows["posting"].nunique()))
            for key, rows, figure in stated
        ]

    def source(self) -> str:
        table, files = self.pile.table, self.pile.files
        if not table or files > 1:
            return self.say("documents", count=files)
        return self.say("sample_name") if table.source == SAMPLE else table.source.name

    def notes(self) -> list[str]:
        say, wanted = self.say, self.wanted
        filters = {say("role"): wanted.roles, say("place"): wanted.places, **wanted.columns}
        used = "; ".join(f"{name} = {quoted(values)}" for name, values in filters.items() if values)
        own = self.pile.own_columns
        return [
            *[say("filtered", filters=used)] * bool(used),
            *(say(f"own_{fact}", names=quoted(names)) for fact, names in own.items()),
            *self._counted(without_card=self.pile.without_card),
        ]

    def footnotes(self, tally: Tally) -> list[str]:
        if tally.name not in PAY_BY:
            return []
        cards = self.selection.cards.dropna(subset=[PAY_BY[tally.name], "pay_basis"])
        basis = cards["pay_basis"]

        def postings(rows: "pd.Series[bool]") -> int:
            return int(cards.loc[rows, "posting"].nunique())

        written = cards["role_written"] & basis.isin(MONTHLY) & (tally.name == "pay_by_role")
        return [self.say("pay_method")] * bool(tally.postings) + self._counted(
            pay_unstated=postings(basis == "unstated"),
            pay_year=postings(basis == "year"),
            pay_apart=postings(~basis.isin(MONTHLY)),
            roles_written=postings(written),
        )

    def _counted(self, **counts: int) -> list[str]:
        return [self.say(key, count=count) for key, count in counts.items() if count]

    def roles(self, cards: pd.DataFrame) -> "pd.Series[str]":
        """Marked where the model wrote them."""
        roles = cards["role"].fillna("")
        marked = roles.map(lambda role: self.say("written", role=role))
        return roles.mask(cards["role_written"].fillna(False), marked)
