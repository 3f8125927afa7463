"""Rejoin lines that a PDF or an e-mail wrapped in mid-sentence."""

import re

from jdsum.text.headings import FIELD
from jdsum.text.traced import Traced

_NARROWEST, _WIDEST = 28, 140  # a page's width, a Chinese character counting two
_LINE_BREAK = re.compile(r" ?\n ?")
# A text's longest line always looks full, so the words have a say too.
_FIELD_LINE = re.compile(rf"(?:{FIELD}|\w{{0,2}}(?:福利|待遇)):")
_OPENS_ITEM = re.compile(
    rf"负责(?!人)|参与|协助|熟悉|熟练|精通|掌握|了解|具[备有]|有(?![效关限序])|(?:{FIELD}):"
)
_LEFT_OPEN = tuple(",、(和与及或并且的能对具拥持所现")


def _width(line: str) -> int:
    return len(line) + sum(char > "\u2e7f" for char in line)


def _soft_breaks(typed: str, folded: str, starts: set[int], ends: set[int]) -> set[int]:
    breaks = list(_LINE_BREAK.finditer(folded))
    firsts = [0, *(match.end() for match in breaks)]
    lasts = [*(match.start() for match in breaks), len(folded)]
    widths = [_width(typed[first:last]) for first, last in zip(firsts, lasts, strict=True)]
    page = max(widths)
    soft: set[int] = set()
    run: list[int] = []
    numbered = False
    for line, (first, last) in enumerate(zip(firsts, lasts, strict=True)):
        numbered = numbered if run else first in starts
        ending = folded[first:last][-1:]
        finished = ending in tuple(";。!?.:") or last in ends
        goes_on = line < len(breaks) and widths[line + 1] > 0 and firsts[line + 1] not in starts
        if goes_on and ending in ("、", "(") and not finished:
            soft.add(last)
        full = _NARROWEST <= page <= _WIDEST and widths[line] >= 0.8 * page
        if goes_on and ending not in _LEFT_OPEN:
            goes_on = not (
                _FIELD_LINE.match(folded, first) or _OPENS_ITEM.match(folded, firsts[line + 1])
            )
        if goes_on and not finished and (full or last in soft or (numbered and ending == ",")):
            run.append(last)
            continue
        # Lines of like length with neither numbering nor full stops are a plain list.
        if finished or numbered:
            soft.update(run)
        run = []
    return soft


def unwrap(traced: Traced, folded: str, starts: set[int], ends: set[int]) -> Traced:
    """`starts` and `ends` are those of the markers and headings, which no line runs into."""
    soft = _soft_breaks(traced.text, folded, starts, ends)

    def joint(match: re.Match[str]) -> str:
        if match.start() not in soft:
            return match[0]
        neighbours = folded[match.start() - 1] + folded[match.end()]
        return " " if neighbours.isascii() and neighbours.isalpha() else ""

    return traced.replace(_LINE_BREAK, joint)
