"""The experiments' results file, plotted."""

from typing import Any

from jdsum.lab import HOLDS
from jdsum.ui.render.charts import interval, lines
from jdsum.ui.render.html import Child, Markup, join, table, tag
from jdsum.ui.site import Site
from jdsum.ui.strings import Say


def _verdict(name: str, say: Say) -> Markup:
    return tag(f"span.verdict.{name.split()[0]}", say(f"verdict_{name}"))


def _curves(curves: dict[str, Any], say: Say) -> Child:
    sides = {
        "without_prior": curves["loss"]["baseline-plain"],
        "with_prior": curves["loss"]["baseline-prior"],
    }
    series = [(colour, seed) for colour, seeds in enumerate(sides.values()) for seed in seeds]
    top = 10 * (max(max(seed) for _, seed in series) // 10 + 1)
    keys = (tag(f"span.key{colour}", say(name)) for colour, name in enumerate(sides))
    return (
        tag("h3", say("curves")),
        lines(curves["steps"], series, top, say("curves")),
        tag("p.legend", keys),
    )


def _claim(number: int, claim: dict[str, Any], say: Say) -> Markup:
    rows = (
        [
            test["label"][say.language],
            *(f"{value:.3f}" for value in test["values"]),
            [
                interval(*test["difference"]),
                "{:+.3f} [{:+.3f}, {:+.3f}]".format(*test["difference"]),
            ],
            _verdict(test["verdict"], say)
            if test["counts"]
            else say("cost_real" if test["verdict"] == HOLDS else "cost_unclear"),
        ]
        for test in claim["tests"]
    )
    holding = [test["verdict"] == HOLDS for test in claim["tests"] if test["counts"]]
    return tag(
        "article.card",
        tag(
            "header",
            tag("h2", f"{number}. {claim['title'][say.language]}"),
            tag("span", say("rows_holding", holding=sum(holding), total=len(holding))),
            _verdict(claim["verdict"], say),
        ),
        table(["A > B", "A", "B", "A − B", ""], rows, "plain.tests"),
        _curves(claim["curves"], say) if "curves" in claim else None,
    )


def findings_html(site: Site, say: Say) -> Markup:
    findings = site.summarizer.measured("findings")
    if not findings:
        return tag("p.card", say("not_measured"))
    claims = (_claim(number, claim, say) for number, claim in enumerate(findings["claims"], 1))
    return join(tag("p.told", say("findings_method", **findings["method"])), claims)
