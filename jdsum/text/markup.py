"""Remove HTML, Markdown and invisible characters, remembering where the rest was typed."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass

from jdsum.text.words import Span


@dataclass(frozen=True)
class Traced:
    """A text and, for each of its characters, its place in the text as typed."""

    text: str
    origins: list[Span]

    @classmethod
    def of(cls, typed: str) -> "Traced":
        return cls(typed, list(zip(range(len(typed)), range(1, len(typed) + 1), strict=True)))

    def cut(self, start: int, end: int) -> "Traced":
        return Traced(self.text[start:end], self.origins[start:end])

    def origin(self, start: int, end: int) -> Span:
        return self.origins[start][0], self.origins[end - 1][1]

    def replace(
        self, pattern: re.Pattern[str], new: str | Callable[[re.Match[str]], str]
    ) -> "Traced":
        parts: list[str] = []
        origins: list[Span] = []
        done = 0
        for match in pattern.finditer(self.text):
            text = new if isinstance(new, str) else new(match)
            if text != match[0]:
                parts += self.text[done : match.start()], text
                origins += self.origins[done : match.start()]
                origins += [self.origin(*match.span())] * len(text)
                done = match.end()
        if not parts:
            return self
        return Traced("".join(parts) + self.text[done:], origins + self.origins[done:])


# Tags go by name, so that List<String> survives.
_BLOCK_TAGS = (
    r"p|div|[bh]r|li|[ou]l|h\d|t[rdh]|table|t(?:body|head|foot)|d[ldt]|pre|center"
    "|section|article|header|footer"
)
_INLINE_TAGS = (
    "span|[biusa]|strong|em|font|img|su[bp]|code|label|html|body|blockquote|small|big|mark|ins|del"
    "|strike|wbr|[a-z]{1,3}\\d?:[a-z]+"  # The last are Word's, such as o:p.
)
_ATTRIBUTES = r"(?:\s[^<>]{0,800})?/?>"
_RULES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"&(?:amp;)?(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z]{2,8});|&nbsp",
     lambda match: html.unescape(html.unescape(match[0]))),
    (r"<(script|style)\b[^<]*</\1>|<!--[^<>]*-->", ""),
    (rf"</?(?:{_BLOCK_TAGS}){_ATTRIBUTES}", "\n\n"),
    (rf"</?(?:{_INLINE_TAGS}){_ATTRIBUTES}", ""),
    (r"\r\n?|[\v\f\x85\u2028\u2029]|(?-i:(?:\\r)?\\n(?![a-z]{2})|_x000D_)", "\n"),
    (r"\A\['|', ?'|'\]\s{0,8}\Z", "\n"),  # a list printed by a scraper
    (r"[\t\xa0\u3000]|\\xa0|\\u3000|(?-i:\\[rt](?![a-z]))", " "),
    (r"[\x00-\x09\x0b-\x1f\x7f-\x9f\xad\u200b-\u200f\u2060\ufe0f\ufeff\ufffc\ud800-\udfff]", ""),
    (r"(?m)^ {0,8}(?:#{1,6} ?|>+ |[-=*_]{3,}$)|\*\*|__(?![a-z])|(?<![a-z])__|`", ""),
    (r"!?\[(?=[^\[\]\n]{0,100}\]\(http)|\]\(http[^)\s]{0,300}\)", ""),
    (r" {2,}", " "),
]  # fmt: skip
_COMPILED = [(re.compile(pattern, re.IGNORECASE), new) for pattern, new in _RULES]


def strip_markup(typed: str) -> Traced:
    traced = Traced.of(typed)
    for pattern, new in _COMPILED:
        traced = traced.replace(pattern, new)
    return traced
