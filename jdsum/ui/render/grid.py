"""The comparison: a column for each strategy, a row for each item."""

from collections.abc import Mapping

from jdsum.pipeline import Item, Result
from jdsum.ui.render.faults import legend, opener, output_html, source_html
from jdsum.ui.render.html import Child, Markup, join, tag
from jdsum.ui.strings import Say

Results = Mapping[str, Result]


def _head(result: Result, typical: float | None, say: Say) -> Markup:
    outputs = [item.output for item in result.items if item.kind != "other"]
    length = sum(len(output.words) for output in outputs) / max(1, len(outputs))
    invented = sum(output.invented for output in outputs)
    capped = sum(not output.terminated for output in outputs)
    return tag(
        "div.head",
        tag("strong", say(f"strategy_{result.strategy}")),
        tag("span.muted", say(f"how_{result.strategy}", **result.settings)),
        tag(
            "span",
            say("score_repetition") + " ",
            tag("b.score", f"{result.repetition:.2f}"),
            " ",
            None if typical is None else tag("span.typical", say("score_typical", value=typical)),
        ),
        tag(
            "span" + ".alarm" * bool(invented),
            say("score_counts", length=length, invented=invented),
        ),
        tag("span.alarm", say("score_capped", count=capped)) if capped else None,
        title=say("score_help"),
    )


def _top_three(item: Item, say: Say) -> Child:
    entries = (
        tag("li", output_html(output, item.text, say), tag("span.muted", f" {output.score:.2f}"))
        for output in item.best
    )
    return (
        tag("details.top", tag("summary", say("top_three")), tag("ol", entries))
        if item.best
        else None
    )


def _signature(item: Item) -> tuple[str, bool]:
    return item.output.text, item.terminated


def _row(index: int, results: Results, before: Results | None, say: Say, live: bool) -> Markup:
    items = {name: result.items[index] for name, result in results.items()}
    first = next(iter(items.values()))
    if first.kind == "other":
        return tag("div.row.skipped", source_html(first, say))
    texts = [item.output.text for item in items.values()]
    earlier = {name: result.items[index] for name, result in (before or results).items()}

    # Where no two agree, none is the norm.
    usual = max((text for text in texts if texts.count(text) > 1), key=texts.count, default=None)
    common = [] if usual is None else usual.split("、")

    def cell(name: str, item: Item, lead: Child = None) -> Markup:
        changed = _signature(earlier[name]) != _signature(item)
        return tag(
            "div.cell" + ".odd" * (item.output.text != usual) + ".changed" * changed,
            lead,
            output_html(item.output, item.text, say, common),
            opener(say, row=index, strategy=name) if live else None,
            [_top_three(own, say) for own in (items.values() if lead else [item])],
            tag("div.was", say("was"), earlier[name].output.text or say("no_phrase"))
            if changed
            else None,
            data_name=None if lead else say(f"strategy_{name}"),
        )

    if all(len(set(map(_signature, row.values()))) == 1 for row in (items, earlier)):
        cells = tag("div.cells.agreed", cell("greedy", first, tag("span.agree", say("agree"))))
    else:
        cells = tag("div.cells", (cell(name, item) for name, item in items.items()))
    return tag("div.row", source_html(first, say), cells)


def grid_html(
    results: Results,
    has_twin: bool,
    typical: float | None,
    say: Say,
    before: Results | None = None,
    live: bool = True,
) -> Markup:
    """`before` is the other twin's answer, just after the prior was flipped."""
    first = next(iter(results.values()))
    if not first.items:
        return join()
    key = f"{'twin' if has_twin else 'no_twin'}_{'on' if first.prior else 'off'}"
    caption: list[Child] = [say(key, model=say.named("model", first.model))]
    if before and first.model == "early":
        caption += " ", say("early_caveat")
    if before:
        count = sum(
            _signature(old) != _signature(new)
            for name, result in results.items()
            for old, new in zip(before[name].items, result.items, strict=True)
        )
        caption.append(tag("b.flipped", " ", say("flipped", count=count)))
    return join(
        tag("p.caption", caption),
        tag(
            "div.grid",
            tag("div.heads", (_head(result, typical, say) for result in results.values())),
            (_row(index, results, before, say, live) for index in range(len(first.items))),
        ),
        legend(say, live),
        tag("p.muted", say("score_help")),
    )
