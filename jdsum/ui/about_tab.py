"""Plain answers for the sceptic."""

from typing import Any

from jdsum.decoding import DEFAULT_STRATEGY
from jdsum.ui.examples import MISTAKES
from jdsum.ui.render.charts import bars
from jdsum.ui.render.html import Child, Markup, table, tag
from jdsum.ui.site import Site
from jdsum.ui.strings import Say

_CARD_MEASURES = ("entities", "main", "wish", "tool", "pay", "place", "degree", "years")


def _card_accuracy(site: Site, say: Say) -> Child:
    def shown(kind: str, report: dict[str, Any]) -> Markup:
        figures = report["cards"]["jdsum"]
        measures = {say(f"about_card_{m}"): figures[m][0] for m in _CARD_MEASURES if m in figures}
        headline = report["headlines"].get(f"{DEFAULT_STRATEGY}, prior", {})
        measures |= {
            say(f"about_headline_{m}"): headline[m][0]
            for m in ("role", "near_main")
            if m in headline
        }
        heading = tag("h3", say(f"about_{kind}", **report["data"]))
        return tag("div", heading, bars(measures, ".0%", 1))

    reports = {kind: site.summarizer.measured(f"cards-{kind}") for kind in ("real", "written")}
    charts = [shown(kind, report) for kind, report in reports.items() if report]
    return tag("div.pair", charts) if charts else None


def _item_accuracy(site: Site, say: Say) -> Child:
    if not (report := site.summarizer.measured("evaluation")):
        return None
    systems = report["groups"]["all"]
    shown = {"seq2seq": systems[report["headline"]]} | {
        name: figures
        for name, figures in systems.items()
        if "," not in name and name != "references"
    }
    return (
        tag("h3", say("about_items", **report["data"])),
        bars({say.named("system", name): f["phrase_f1"][0] for name, f in shown.items()}, ".0%", 1),
    )


def _accuracy(site: Site, say: Say) -> Child:
    charts = [_card_accuracy(site, say), _item_accuracy(site, say)]
    return tag("p", say("about_right_text" if any(charts) else "not_measured")), charts


def about_html(site: Site, say: Say) -> Markup:
    with site.room.turn():
        items = site.summarizer.summarize_items(list(MISTAKES)).items
    mistakes = ([i.text, i.output.text or say("no_phrase"), MISTAKES[i.text]] for i in items)
    sections: dict[str, Child] = {
        "about_what": tag("p", say("about_what_text")),
        "about_models": tag("p", say("about_models_text")),
        "about_right": _accuracy(site, say),
        "about_mistakes": table([say("source"), say("wrote"), say("better")], mistakes),
        "about_privacy": tag("p", say("about_privacy_text")),
        "about_not": tag("p", say("about_not_text")),
    }
    return tag(
        "div.prose-width",
        (tag("section.card", tag("h2", say(key)), body) for key, body in sections.items()),
    )
