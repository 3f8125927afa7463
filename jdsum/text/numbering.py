"""Find list markers in folded text. `1.5吨` and `HTML5、` are told from them by their sequence."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_UNIT = r"[年个人天岁名吨万千元米次周月号届%k℃度]|小时|分钟|以上"
_VERB = "负责|参与|协助|完成|熟悉|熟练|精通|掌握|了解|具[有备]|有|能|良好|本科"
_AFTER_BREAK = r"(?:^|(?<=[\s;。:!?】]))"
_SYMBOL = re.compile(
    rf"""\d\u20e3 | (?<=[\u4e00-\u9fff])[a-h][.)](?=\ ?(?:{_VERB}))
      | [①-⒛❶-➓㈠-㈩•●○◆◇■□▪▫★☆▲△►▶➢➤✓✔√※◎・\u20e3\ue000-\uf8ff]+[.、]?
      | {_AFTER_BREAK}(?:
            \(?[一二三四五六七八九十]{{1,2}}[、.)]
          | \(?[a-h][.)、](?=\ ?[\u4e00-\u9fff])
          | \d{{1,2}}(?:\.\d{{1,2}}){{1,2}}(?:、|\.?\ (?!{_UNIT})(?=[\u4e00-\u9fff]))
          | [·✅🔹🔸👉📌⭐])
      | (?:^|(?<=[;。:】]))\ ?[-*+–—―]{{1,3}}(?!\d+[℃度])
      | (?<=[\u4e00-\u9fff;。]\ )[-*](?=\ ?[\u4e00-\u9fff]{{2}}[^\n]{{4}})
    """,
    re.VERBOSE | re.MULTILINE,
)
_NUMBER = re.compile(
    rf"""(?P<open>[(\[【])?(?<!\d)(?P<number>\d{{1,2}})
         (?P<close>\ ?[)\]】][.、]?|\ ?[、.]|[,:](?!\d)|/(?=\ )|\ (?!{_UNIT}|[-~\d至到])|(?={_VERB}))""",
    re.VERBOSE,
)
_NUMERALS = "一二三四五六七八九十"
_NUMERAL = re.compile(rf"\(?(?<![周期第初高大、])([{_NUMERALS}])[、)]")
_RUN_ON_DOT = re.compile(r"(?<=[^·\n]{4})·(?=[^·\n]{4})")
_OPENER = re.compile(f" ?(?:{_VERB})")


class Marker(NamedTuple):
    start: int
    end: int
    number: int = 0  # 0 for a bullet


def _is_numbering(match: re.Match[str], previous: int, upcoming: int) -> bool:
    """`previous` is the last accepted number of this style, `upcoming` the next candidate."""
    text, number, close = match.string, int(match["number"]), match["close"].strip()
    before = text[max(0, match.start() - 2) : match.start()]
    starts_line = before.rstrip(" ")[-1:] in ("", "\n")
    after_break = starts_line or before[-1] in " ;。:!?】/" or before in ("要求", "资格", "职责")
    follows = previous > 0 and number == previous + 1
    leads = upcoming == number + 1
    if close in (".", "、") and text[match.end() : match.end() + 1].isdigit():
        if after_break:
            return follows or (leads and number == 1) or (starts_line and close == "、")
        return follows and leads
    opens = bool(_OPENER.match(text, match.end()))
    if close in ("", ",", ":", "/"):
        in_sequence = follows or (leads and number == 1)
        if not close and text[match.end() : match.end() + 1].isascii():  # 10 kV, 5 G
            starts_line = starts_line and (follows or leads)
        return starts_line or (in_sequence and (after_break or (opens and not before.isascii())))
    if starts_line or before.rstrip(" ")[-1] in ";。:!?】":
        return True
    if before[-1].isascii() and before[-1].isalnum():
        return follows and upcoming != number and (leads or opens)
    if follows and upcoming != number:
        return True
    return (leads and (number == 1 or after_break)) or (opens and not match["open"])


def _run_on_numerals(folded: str, marker_ends: set[int]) -> Iterator[Marker]:
    """`二、` with no break before it, where it follows a `一、` that had one."""
    previous = 0
    for match in _NUMERAL.finditer(folded):
        number = _NUMERALS.index(match[1]) + 1
        if match.end() in marker_ends:
            previous = number
        elif previous and number == previous + 1:
            previous = number
            yield Marker(*match.span())


def find_markers(folded: str) -> list[Marker]:
    markers = [Marker(*match.span()) for match in _SYMBOL.finditer(folded)]
    markers += _run_on_numerals(folded, {marker.end for marker in markers})
    if folded.count("·") > 2:  # One alone may stand inside a name.
        markers += (Marker(*match.span()) for match in _RUN_ON_DOT.finditer(folded))
    candidates = list(_NUMBER.finditer(folded))
    # Bracketed numbers often form a list inside a list, so they keep their own count.
    for bracketed in (False, True):
        style = [m for m in candidates if bool(re.search(r"[)\]】]", m["close"])) == bracketed]
        previous = 0
        for index, match in enumerate(style):
            upcoming = _next_number(style, index)
            if _is_numbering(match, previous, upcoming):
                previous = int(match["number"])
                start = match.start() if bracketed else match.start("number")
                markers.append(Marker(start, match.end(), previous))
    return sorted(markers)


def _next_number(candidates: list[re.Match[str]], index: int) -> int:
    """The next candidate that repeats or continues this one, past a few such as `CSS3、`."""
    number = int(candidates[index]["number"])
    for later in candidates[index + 1 : index + 4]:
        glued = (
            later.string[later.start() - 1].isascii() and later.string[later.start() - 1].isalpha()
        )
        decimal = later.string[later.end() : later.end() + 1].isdigit()
        value = int(later["number"])
        if value == number + 1 or (value == number and not glued and not decimal):
            return value
        if value == 1 and not glued and not decimal:
            break
    return 0
