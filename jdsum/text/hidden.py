"""Find what a browser would not show of some HTML.

A pasted fragment may begin or end inside an element, and prose may name a tag or `List<String>`.
An HTML parser would swallow the rest of the posting there, so tags are paired by hand.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from jdsum.text.markup import COMMON_TAG
from jdsum.text.remarks import Finding

_TAG = re.compile(
    r"<!--\s?(?:(?:start|end)fragment|\[[^\]<>]*\])\s?-->"  # the clipboard's and Word's own
    r"|<!--|-->|<[!?](?:doctype|xml)[^<>]*>|<(/?)([a-z][a-z\d:-]*+)(\s[^<>]*|/)?>",
    re.IGNORECASE,
)
_CODE = {"script", "style"}
_RAW = {*_CODE, "comment"}  # What looks like a tag inside these is none.
_UNSEEN = {*_RAW, "head", "title", "template", "noscript", "iframe", "svg", "xml"}
_VOID = {"br", "hr", "img", "input", "link", "meta"}
_RARE_INLINE = {"abbr", "cite", "kbd", "nobr", "q", "time", "tt", "var"}

_HIDING = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|(?<![\w-])opacity\s*:\s*0(?![.\d])"
)
_NO_SIZE = re.compile(r"font-size\s*:\s*0(?![.\d])")
_ATTRIBUTE = re.compile(r"""([\w-]+)(?:\s*=\s*\\*("[^"]*"|'[^']*'|\S*))?""")
_STYLE_RULE = re.compile(r"(?<![^{}])([^{}]*+)\{([^{}]*)\}")
_STRING_OR_COMMENT = re.compile(r""""[^"]*"|'[^']*'|//.*""")


class _Tag(NamedTuple):
    start: int
    end: int
    name: str
    closes: bool
    attributes: dict[str, str]


def _tags(text: str) -> list[_Tag]:
    tags = []
    for match in _TAG.finditer(text):
        name = "comment" if match[0] in ("<!--", "-->") else (match[2] or "!").lower()
        attributes = dict(_ATTRIBUTE.findall((match[3] or "").lower()))
        tags.append(_Tag(*match.span(), name, bool(match[1]) or match[0] == "-->", attributes))
    last_closed = {tag.name: tag.start for tag in tags if tag.closes}
    real, inside = [], ""
    for tag in tags:
        if not inside or (tag.closes and tag.name == inside):
            real.append(tag)
            opens = not tag.closes and tag.start < last_closed.get(tag.name, 0)
            inside = tag.name if opens and tag.name in _RAW else ""
    return real


def _partners(tags: list[_Tag]) -> dict[int, int]:
    """Each opening tag's closing one and the reverse, by index."""
    partners: dict[int, int] = {}
    waiting: dict[str, list[int]] = defaultdict(list)
    for index, tag in enumerate(tags):
        if not tag.closes:
            waiting[tag.name].append(index)
        elif waiting[tag.name]:
            opener = waiting[tag.name].pop()
            partners[opener], partners[index] = index, opener
    return partners


def _hiding_selectors(sheet: str) -> Iterator[str]:
    for selectors, style in _STYLE_RULE.findall(sheet.lower()):
        if _HIDING.search(style) or _NO_SIZE.search(style):
            yield from map(str.strip, selectors.split(","))


def _is_hidden(tag: _Tag, selectors: set[str], childless: bool) -> bool:
    style = tag.attributes.get("style", "")
    names = [
        f"{element}{sign}{name}"
        for sign, attribute in ((".", "class"), ("#", "id"))
        for name in re.findall(r"[\w-]+", tag.attributes.get(attribute, ""))
        for element in ("", tag.name)
    ]
    return bool(
        "hidden" in tag.attributes
        or _HIDING.search(style)
        or (childless and _NO_SIZE.search(style))  # Children often set a size of their own.
        or not selectors.isdisjoint(names)
    )


def _code_length(lines: list[str]) -> int:
    """How much of these lines is the remainder of a script or a style sheet."""

    def is_code(line: str) -> bool:
        bare = _STRING_OR_COMMENT.sub("", line).strip()
        return not bare or (bare.isascii() and any(sign in bare for sign in "{};=(:"))

    return sum(map(len, takewhile(is_code, lines)))


def _hidden(text: str, start: int, inner_start: int, inner_end: int, end: int) -> Finding:
    worth_telling = any(map(str.isalnum, _TAG.sub("", text[inner_start:inner_end])))
    return Finding([(start, end, "")], "hidden" if worth_telling else None, inner_start, inner_end)


def find_hidden(text: str) -> Iterator[Finding]:
    """Unseen elements, and the rarer tags, which only a partner or an attribute tells from prose."""
    tags = _tags(text)
    partners = _partners(tags)
    selectors = {
        selector
        for opener, closer in partners.items()
        if opener < closer and tags[opener].name == "style"
        for selector in _hiding_selectors(text[tags[opener].end : tags[closer].start])
    }
    done = 0
    for index, tag in enumerate(tags):
        if tag.start < done:
            continue
        partner = partners.get(index)
        before = text[done : tag.start]
        after = text[tag.end : tags[index + 1].start if index + 1 < len(tags) else len(text)]
        hidden = not tag.closes and _is_hidden(tag, selectors, partner == index + 1)
        start, done = tag.start, tag.end
        if partner is not None and not tag.closes and (hidden or tag.name in _UNSEEN):
            done = tags[partner].end
            yield _hidden(text, start, tag.end, tags[partner].start, done)
        elif tag.name in _CODE and tag.closes:
            start -= _code_length(before.splitlines(keepends=True)[::-1])
            yield _hidden(text, start, start, tag.start, done)
        elif tag.name in _CODE and (length := _code_length(after.splitlines(keepends=True))):
            done += length
            yield Finding([(start, done, "\n")], "hidden", tag.end, done)
        elif (hidden and tag.name not in _VOID) or (tag.name == "title" and not before.strip()):
            done += 0 if tag.closes else len(after.partition("\n")[0])
            yield _hidden(text, start, tag.end, done, done)
        elif tag.name == "!":  # a declaration
            yield Finding([(start, done, "")])
        elif tag.name != "comment" and not COMMON_TAG.fullmatch(tag.name):
            bare_head = tag.name in ("head", "meta") and not (before.strip() and after.strip())
            if partner is not None or tag.closes or any(tag.attributes.values()) or bare_head:
                yield Finding([(start, done, "" if tag.name in _RARE_INLINE else "\n\n")])
