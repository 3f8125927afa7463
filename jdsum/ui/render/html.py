"""Building HTML so that text stays text unless it is marked as markup."""

from collections.abc import Iterable
from typing import TypeAlias

from markupsafe import Markup as Markup
from markupsafe import escape

Child: TypeAlias = "str | Iterable[Child] | None"


def _html(child: Child) -> str:
    """A plain string until the end, which spares a Markup at each level."""
    if isinstance(child, str):
        return child if isinstance(child, Markup) else escape(child)
    return "".join(map(_html, child or ()))


def join(*children: Child) -> Markup:
    return Markup(_html(children))


def tag(name: str, /, *children: Child, **attributes: object) -> Markup:
    """`name` may carry classes, as in "div.row.odd". Underscores in attributes become hyphens."""
    element, _, classes = name.partition(".")
    opening = f'{element} class="{classes.replace(".", " ")}"' if classes else element
    for key, value in attributes.items():
        if value is not None:
            opening += f' {key.replace("_", "-")}="{escape(str(value))}"'
    return Markup(f"<{opening}>{_html(children)}</{element}>")


def page_text(markup: str) -> str:
    """A plain string for Gradio, without the half characters that JSON cannot carry."""
    return markup.encode(errors="replace").decode()


def message(text: str) -> Markup:
    return tag("p.message", page_text(text), role="alert")


def table(head: Iterable[Child], rows: Iterable[Iterable[Child]], style: str = "plain") -> Markup:
    body = (tag("tr", (tag("td", cell) for cell in row)) for row in rows)
    heading = tag("tr", (tag("th", cell, scope="col") for cell in head))
    return tag("div.scroll", tag(f"table.{style}", tag("thead", heading), tag("tbody", body)))
