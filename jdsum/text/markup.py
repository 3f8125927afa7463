"""Remove HTML's tags, Markdown, an export's escapes and invisible characters."""

import html
import re

from jdsum.text.headings import FIELD
from jdsum.text.traced import Replacement, Traced

# Tags go by name, so that List<String> survives.
_BLOCK_TAGS = (
    r"p|div|[bh]r|li|[ou]l|h\d|t[rdh]|table|t(?:body|head|foot)|d[ldt]|pre|center"
    "|section|article|header|footer"
)
_INLINE_TAGS = (
    "span|[biusa]|strong|em|font|img|su[bp]|code|label|html|body|blockquote|small|big|mark|ins|del"
    "|strike|wbr|[a-z]{1,3}\\d?:[a-z]+"  # The last are Word's, such as o:p.
)
COMMON_TAG = re.compile(f"{_BLOCK_TAGS}|{_INLINE_TAGS}")
_ATTRIBUTES = r"(?:\s[\w-]+=[^<>]*|\s[^<>]{0,800})?/?>"

_ENTITY = re.compile(r"&(?:amp;)?(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z]{2,8});|&nbsp", re.IGNORECASE)
_CODE_POINT = re.compile(r"\\{1,2}u([\da-fA-F]{4})")

# People also separate names with a backslash, as in Vue\node, so these keep their n.
_N_NAME = re.compile(
    r"n(?:ode|ginx|osql|umpy|acos|eo4j|uxt|ative|etty|etwork|etcore"
    r"|(?:et|lp|pm|fs|(?:ext|est)(?:js)?)(?![a-z]))"
)
_PATH_OR_LIST = re.compile(r"(?:\b[A-Za-z]:|\\(?![nrt]|xa0)[A-Za-z][\w.+#]*)\Z", re.ASCII)
# A tab after a list's marker, a label or a comma only aligns the text.
_BEFORE_ALIGNING_TAB = re.compile(
    rf"""(?: [^\w)）%+\#] | (?<!\d)\d{{1,2}}[)）] | (?<![A-Za-z])[A-Za-z一二三四五六七八九十][)）]
          | (?<![A-Za-z\d.-])(?:\d{{1,2}}(?:\.\d{{1,2}})*|[a-zØü]) | [①-⒛❶-➓㈠-㈩]
          | (?<!\S)(?:{FIELD}|年龄|学历|专业|经验|性别) )\Z""",
    re.VERBOSE,
)
_QUOTED_CELL = re.compile(r'(?<![^\t\n])"(?:[^"\t]|"")+"(?![^\t\r\n])')


def _escaped_break(match: re.Match[str]) -> str:
    """A typed-out \\n or \\t, unless its letter opens a word in a path or a list of names."""
    text, start, end = match.string, *match.span()
    if "a" <= text[end : end + 1] <= "z" and match[0] in ("\\n", "\\t"):
        listed = _PATH_OR_LIST.search(text, max(0, start - 30), start)
        after_name = text[start - 1 : start].isascii()
        if listed or (after_name and match[0] == "\\t") or _N_NAME.match(text, end - 1):
            return match[0]
    return "\t" if match[0][-1] == "t" else "\n"


def _cell_border(match: re.Match[str]) -> str:
    start = match.start()
    return " " if _BEFORE_ALIGNING_TAB.search(match.string, max(0, start - 8), start) else "\n\n"


_RULES: list[tuple[str, Replacement]] = [
    (rf"</?(?:{_BLOCK_TAGS}){_ATTRIBUTES}", "\n\n"),
    (rf"</?(?:{_INLINE_TAGS}){_ATTRIBUTES}", ""),
    (r"(?-i:(?:\\{1,2}r)?\\{1,2}n|\\{1,2}t)", _escaped_break),
    (r"\r\n?|[\v\f\x85\u2028\u2029]|(?-i:_x000D_)", "\n"),
    (r"\A\['|', ?'|'\]\s{0,8}\Z", "\n"),  # a list printed by a scraper
    (r"[\xa0\u3000]|\\xa0|(?-i:\\r(?![a-z]))", " "),
    (r"(?<=\S) *\t[ \t]*+(?=\S)", _cell_border),
    (r"\t", " "),
    (r"[\x00-\x09\x0b-\x1f\x7f-\x9f\xad\u200b-\u200f\u2060\ufe0f\ufeff\ufffc\ud800-\udfff]", ""),
    (r"(?m)^ {0,8}(?:#{1,6} ?|>+ |[-=*_]{3,}$)|\*\*|__(?![a-z])|(?<![a-z])__|`", ""),
    (r"!?\[(?=[^\[\]\n]{0,100}\]\(http)|\]\(http[^)\s]{0,300}\)", ""),
    (r" {2,}", " "),
]
_COMPILED = [(re.compile(pattern, re.IGNORECASE), new) for pattern, new in _RULES]


def unescape(traced: Traced) -> Traced:
    """JSON's and HTML's ways to spell a character, which may spell tags too."""
    traced = traced.replace(_CODE_POINT, lambda match: chr(int(match[1], 16)))
    return traced.replace(_ENTITY, lambda match: html.unescape(html.unescape(match[0])))


def strip_markup(traced: Traced) -> Traced:
    if "\t" in traced.text:  # A spreadsheet puts quotes around a copied cell of several lines.
        cells = _QUOTED_CELL.finditer(traced.text)
        traced = traced.edit((at, at + 1, "") for c in cells for at in (c.start(), c.end() - 1))
    for pattern, new in _COMPILED:
        traced = traced.replace(pattern, new)
    return traced
