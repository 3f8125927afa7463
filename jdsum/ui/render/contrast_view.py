"""One posting against another, or against a pile."""

import pandas as pd

from jdsum.market.captions import Captions, pay_range
from jdsum.market.contrast import Standing, contrast
from jdsum.market.frames import MONTHLY
from jdsum.ui.render.html import Child, Markup, tag
from jdsum.ui.render.market_view import need_bar, need_legend, share, tile
from jdsum.ui.strings import Say

_BARS = 12
_TITLES = {"degree": "market_chart_degree", "years": "market_chart_years", "pay": "market_pay"}


def _value(captions: Captions, fact: str, value: float | None) -> str | None:
    if value is None:
        return None
    if fact == "degree":
        return captions.label("degree", captions.pile.cards["degree"].cat.categories[int(value)])
    return captions.say("years", years=value) if fact == "years" else pay_range(value, value)


def _stated(captions: Captions, fact: str, value: float | None, say: Say) -> tuple[str, str]:
    """A lone posting's fact, and for pay how its quote was made a monthly figure."""
    card, shown = captions.selection.cards.iloc[0], _value(captions, fact, value)
    if fact != "pay" or pd.isna(card["pay_basis"]):
        return shown or say("contrast_unstated"), ""
    if card["pay_basis"] not in MONTHLY:
        return card["pay_quote"], say("contrast_not_monthly")
    basis = captions.label("other_pay", card["pay_basis"])
    return card["pay_quote"], f"{basis} · {say('contrast_middle', value=shown)}"


def _against_posting(other: Captions, fact: str, standing: Standing, say: Say) -> Child:
    theirs, how = _stated(other, fact, standing.median, say)
    sides = {"above": standing.lower, "level": standing.same, "below": standing.higher}
    return [
        tag("p", say("contrast_theirs", value=theirs)),
        tag("small", how),
        (tag("p.stands", say(f"contrast_{side}")) for side, count in sides.items() if count),
    ]


def _against_pile(pile: Captions, fact: str, standing: Standing, say: Say) -> Child:
    median = _value(pile, fact, standing.median) or say("contrast_unstated")
    sides = {"lower": standing.lower, "same": standing.same, "higher": standing.higher}
    count = sum(sides.values())
    parts = (tag(f"i.{side}", style=f"width:{share(n, count)}") for side, n in sides.items())
    return [
        tag("p", say("contrast_median", value=median)),
        [tag("span.span", parts), tag("small", say("contrast_spread", count=count, **sides))]
        if count
        else None,
    ]


def _chips(asks: pd.DataFrame, say: Say) -> Child:
    chips = []
    for ask in asks.to_dict("records"):
        own = None if pd.isna(ask["own"]) else ask["own"]
        other = ("wish" if ask["wish"] else "must") if ask["postings"] else None
        if own and other and own != other:
            note = say("contrast_needs", own=say(f"market_{own}"), other=say(f"market_{other}"))
        else:
            note = say("market_wish") * ((own or other) == "wish")
        chips.append(tag("span.ask", ask["name"], tag("small", note) if note else None))
    return tag("div.asks", chips)


def _bars(asks: pd.DataFrame, whole: int, others: int) -> Child:
    return (
        tag(
            "div.line",
            tag("span.name", ask["name"], title=ask["name"]),
            need_bar(ask["postings"], ask["wish"], whole),
            tag("b", f"{ask['postings']:,}"),
            tag("small", f"{ask['postings'] / others:.0%}"),
        )
        for ask in asks.to_dict("records")
    )


def contrast_html(own: Captions, others: Captions, is_pile: bool, several_jobs: bool) -> Markup:
    say, found = Say(own.language), contrast(own.selection, others.selection)
    against = _against_pile if is_pile else _against_posting
    tiles = []
    for fact, standing in found.standings.items():
        stated, how = _stated(own, fact, standing.own, say)
        details = tag("small", how), against(others, fact, standing, say)
        tiles.append(tile(say(_TITLES[fact]), stated, *details))

    def section(key: str, asks: pd.DataFrame, as_bars: bool) -> Markup:
        shown = asks.head(_BARS) if as_bars and key != "both" else asks
        whole = int(found.asks["postings"].max()) if len(asks) else 0
        body = _bars(shown, whole, found.others) if as_bars else _chips(asks, say)
        cut = say("market_top", shown=_BARS, all=len(asks)) * (len(shown) < len(asks))
        return tag(
            "section.tally",
            tag("header", tag("h3", say(f"contrast_{key}")), need_legend(own) if as_bars else None),
            body if len(asks) else tag("p.foot", say("contrast_none")),
            tag("p.foot", cut),
            data_tally=key,
        )

    notes = [say("contrast_with_pile", count=found.others)] * is_pile
    notes += [say("contrast_first_job")] * several_jobs
    return tag(
        "div.market.contrast",
        tag("div.tiles", tiles),
        tag("p.origin", " ".join(notes)),
        tag(
            "div.tallies",
            section("both", found.both, is_pile),
            section("only_own", found.only_own, False),
            section("only_pile" if is_pile else "only_posting", found.only_others, is_pile),
        ),
    )
