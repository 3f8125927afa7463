"""Small charts in plain HTML and SVG, which need no script and follow the theme."""

from collections.abc import Iterable, Mapping, Sequence

from jdsum.ui.render.html import Child, Markup, tag

_WIDTH, _HEIGHT, _MARGIN = 520, 200, 40


def bars(values: Mapping[str, float], style: str, full: float | None = None) -> Markup:
    full = full or max(values.values(), default=0) or 1
    rows = (
        (
            tag("span", name),
            tag("span.track", tag("i", style=f"width:{value / full:.1%}")),
            tag("b", format(value, style)),
        )
        for name, value in values.items()
    )
    return tag("div.bars", rows)


def lines(
    xs: Sequence[float], series: Iterable[tuple[int, Sequence[float]]], top: float, title: str
) -> Markup:
    """Each series is its colour's number and its values, drawn from 0 to `top`."""

    def x_of(x: float) -> float:
        return round(_MARGIN + (x - xs[0]) / ((xs[-1] - xs[0]) or 1) * (_WIDTH - 2 * _MARGIN), 1)

    def y_of(y: float) -> float:
        return round(_HEIGHT - 25 - y / top * (_HEIGHT - 35), 1)

    parts: list[Child] = []
    for y in (0, top / 2, top):
        parts.append(tag("line.rule", x1=_MARGIN, x2=_WIDTH - _MARGIN, y1=y_of(y), y2=y_of(y)))
        parts.append(tag("text", f"{y:.3g}", x=_MARGIN - 6, y=y_of(y) + 4, text_anchor="end"))
    for x in {xs[0], max(xs[0], xs[-1] // 2), xs[-1]}:
        parts.append(tag("text", f"{x:g}", x=x_of(x), y=_HEIGHT - 6, text_anchor="middle"))
    for colour, ys in series:
        points = [(x_of(x), y_of(y)) for x, y in zip(xs, ys, strict=True)]
        parts.append(
            tag(f"polyline.series{colour}", points=" ".join(f"{x},{y}" for x, y in points))
        )
        parts += (tag(f"circle.series{colour}", cx=x, cy=y, r=2.5) for x, y in points)
    return tag("svg.chart", parts, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img", aria_label=title)


def interval(value: float, low: float, high: float) -> Markup:
    reach = max(abs(low), abs(high), abs(value)) or 1
    middle, left, right = (round(90 + 80 * x / reach, 1) for x in (value, low, high))
    return tag(
        "svg.interval",
        tag("line.zero", x1=90, x2=90, y1=0, y2=24),
        tag("line.series0", x1=left, x2=right, y1=12, y2=12),
        tag("circle.series0", cx=middle, cy=12, r=4),
        viewBox="0 0 180 24",
        aria_hidden="true",
    )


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
        # The square root keeps small chances visible.
        title = f"{rows[row]} → {columns[column]}: {value:.3f}"
        return tag(
            "td" + ".boxed" * ((row, column) in marked),
            style=f"--heat:{value**0.5:.0%}",
            title=title,
        )

    head = tag("tr", tag("th"), (tag("th", tag("span", name), scope="col") for name in columns))
    body = (
        tag("tr", tag("th", rows[row], scope="row"), (cell(row, *pair) for pair in enumerate(line)))
        for row, line in enumerate(values)
    )
    return tag("div.scroll", tag("table.heat", tag("thead", head), tag("tbody", body), lang="zh"))
