"""A posting's headline under each strategy, side by side."""

from collections.abc import Mapping

from jdsum.pipeline import Headline, Output, Result
from jdsum.repetition import rep_w
from jdsum.ui.render.faults import differ, legend, opener, output_html, was_html
from jdsum.ui.render.html import Markup, join, tag
from jdsum.ui.strings import Say

Results = Mapping[str, Result]


def meter(excess: float, plain: float, say: Say) -> Markup:
    """The live score as a number and a bar, with rep-w for those who ask."""
    return tag(
        "div.meter" + ".raised" * (excess > 0),
        tag("span", say("score_repetition")),
        tag("b.score", f"{excess:.2f}"),
        tag("span.track", tag("i", style=f"width:{excess:.0%}")),
        tag("span.rep-w", f"rep-w {plain:.2f}"),
        title=say("score_help"),
    )


def _headlines(results: Results | None) -> dict[str, Headline]:
    written = {name: result.headline for name, result in (results or {}).items()}
    return {name: headline for name, headline in written.items() if headline is not None}


def headlines_html(
    results: Results, say: Say, before: Results | None = None, best: str | None = None
) -> Markup:
    """`before` is the other twin's answer, just after a flip. A pinned comparison has a `best`."""
    first, headlines, live = next(iter(results.values())), _headlines(results), best is None
    if not headlines:
        key = "headline_unwritten" if first.cards else "headline_none"
        return tag("p.muted", say(key, model=say.named("model", first.model)))
    earlier = {
        name: old
        for name, old in _headlines(before).items()
        if differ(old.output, headlines[name].output)
    }

    def way(name: str, output: Output) -> Markup:
        old = earlier.get(name)
        source = next((phrase.source for phrase in output.phrases), "")
        was = None if old is None else old.output
        return tag(
            "div.way" + ".changed" * bool(was) + ".best" * (name == best),
            tag(
                "header",
                opener(say, row="headline", strategy=name) if live else None,
                tag("strong", say(f"strategy_{name}")),
                tag("span.muted", say(f"how_{name}", **first.settings)),
            ),
            tag("p.written", output_html(output, source, say, before=was, is_headline=True)),
            tag("p.was", None if old is None else was_html(old, say), title=old),
            meter(output.excess_repetition, rep_w(output.words), say),
            data_strategy=name,
        )

    flip = None
    if before:
        count = say("flipped" if earlier else "unflipped", count=len(earlier), total=len(headlines))
        flip = tag("b.flipped" + ".new" * bool(earlier), count)
    ways = (way(name, headline.output) for name, headline in headlines.items())
    return join(tag("div.ways", ways), legend(say, flip, live=live))
