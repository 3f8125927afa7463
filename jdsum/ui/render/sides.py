"""The Lab's two sides, and what became of a story's cure."""

from collections.abc import Callable, Sequence
from statistics import fmean

from jdsum.pipeline import Item, Result
from jdsum.repetition import rep_n, rep_r
from jdsum.ui.render.faults import legend, opener, output_html, source_html
from jdsum.ui.render.html import Markup, join, tag
from jdsum.ui.stories import FAULTS
from jdsum.ui.strings import Say

SIDES = ("A", "B")


def _summarised(result: Result) -> list[Item]:
    return [item for item in result.items if item.kind != "other"]


def outcome_html(fault: str, results: Sequence[Result], say: Say) -> Markup:
    """Counted on the outputs that are shown: a cure can fail, and a text can lack the failure."""
    a, b = (sum(map(FAULTS[fault], _summarised(result))) for result in results)
    name = "absent" if not a and not b else "cured" if not b else "helped" if b < a else "failed"
    advice = say("outcome_chance") if b and results[1].settings.consistent else ""
    text = say(f"outcome_{name}", a=a, b=b, fault=say(f"lab_{fault}"))
    return tag(f"p.outcome.{name}", text, advice, role="status")


def head_html(side: str, title: str, result: Result, last_step: int | None, say: Say) -> Markup:
    items = _summarised(result)

    def mean(score: Callable[[Sequence[str]], float]) -> float:
        return fmean([score(item.output.words) for item in items if item.output.words] or [0])

    counts = {name: sum(map(test, items)) for name, test in FAULTS.items()}
    excess = fmean([item.output.excess_repetition for item in items] or [0])
    return tag(
        "div.head",
        tag("strong", f"{side} · {title}"),
        tag("span", say("lab_scores", excess=excess, cap=result.settings.max_length, **counts)),
        tag(
            "span.muted",
            f"rep-w {result.repetition:.2f} · rep-2 {mean(rep_n):.2f} · rep-r {mean(rep_r):.2f}",
        ),
        tag("span.muted", say("last_step", step=last_step)) if last_step else None,
    )


def _row(row: int, items: Sequence[Item], say: Say) -> Markup:
    if items[0].kind == "other":
        return tag("div.row.skipped", source_html(items[0], say))
    cells = (
        tag(
            "div.cell",
            opener(say, row=row, side=side),
            output_html(item.output, item.text, say),
            data_name=side,
        )
        for side, item in zip(SIDES, items, strict=True)
    )
    return tag("div.row", source_html(items[0], say), tag("div.cells", cells))


def sides_html(heads: Sequence[Markup], results: Sequence[Result], say: Say) -> Markup:
    pairs = zip(*(result.items for result in results), strict=True)
    rows = (_row(row, items, say) for row, items in enumerate(pairs))
    return join(tag("div.grid.two", tag("div.heads", heads), rows), legend(say))
