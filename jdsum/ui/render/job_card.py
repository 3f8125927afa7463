"""The cards of a posting, with tags that can be corrected, and what to know about its text."""

from collections.abc import Iterator

from jdsum.cards import Entity
from jdsum.pipeline import Result
from jdsum.ui.corrections import CorrectedCard, Corrections, Tag, corrected_cards
from jdsum.ui.render.faults import spans_text
from jdsum.ui.render.html import Child, Markup, join, tag
from jdsum.ui.strings import Say

_GRAVE_REMARKS = ("not_chinese", "cut_short", "unreadable_digits")


def _offsets(card: CorrectedCard, quote: Entity) -> Iterator[tuple[int, int]]:
    """A tag stands for all its alternatives."""
    yield from quote.offsets
    for other in card.entities if quote.alternatives else ():
        if other.alternatives == quote.alternatives:
            yield from other.offsets


def _tag(card: CorrectedCard, own: Tag, say: Say, live: bool) -> Child:
    style, changed = f"span.tag.{own.name}", own.text != own.original
    written = own.quote.written and not changed
    note = tag("small", say("role_written"), title=say("role_written_help")) if written else None
    if not live:
        return tag(style, own.text, note) if own.text else None
    if own.text:
        words = tag(
            "span", own.text, contenteditable="plaintext-only", spellcheck="false", lang="zh",
            role="textbox", aria_label=say("tag_correct"), data_key=own.key, data_original=own.original,
        )  # fmt: skip
    else:
        words = tag("s", own.original, lang="zh")
    undo = tag("button.link.undo", say("undo"), data_do="restore", data_key=own.key)
    name = say("tag_remove", tag=own.text)
    drop = tag("button.drop", "×", data_do="remove", data_key=own.key, aria_label=name, title=name)
    parts = words, note, undo if changed else None, drop if own.text else None
    return tag(style, parts, data_quote=spans_text(_offsets(card, own.quote)))


def _card(card: CorrectedCard, say: Say, live: bool) -> Markup:
    line = card.line(say.language)
    facts = [_tag(card, own, say, live) for own in card.fact_tags(say.language)]
    groups = (
        tag(
            f"div.group.{name}",
            tag("dt", say(f"group_{name}")),
            tag("dd", (_tag(card, own, say, live) for own in tags)),
        )
        for name, tags in card.group_tags(say.language).items()
        if tags
    )
    copy = tag("button.primary", say("copy_line"), data_do="copy", disabled=None if line else "")
    return tag(
        "section.card.job",
        tag(
            "header",
            tag("div.facts", facts or tag("h2", say("job_unnamed"))),
            tag("span.muted.help", say("card_help")) if live and not card.number else None,
        ),
        tag("dl.groups", groups),
        tag("footer", tag("p.line", line, lang="zh"), copy if live else None),
    )


def _notices(result: Result, text: str, say: Say) -> Child:
    def quoted(quote: str) -> str:
        return spans_text([(at, at + len(quote))] if (at := text.find(quote)) >= 0 else [])

    quotes = [
        tag("span", say("notice_quote", quote=n.quote, topic=say(f"topic_{n.topic}")), data_quote=quoted(n.quote))
        for n in result.notices
    ]  # fmt: skip
    return tag("p.notice", tag("b", say("notice")), quotes) if quotes else None


def cards_html(
    result: Result, text: str, corrections: Corrections, say: Say, live: bool = True
) -> Markup:
    cards = corrected_cards(result.cards, corrections)
    above: Child = None
    if not cards:
        foreign = result.remark_lines(say.language).get("not_chinese")
        above = tag("p.card.muted", foreign or say("no_posting" if text.strip() else "no_text"))
    elif len(cards) > 1:
        every = tag("button.copy", say("copy_all"), data_do="copy") if live else None
        above = tag("header", tag("b", say("several_jobs", count=len(cards))), every)
    return join(
        tag(
            "div",
            above,
            _notices(result, text, say),
            hidden=None if above or result.notices else "",
        ),
        (_card(card, say, live) for card in cards),
    )


def remarks_html(result: Result, say: Say) -> Markup:
    """What was removed from copied text, or could not be read in it."""
    return join(
        tag("p.notice" if topic in _GRAVE_REMARKS else "p.muted", line)
        for topic, line in result.remark_lines(say.language).items()
    )
