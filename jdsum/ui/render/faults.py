"""One raw output with its faults marked, and the source line that it came from."""

from collections.abc import Collection, Iterator

from jdsum.cards import Phrase, gap_between
from jdsum.pipeline import Item, Output
from jdsum.ui.render.html import Child, Markup, join, tag
from jdsum.ui.strings import Say

FAULTS = ("invented", "stutter", "echo")


def spans_of(phrase: Phrase) -> str:
    return " ".join(f"{word.span[0]},{word.span[1]}" for word in phrase.words if word.span)


def _words(phrase: Phrase, source: str, say: Say) -> Iterator[Child]:
    seen = set()
    for at, word in enumerate(phrase.words):
        yield gap_between(phrase.words[at - 1], word, source) if at else None
        faults = ["invented"] * (word.span is None) + ["stutter"] * (word.key in seen)
        title = ", ".join(say(f"fault_{fault}") for fault in faults)
        yield tag(".".join(["span", *faults]), word.text, title=title) if faults else word.text
        seen.add(word.key)


def output_html(
    output: Output, source: str, say: Say, common: Collection[str] | None = None
) -> Markup:
    """Phrases outside `common` are those on which the columns differ."""
    parts: list[Child] = []
    seen = set()
    for at, phrase in enumerate(output.segments):
        separator = "、" if at + 1 < len(output.segments) else None
        if not phrase:
            parts.append(separator and tag("span.stray", separator, title=say("fault_stray")))
        else:
            echo = phrase.casefold() in seen
            style = (
                "span.phrase"
                + ".echo" * echo
                + ".differs" * (common is not None and phrase not in common)
            )
            title = say("fault_echo") if echo else None
            words = tag(
                style, _words(phrase, source, say), data_spans=spans_of(phrase), title=title
            )
            parts.append(tag("span.unbroken", words, separator))
            seen.add(phrase.casefold())
    ending = (
        tag("span.ended", "✓", title=say("ended"), role="img", aria_label=say("ended"))
        if output.terminated
        else tag("span.capped", "✂ ", say("capped"))
    )
    return join(
        tag("span.output", parts, lang="zh") if parts else tag("span.muted", say("no_phrase")),
        ending,
    )


def source_html(item: Item, say: Say, *extra: Child) -> Markup:
    kind = tag(f"span.kind.{item.kind}", say(f"kind_{item.kind}"))
    return tag("div.source", kind, tag("span.text", item.text, lang="zh"), extra)


def opener(say: Say, **data: object) -> Markup:
    sent = {f"data_{name}": value for name, value in data.items()}
    return tag(
        "button.open",
        "⌕",
        data_send="",
        aria_label=say("open_cell"),
        title=say("open_cell"),
        **sent,
    )


def legend(say: Say, live: bool = True) -> Markup:
    return tag(
        "p.legend",
        tag("span.differs", say("differs")),
        (tag(f"span.{fault}", say(f"fault_{fault}")) for fault in FAULTS),
        tag("span", tag("span.stray", "、"), " ", say("fault_stray")),
        tag("span", "✓ ", say("ended")),
        tag("span", "⌕ ", say("open_cell")) if live else None,
    )
