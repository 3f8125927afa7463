"""A card for each finding: its question, its answer and one chart."""

from collections.abc import Collection
from itertools import groupby

from jdsum.lab import (
    Record,
    answer,
    choices_table,
    difference_text,
    margin_text,
    method_sentences,
    text_of,
    uses_table,
)
from jdsum.ui.render.charts import lines
from jdsum.ui.render.html import Child, Markup, table, tag
from jdsum.ui.strings import Say

_EXPLAINED = ("verdict", "faults", "p", "r", "rebalancing", "caveats")


def _verdict(name: str, say: Say) -> Markup:
    return tag("span.verdict", say(f"verdict_{name}"), data_verdict=name)


def _curves(curves: Record, labels: list[str], say: Say) -> Child:
    series = [(colour, seed) for colour, seeds in enumerate(curves["arms"]) for seed in seeds]
    top = 10 * (max(max(seed) for _, seed in series) // 10 + 1)
    keys = (tag(f"span.key{colour}", label) for colour, label in enumerate(labels))
    title = say("findings_curves")
    return lines(curves["steps"], series, top, title), tag(
        "p.legend", keys, tag("span.muted", title)
    )


def _chart(finding: Record, say: Say) -> Markup:
    """Both arms on each task, on one scale that starts at zero."""
    labels = [text_of(arm["label"], say.language) for arm in finding["arms"]]
    full = max(value for result in finding["results"] for value in result["values"]) or 1
    parts: list[Child] = []
    for result in finding["results"]:
        task = text_of(result["task"], say.language)
        aside = "" if result.get("counts", True) else say("findings_uncounted")
        bars = (
            (
                tag("span", label),
                tag("span.track", tag("i", style=f"width:{value / full:.1%}")),
                tag("b", format(value, finding["style"])),
            )
            for label, value in zip(labels, result["values"], strict=True)
        )
        parts += (
            tag("p.task", tag("span", task, aside), _verdict(result["verdict"], say)),
            _curves(result["curves"], labels, say) if "curves" in result else tag("div.arms", bars),
        )
    return tag("figure", parts)


def _figures(finding: Record, say: Say) -> Markup:
    rows = (
        [
            text_of(result["task"], say.language),
            " / ".join(format(value, finding["style"]) for value in result["values"]),
            difference_text(finding, result),
            margin_text(finding, result),
            " ".join(format(seed, "+" + finding["style"]) for seed in result["per_seed"]),
        ]
        for result in finding["results"]
    )
    head = ["", "A / B", *(say(f"findings_{name}") for name in ("difference", "margin", "seeds"))]
    return tag("details", tag("summary", say("findings_figures")), table(head, rows))


def _card(finding: Record, live: bool, say: Say) -> Markup:
    button = tag("button.copy", say("findings_try"), data_send="", data_finding=finding["name"])
    return tag(
        "article.finding",
        tag("h3", text_of(finding["question"], say.language)),
        tag("p.answer", answer(finding, say.language)),
        _chart(finding, say),
        tag("div.more", _figures(finding, say), button if live else None),
        data_name=finding["name"],
    )


def _uses(report: Record, say: Say) -> Markup:
    return tag(
        "section.uses",
        tag("h2", say("uses_title")),
        table(*uses_table(report, say.language)),
        tag("p.muted", say("uses_help")),
        table(*choices_table(report, say.language)),
    )


def findings_html(report: Record, live: Collection[str], say: Say) -> Markup:
    """`live` names the findings whose models the Lab has."""
    if not report:
        return tag("p.card", say("not_measured"))
    method = [*method_sentences(report, say.language), *(say(f"explain_{n}") for n in _EXPLAINED)]
    topics = (
        (
            tag("h2", text_of(f"topic_{topic}", say.language)),
            tag(
                "div.questions", (_card(finding, finding["name"] in live, say) for finding in alike)
            ),
        )
        for topic, alike in groupby(report["findings"], lambda finding: finding["topic"])
    )
    return tag(
        "div.findings",
        tag("p.muted", say("findings_intro")) if report["choices"] else None,
        tag(
            "details.method", tag("summary", say("findings_method")), (tag("p", p) for p in method)
        ),
        topics,
        _uses(report, say) if report["choices"] else None,
    )
