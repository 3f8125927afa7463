"""The posting's summary, with its full lists and notices."""

from collections.abc import Sequence

from jdsum.cards import Phrase, joined
from jdsum.pipeline import Result
from jdsum.ui.render.faults import spans_of
from jdsum.ui.render.html import Markup, tag
from jdsum.ui.strings import Say


def _chips(phrases: Sequence[Phrase], say: Say) -> Markup:
    chips: dict[tuple[str, str], Markup] = {}
    for phrase in phrases:
        text, notes = phrase.label_parts(say.language)
        mark = tag("small", notes, title=say("rule_marks")) if notes else None
        chip = tag(
            "span.chip",
            text,
            mark,
            data_spans=spans_of(phrase),
            data_source=phrase.source,
            tabindex=0,
        )
        chips.setdefault((text, notes), chip)
    return tag("div.chips", chips.values(), lang="zh")


def _copy(text: str, say: Say) -> Markup:
    return tag("button.copy", say("copy"), data_copy=text, data_done=say("copied"))


def summary_html(result: Result, say: Say, unfolded: bool = False, live: bool = True) -> Markup:
    if not result.items:
        return tag("section.summary", tag("p.muted", say("summary_empty")))
    lists = {say("duties"): result.duties, say("requirements"): result.requirements}
    lines = [
        f"{name}: {joined(phrases, say.language)}" for name, phrases in lists.items() if phrases
    ]
    quotes = (tag("span", f" “{n.quote}” ({say(f'topic_{n.topic}')})") for n in result.notices)
    return tag(
        "section.summary",
        tag(
            "header",
            tag("h2", say("summary")),
            tag("span.muted", say("summary_note")),
            _copy(joined(result.summary, say.language), say) if live else None,
        ),
        _chips(result.summary, say) if result.summary else tag("p.muted", say("summary_none")),
        tag("p.notice", tag("b", "⚠ ", say("notice")), quotes) if result.notices else None,
        tag(
            "details",
            tag("summary", say("all_phrases")),
            ((tag("h3", name), _chips(phrases, say)) for name, phrases in lists.items() if phrases),
            tag(
                "footer",
                tag("span.muted", say("rule_marks")),
                _copy("\n".join(lines), say) if live else None,
            ),
            open="" if unfolded else None,
        ),
    )
