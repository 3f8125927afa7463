"""The market's key figures and charts, and the postings behind a bar."""

import time
from typing import Any

import pandas as pd

from jdsum.market.captions import Captions, pay_range
from jdsum.market.tallies import ASKS, CHARTS, PAY_BY, Tally, tally
from jdsum.ui.render.html import Child, Markup, join, table, tag

_BARS = 10
_LISTED = 300  # postings under one bar


def share(part: float, whole: float) -> str:
    return f"{part / (whole or 1):.1%}"


def need_bar(postings: int, wishes: int, whole: int) -> Markup:
    return tag(
        "span.span",
        tag("i", style=f"width:{share(postings - wishes, whole)}"),
        tag("i.wish", style=f"width:{share(wishes, whole)}"),
    )


def need_legend(captions: Captions) -> Markup:
    return tag("span.key", tag("i"), captions.say("must"), tag("i.wish"), captions.say("wish"))


def _marked(quote: str, line: object) -> Child:
    if not isinstance(line, str):
        return tag("mark", quote)
    before, found, after = line.partition(quote)
    return [before, tag("mark", quote), after] if found else [tag("mark", quote), " · ", line]


def _postings_table(captions: Captions, quotes: pd.DataFrame) -> Markup:
    say, shown = captions.say, quotes.head(_LISTED)
    cards = captions.selection.cards
    cards = cards[cards["posting"].isin(shown["posting"])]
    jobs = cards[["posting", "card", "place", "pay_quote"]].assign(role=captions.roles(cards))
    listed = shown.merge(jobs, how="left").fillna({"place": "", "pay_quote": ""})
    rows = (
        [
            str(row["posting"] + 1),
            [row["role"], tag("small", " · ".join(filter(None, (row["place"], row["pay_quote"]))))],
            [
                _marked(row["quote"], row.get("line")),
                tag("small.wished", say("wish")) if row.get("need") == "wish" else None,
            ],
        ]
        for row in listed.to_dict("records")
    )
    return join(
        table([say("row"), say("role"), say("quote")], rows, "behind"),
        tag("p.foot", say("first", shown=_LISTED)) if len(quotes) > _LISTED else None,
    )


def _bar(captions: Captions, counted: Tally, bar: Any, whole: float) -> Child:
    label = captions.label(counted.name, bar.Index)
    pay = "" if pd.isna(getattr(bar, "low", None)) else pay_range(bar.low, bar.high)
    if counted.name in PAY_BY:
        left, width = share(bar.low, whole), share(bar.high - bar.low, whole)
        drawn = tag("span.span.range", tag("i", style=f"margin-left:{left};width:{width}"))
        figure, aside = pay, captions.say("jobs", count=bar.postings)
    else:
        label = captions.say("rate", label=label, pay=pay) if pay else label
        drawn = need_bar(bar.postings, getattr(bar, "wish", 0), int(whole))
        figure, aside = f"{bar.postings:,}", f"{bar.postings / captions.selection.postings:.0%}"
    return [tag("span.name", label, title=label), drawn, tag("b", figure), tag("small", aside)]


def _chart(captions: Captions, counted: Tally, folded: bool) -> Markup:
    say, bars = captions.say, counted.bars.head(_BARS)
    is_pay = counted.name in PAY_BY
    if is_pay:
        bars = bars.loc[(bars["low"] + bars["high"]).sort_values(ascending=False).index]
    whole = bars["high" if is_pay else "postings"].max()
    rows = []
    for bar in bars.itertuples():
        drawn = _bar(captions, counted, bar, whole)
        if folded:
            behind = _postings_table(captions, counted.behind(str(bar.Index)))
            rows.append(tag("details", tag("summary.line", drawn), behind))
        else:
            sent = {"data_send": "", "data_chart": counted.name, "data_label": bar.Index}
            rows.append(tag("button.line", drawn, **sent))
    notes = [say("top", shown=_BARS, all=len(counted.bars))] * (len(counted.bars) > _BARS)
    return tag(
        "section.tally" + ".paid" * is_pay,
        tag(
            "header",
            tag("h3", say(f"chart_{counted.name}")),
            need_legend(captions) if counted.name in ASKS else None,
        ),
        tag("p.rests", captions.rests(counted.postings)),
        rows or tag("p.foot", say("nothing")),
        tag("p.foot", " ".join(notes + captions.footnotes(counted))),
        data_tally=counted.name,
    )


def tile(title: str, figure: str, *details: Child) -> Markup:
    return tag("div.tile", tag("span", title), tag("strong", figure), details)


def market_html(captions: Captions, folded: bool = False) -> Markup:
    """`folded` puts each bar's postings under it, for a report that has no server to ask."""
    say, selection = captions.say, captions.selection
    notes = captions.notes() + [say("hint")] * bool(selection.postings)
    heading = tag("p.origin", tag("b", captions.source()), " ", " ".join(notes))
    if not selection.postings:
        nothing = say("no_match" if len(captions.pile.cards) else "no_cards")
        return tag("div.market", heading, tag("p.invite", nothing, role="status"))
    figures = (
        tile(title, text, tag("small", rests)) for title, text, rests in captions.key_figures()
    )
    return tag(
        "div.market",
        tag("div.tiles", figures),
        heading,
        tag("div.tallies", (_chart(captions, tally(selection, name), folded) for name in CHARTS)),
        tag("p.foot", say("method")),
    )


def behind_html(captions: Captions, chart: str, label: str) -> Markup:
    say, quotes = captions.say, tally(captions.selection, chart).behind(label)
    title = say("behind", label=captions.label(chart, label), count=quotes["posting"].nunique())
    return tag(
        "dialog.market",
        tag(
            "header",
            tag("h2", title),
            tag("span.muted", say(f"chart_{chart}")),
            tag("form", tag("button.copy", say("close")), method="dialog"),
        ),
        _postings_table(captions, quotes),
        aria_label=title,
        closedby="any",
        data_at=time.monotonic(),  # Gradio ignores a value that it has, and a bar may open twice.
    )
