"""A table of probabilities as a heat map, with its colour scale."""

from collections.abc import Iterable, Sequence

from jdsum.ui.render.html import Markup, tag

_SCALE = (0, 0.01, 0.1, 0.5, 1)


def _shade(value: float) -> str:
    return f"--heat:{value**0.5:.0%}"  # The square root keeps small chances visible.


def heat_map(
    rows: Sequence[str],
    columns: Sequence[str],
    values: Iterable[Iterable[float]],
    boxed: Iterable[tuple[int, int]] = (),
) -> Markup:
    marked = set(boxed)

    def cell(row: int, column: int, value: float) -> Markup:
        if value < 0.002 and (row, column) not in marked:
            return Markup("<td></td>")
        title = f"{rows[row]} → {columns[column]}: {value:.1%}"
        return tag("td" + ".boxed" * ((row, column) in marked), style=_shade(value), title=title)

    head = tag("tr", tag("th"), (tag("th", tag("span", name), scope="col") for name in columns))
    body = (
        tag("tr", tag("th", rows[row], scope="row"), (cell(row, *pair) for pair in enumerate(line)))
        for row, line in enumerate(values)
    )
    return tag(
        "div",
        tag("div.scroll", tag("table.heat", tag("thead", head), tag("tbody", body), lang="zh")),
        tag("p.scale", (tag("span", tag("i", style=_shade(v)), f"{v:.0%}") for v in _SCALE)),
    )
