"""One raw output with its faults marked, and the source line that it came from."""

from collections.abc import Collection, Iterable, Iterator
from difflib import SequenceMatcher

from jdsum.cards import Phrase, gap_between
from jdsum.pipeline import Item, Output
from jdsum.ui.render.html import Child, Markup, join, tag
from jdsum.ui.strings import Say

_LENS = tag(
    "svg",
    tag("circle", cx=8.5, cy=8.5, r=5.5),
    tag("path", d="M13 13l4.5 4.5"),
    viewBox="0 0 20 20",
)
_Marks = Iterator[list[str]]  # the names of each token's marks


def spans_text(spans: Iterable[tuple[int, int] | None]) -> str:
    """As pointing.js reads them."""
    return " ".join(f"{span[0]},{span[1]}" for span in spans if span)


def _marks(output: Output, before: Output | None) -> _Marks:
    tokens = output.tokens
    kept = set(range(len(tokens)))
    if before:
        blocks = SequenceMatcher(None, before.tokens, tokens, autojunk=False).get_matching_blocks()
        kept = {block.b + at for block in blocks for at in range(block.size)}
    for at in range(len(tokens)):
        yield ["excess"] * (at in output.excess) + ["new"] * (at not in kept)


def _marked(text: str, marks: list[str], say: Say) -> Child:
    title = " · ".join(say(f"mark_{mark}") for mark in marks)
    return tag(".".join(["span", *marks]), text, title=title) if marks else text


def _words(phrase: Phrase, source: str, marks: _Marks, say: Say) -> Iterator[Child]:
    for at, word in enumerate(phrase.words):
        yield gap_between(phrase.words[at - 1], word, source) if at else None
        yield _marked(word.text, ["invented"] * (word.span is None) + next(marks), say)


def output_html(
    output: Output,
    source: str,
    say: Say,
    common: Collection[str] | None = None,
    before: Output | None = None,
    is_headline: bool = False,
) -> Markup:
    """Phrases outside `common` are those on which the columns differ. What `before` lacks is new."""
    parts: list[Child] = []
    marks = _marks(output, before)
    for at, phrase in enumerate(output.segments):
        words = tag(
            "span.phrase" + ".differs" * (common is not None and phrase not in common),
            _words(phrase, source, marks, say),
            data_spans=None if is_headline else spans_text(word.span for word in phrase.words),
            data_quote=spans_text(phrase.offsets) if is_headline else None,
        )
        is_role, separator = is_headline and not at, None
        if at + 1 < len(output.segments):
            separator = _marked("：" if is_role else "、", next(marks), say)
        parts.append(tag("span.unbroken" + ".role" * is_role, words if phrase else None, separator))
    ending = (
        tag("span.ended", "✓", title=say("ended"), role="img", aria_label=say("ended"))
        if output.terminated
        else tag("span.capped", "✂ ", say("capped"))
    )
    return join(
        tag("span.output", parts, lang="zh") if parts else tag("span.muted", say("no_phrase")),
        ending,
    )


def differ(one: Output, other: Output) -> bool:
    return (one.text, one.terminated) != (other.text, other.terminated)


def was_html(before: str, say: Say) -> Markup:
    return join(say("was"), tag("span", before or say("no_phrase"), lang="zh"))


def source_html(item: Item, say: Say, *extra: Child) -> Markup:
    kind = tag(f"span.kind.{item.kind}", say(f"kind_{item.kind}"))
    return tag("div.source", kind, tag("span.text", item.text, lang="zh"), extra)


def opener(say: Say, **data: object) -> Markup:
    sent = {f"data_{name}": value for name, value in data.items()}
    name = say("open_cell")
    return tag("button.open", _LENS, data_send="", aria_label=name, title=name, **sent)


def legend(say: Say, *extra: Child, live: bool = True) -> Markup:
    return tag(
        "p.legend",
        (tag(f"span.{mark}", say(f"mark_{mark}")) for mark in ("excess", "invented")),
        extra,
        tag("span", tag("span.open", _LENS), say("open_cell")) if live else None,
    )
