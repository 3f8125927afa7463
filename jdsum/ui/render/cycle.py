"""The inspector's section on the output's loop and the word-to-word matrix."""

import math

from jdsum.lab import Chain, Inspection
from jdsum.ui.render.heat import heat_map
from jdsum.ui.render.html import Child, Markup, table, tag
from jdsum.ui.strings import Say

_MOST_WORDS = 24


def chance(value: float) -> str:
    """Only what is impossible reads as 0, and only what is certain as 100%."""
    if 0 < value < 0.0001:
        return "<0.01%"
    if 0.995 <= value < 1 - 1e-9:
        return ">99%"
    return f"{value:.0%}" if value >= 0.1 or not value else f"{100 * value:.2g}%"


def _number(value: float) -> str:
    return "∞" if math.isinf(value) else f"{value:.3g}"


def _figures(chain: Chain, words: list[str], say: Say) -> Markup:
    found = chain.analysis
    loop = " → ".join(words[at] for at in found.loop + found.loop[:1])
    busiest = sorted(range(len(words)), key=lambda at: -found.inflow[at])[:3]
    least, most = found.radius_bounds
    figures = {
        say("lower_bound"): _number(found.lower_bound),
        say("upper_bound"): _number(found.upper_bound),
        say("estimate"): _number(found.estimate),
        say("radius"): f"{least:.3g} ≤ {found.radius:.3g} ≤ {most:.3g}",
        say("density"): f"{found.density:.0%}",
        say("likeliest_loop"): f"{loop} ({chance(found.loop_chance)})" if loop else "–",
        say("inflow"): "; ".join(
            f"“{words[at]}” {found.inflow[at]:.2f} / {found.direct_inflow[at]:.2f}"
            for at in busiest
        ),
    }
    return table(["R", _number(found.r)], figures.items())


def _matrix(chain: Chain, names: list[str], edges: list[tuple[int, int]], say: Say) -> Child:
    words, looped = [names[token] for token in chain.tokens], {word for word, _ in edges}
    ranked = sorted(
        range(len(words)),
        key=lambda at: (chain.tokens[at] not in looped, -chain.analysis.direct_inflow[at]),
    )
    kept = sorted(ranked[: max(_MOST_WORDS, len(looped))])
    place = {chain.tokens[at]: number for number, at in enumerate(kept)}
    rows = (
        [*(row := chain.matrix[at, kept]), end := chain.exits[at, 0], max(0, 1 - end - row.sum())]
        for at in kept
    )
    shown = [words[at] for at in kept]
    columns = [*shown, say("end_token"), say("elsewhere")]
    return (
        tag(
            "div.pair",
            heat_map(shown, columns, rows, [(place[word], place[then]) for word, then in edges]),
            tag("div", _figures(chain, words, say), tag("p.muted", say("r_help"))),
        ),
        tag("p.muted", say("chain_cut", shown=len(kept), total=len(words)))
        if len(kept) < len(words)
        else None,
    )


def loop_html(inspection: Inspection, say: Say) -> Markup:
    cycle, names, chains = inspection.cycle, inspection.names, inspection.chains
    parts: list[Child] = [tag("h3", say("loop_title"))]
    if cycle:
        words = [names[then] for _, then in cycle.edges]
        key = "loop_found" if cycle.place.end < len(inspection.steps) else "loop_endless"
        parts += (
            tag("p.cycle", " → ".join([*words, words[0]]), lang="zh"),
            tag("p", say(key, step=cycle.place.start + 1, rounds=cycle.place.rounds)),
        )
    else:
        parts.append(tag("p", say("loop_none")))
    if cycle and cycle.predicted is not None:
        inside, *chains = chains
        foreseen = cycle.predicted > 0 and cycle.predicted >= cycle.decoded / 2
        chances = {"decoded": chance(cycle.decoded), "predicted": chance(cycle.predicted)}
        parts += (
            tag("p.foreseen", say("loop_foreseen" if foreseen else "loop_unforeseen", **chances)),
            tag("p.muted", say("chain_inside", step=inside.frozen_after + 1)),
            _matrix(inside, names, cycle.edges, say),
        )
    parts += (
        tag(
            "details",
            tag("summary", say("chain_start")),
            tag("p.muted", say("chain_start_help")),
            _matrix(chain, names, [], say),
        )
        for chain in chains
    )
    if not inspection.chains:
        parts.append(tag("p.muted", say("chain_undefined")))
    return tag("section.loop", parts)
