"""Plain answers for the sceptic."""

from jdsum.ui.examples import MISTAKES
from jdsum.ui.render.charts import bars
from jdsum.ui.render.html import Child, Markup, table, tag
from jdsum.ui.site import Site
from jdsum.ui.strings import Say


def _accuracy(site: Site, say: Say) -> Child:
    report = site.evaluation
    if not report:
        return tag("p", say("not_measured"))
    systems = report["groups"]["all"]
    shown = {"seq2seq": systems[report["headline"]]} | {
        name: figures
        for name, figures in systems.items()
        if "," not in name and name != "references"
    }
    whole = report["rates"].get("summary_f1")
    return (
        tag("p", say("about_right_text", **report["data"])),
        bars({say.named("system", name): f["phrase_f1"][0] for name, f in shown.items()}, ".0%", 1),
        tag("p", say("about_summary_text", value=whole[0])) if whole else None,
    )


def about_html(site: Site, say: Say) -> Markup:
    items = site.in_turn(site.summarizer.summarize_items, list(MISTAKES)).items
    mistakes = ([i.text, i.output.text or say("no_phrase"), MISTAKES[i.text]] for i in items)
    sections: dict[str, Child] = {
        "about_what": tag("p", say("about_what_text")),
        "about_right": _accuracy(site, say),
        "about_mistakes": table([say("source"), say("wrote"), say("better")], mistakes),
        "about_privacy": tag("p", say("about_privacy_text")),
        "about_not": tag("p", say("about_not_text")),
    }
    return tag(
        "div.prose-width",
        (tag("section.card", tag("h2", say(key)), body) for key, body in sections.items()),
    )
