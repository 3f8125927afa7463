"""The items' comparison: a column for each strategy, a row for each item."""

from jdsum.pipeline import Item, Result
from jdsum.ui.render.faults import differ, legend, opener, output_html, source_html, was_html
from jdsum.ui.render.headlines import Results, meter
from jdsum.ui.render.html import Child, Markup, join, tag
from jdsum.ui.strings import Say


def _head(result: Result, say: Say) -> Markup:
    outputs = [item.output for item in result.items if item.kind != "other"]
    length = sum(len(output.words) for output in outputs) / max(1, len(outputs))
    invented = sum(output.invented for output in outputs)
    capped = sum(not output.terminated for output in outputs)
    return tag(
        "div.head",
        tag("strong", say(f"strategy_{result.strategy}")),
        meter(result.excess_repetition, result.repetition, say),
        tag("span.muted", say("score_counts", length=length, invented=invented)),
        tag("span.alarm", say("score_capped", count=capped)) if capped else None,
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


def _row(index: int, results: Results, before: Results | None, say: Say, live: bool) -> Markup:
    items = {name: result.items[index] for name, result in results.items()}
    first = next(iter(items.values()))
    if first.kind == "other":
        return tag("div.row.skipped", source_html(first, say))
    texts = [item.output.text for item in items.values()]
    earlier = {name: result.items[index] for name, result in (before or results).items()}

    # Where no two agree, none is the norm.
    usual = max((text for text in texts if texts.count(text) > 1), key=texts.count, default=None)
    common = None if usual is None else usual.split("、")

    def cell(name: str, item: Item, lead: Child = None) -> Markup:
        old = earlier[name].output if differ(earlier[name].output, item.output) else None
        return tag(
            "div.cell" + ".changed" * bool(old),
            opener(say, row=index, strategy=name) if live else None,
            lead,
            output_html(item.output, item.text, say, common, old),
            [_top_three(own, say) for own in (items.values() if lead else [item])],
            tag("div.was", was_html(old.text, say)) if old else None,
            data_name=None if lead else say(f"strategy_{name}"),
        )

    rows = (row.values() for row in (items, earlier))
    if all(len({(item.output.text, item.terminated) for item in row}) == 1 for row in rows):
        cells = tag("div.cells.agreed", cell("greedy", first, tag("span.agree", say("agree"))))
    else:
        cells = tag("div.cells", (cell(name, item) for name, item in items.items()))
    return tag("div.row", source_html(first, say), cells)


def grid_html(
    results: Results, say: Say, before: Results | None = None, live: bool = True
) -> Markup:
    """`before` is the other twin's answer, just after the prior was flipped."""
    first = next(iter(results.values()))
    if not first.items:
        return join()
    return join(
        tag(
            "div.grid",
            tag("div.heads", (_head(result, say) for result in results.values())),
            (_row(index, results, before, say, live) for index in range(len(first.items))),
        ),
        legend(
            say, tag("span.differs", say("differs")), tag("span", "✓ ", say("ended")), live=live
        ),
        tag("p.caption", say("score_help")),
    )
