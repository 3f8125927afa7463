"""One decode opened up, as a dialog."""

import secrets

from jdsum.lab import END, Inspection, Option, Step
from jdsum.ui.render.charts import lines
from jdsum.ui.render.cycle import chance, loop_html
from jdsum.ui.render.faults import output_html
from jdsum.ui.render.heat import heat_map
from jdsum.ui.render.html import Child, Markup, table, tag
from jdsum.ui.strings import Say

_MOST_COLUMNS = 30


def _word(name: str, say: Say) -> str:
    return name.replace(END, say("end_token"))


def _chances(before: float, after: float, say: Say) -> Markup:
    return tag("span.chances", chance(before), " → ", chance(after) if after else say("ruled_out"))


def _option(option: Option, at: int, say: Say) -> Markup:
    push = "" if option.push is None else " " + say("push", push=option.push)
    return tag(
        "button.option" + ".chosen" * option.chosen + ".cut" * (not option.after),
        tag("b", "▸ " * option.chosen, _word(option.word, say), lang="zh"),
        _chances(option.before, option.after, say),
        data_force=None if option.chosen else option.word,
        data_step=at,
        title=say("chosen" if option.chosen else "force") + push,
    )


def _step(at: int, step: Step, say: Say) -> Markup:
    return tag(
        "li" + ".forced" * step.forced,
        tag("span.number", str(at + 1), tag("small", say("forced")) if step.forced else None),
        tag(
            "div",
            (_option(option, at, say) for option in step.options),
            tag("span.option.rest", tag("span", say("rest")), _chances(*step.rest, say)),
        ),
    )


def _attention(inspection: Inspection, say: Say) -> Child:
    steps, source = inspection.steps, inspection.source
    ranked = sorted(range(len(source)), key=lambda at: -max(step.attention[at] for step in steps))
    kept = sorted(ranked[:_MOST_COLUMNS])
    return (
        tag("h3", say("attention_title")),
        heat_map(
            [_word(step.taken.word, say) for step in steps],
            [_word(source[at], say) for at in kept],
            ([step.attention[at] for at in kept] for step in steps),
        ),
        tag("p.muted", say("attention_cut", shown=len(kept), total=len(source)))
        if len(kept) < len(source)
        else None,
    )


def _stopping(inspection: Inspection, say: Say) -> Child:
    ends = [step.eos for step in inspection.steps]
    promise = (
        say("last_step", step=inspection.last_step)
        if inspection.last_step
        else say("eos_floor", value=inspection.log_eos_floor)
    )
    chart = lines(range(1, len(ends) + 1), [(0, ends)], 1, say("eos_title"))
    return tag("h3", say("eos_title")), chart, tag("p.muted", promise)


def _branches(inspection: Inspection, say: Say) -> Markup:
    rows = (
        [
            str(number),
            [
                tag(
                    f"span.branch.{fate}",
                    tag("b", _word(text, say)),
                    f" {total:.2f} ",
                    say(f"fate_{fate}"),
                )
                for text, total, fate in step
            ],
        ]
        for number, step in enumerate(inspection.branches, 1)
        if step
    )
    return tag("details", tag("summary", say("branches_title")), table([say("step"), ""], rows))


def _way_back(inspection: Inspection, say: Say) -> Child:
    words = " ".join(_word(step.taken.word, say) for step in inspection.steps if step.forced)
    if not words:
        return None
    return tag(
        "p.way-back",
        tag("span", say("forced_words", words=words)),
        tag("button.copy", say("undo"), data_undo="last"),
        tag("button.copy", say("undo_all"), data_undo="all"),
    )


def inspector_html(
    inspection: Inspection, source: str, title: str, subject: str, say: Say
) -> Markup:
    """`subject` comes back with each click, so that the server keeps nothing between them."""
    steps = (_step(at, step, say) for at, step in enumerate(inspection.steps))
    candidates = tag(
        "section",
        tag("h3", say("steps_title")),
        tag("p.muted", say("steps_help")),
        tag("ol.steps", steps),
    )
    loop = loop_html(inspection, say)
    written = output_html(inspection.output, source, say, is_headline=inspection.is_headline)
    return tag(
        "dialog.inspector",
        tag(
            "div.top-bar",
            tag(
                "header",
                tag("h2", title),
                tag("form", tag("button.copy", say("close")), method="dialog"),
            ),
            tag(
                "div.row",
                tag("div.source", tag("span.text", source, lang="zh")),
                tag("div.cell", written),
            ),
            _way_back(inspection, say),
        ),
        candidates,
        _branches(inspection, say) if any(inspection.branches) else None,
        loop,
        tag(
            "div.pair", (tag("section", part(inspection, say)) for part in (_attention, _stopping))
        ),
        aria_label=title,
        data_subject=subject,
        data_turn=secrets.token_hex(4),  # A new value makes the same cell open again.
    )
