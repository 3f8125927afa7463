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
