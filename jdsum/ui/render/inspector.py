"""One decode opened up, as a dialog."""

import math
import secrets

from jdsum.lab import END, Chain, Inspection, Option
from jdsum.ui.render.charts import heat_map, lines
from jdsum.ui.render.faults import output_html
from jdsum.ui.render.html import Child, Markup, table, tag
from jdsum.ui.strings import Say


def _number(value: float) -> str:
    return "∞" if math.isinf(value) else f"{value:.3g}"


def _option(option: Option) -> Markup:
    return tag(
        "span.option" + ".chosen" * option.chosen + ".cut" * (option.after == 0),
        tag("b", "▸ " * option.chosen, option.word),
        f" {option.before:.2f} → {option.after:.2f}",
        None if option.push is None else tag("span.muted", f" ({option.push:+.1f})"),
    )


def _chain(chain: Chain, say: Say) -> Child:
    found, words = chain.analysis, chain.words
    edges = zip(found.loop, found.loop[1:] + found.loop[:1], strict=True)
    loop = " → ".join(words[at] for at in found.loop + found.loop[:1])
    busiest = sorted(range(len(words)), key=lambda at: -found.inflow[at])[:3]
    least, most = found.radius_bounds
    figures = {
        say("lower_bound"): _number(found.lower_bound),
        say("upper_bound"): _number(found.upper_bound),
        say("estimate"): _number(found.estimate),
        say("radius"): f"{least:.3g} ≤ {found.radius:.3g} ≤ {most:.3g}",
        say("density"): f"{found.density:.0%}",
        say("loop"): f"{loop} ({found.loop_chance:.2g})" if loop else "–",
        say("inflow"): "; ".join(
            f"“{words[at]}” {found.inflow[at]:.2f} / {found.direct_inflow[at]:.2f}"
            for at in busiest
        ),
    }
    rows = ([*row, *exits] for row, exits in zip(chain.matrix, chain.exits, strict=True))
    return (
        tag(
            "h3",
            say("chain_later", step=chain.probed_after)
            if chain.probed_after
            else say("chain_start"),
        ),
        tag("p.muted", say("chain_help")),
        tag(
            "div.pair",
            heat_map(words, [*words, END, say("elsewhere")], rows, edges),
            table(["R", _number(found.r)], figures.items()),
        ),
    )


def _branches(inspection: Inspection, say: Say) -> Child:
    rows = (
        [
            str(number),
            [
                tag(f"span.option.{fate}", tag("b", text), f" {total:.2f} ", say(f"fate_{fate}"))
                for text, total, fate in step
            ],
        ]
        for number, step in enumerate(inspection.branches, 1)
    )
    return tag("h3", say("branches_title")), table([say("step"), ""], rows)


def inspector_html(inspection: Inspection, source: str, title: str, say: Say) -> Markup:
    steps = inspection.steps
    stopping = (
        say("last_step", step=inspection.last_step)
        if inspection.last_step
        else say("eos_floor", value=inspection.log_eos_floor)
    )
    attention = heat_map(
        [step.word for step in steps], inspection.source, (step.attention for step in steps)
    )
    ends = lines(range(1, len(steps) + 1), [(0, [step.eos for step in steps])], 1, say("eos_title"))
    candidates = ([str(number), map(_option, step.options)] for number, step in enumerate(steps, 1))
    return tag(
        "dialog.inspector",
        tag(
            "header",
            tag("h2", title),
            tag("form", tag("button.copy", say("close")), method="dialog"),
        ),
        tag(
            "div.row",
            tag("div.source", tag("span.text", source, lang="zh")),
            tag("div.cell", output_html(inspection.output, source, say)),
        ),
        tag(
            "div.pair",
            tag("div", tag("h3", say("attention_title")), attention),
            tag("div", tag("h3", say("eos_title")), ends, tag("p.muted", stopping)),
        ),
        [_chain(chain, say) for chain in inspection.chains]
        or tag("p.notice", say("chain_undefined")),
        _branches(inspection, say) if inspection.branches else None,
        tag("h3", say("steps_title")),
        tag("p.muted", say("steps_help")),
        table([say("step"), ""], candidates),
        aria_label=title,
        id=f"inspector-{secrets.token_hex(4)}",  # A new value makes the same cell open again.
    )
