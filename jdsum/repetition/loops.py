"""The loop that an output really runs into."""

from collections.abc import Hashable, Sequence
from itertools import groupby
from typing import NamedTuple


class Loop(NamedTuple):
    start: int
    period: int
    end: int  # just past its last token

    @property
    def rounds(self) -> int:
        return (self.end - self.start) // self.period


def find_loop(tokens: Sequence[Hashable], cut_off: bool = False) -> Loop | None:
    """The longest stretch that goes round a cycle at least twice, with the shortest such cycle.

    In an output that was `cut_off`, a stretch that lasts to the end comes before all others.
    """
    loops = []
    for period in range(1, len(tokens) // 2 + 1):
        start = 0
        for same, run in groupby(a == b for a, b in zip(tokens, tokens[period:], strict=False)):
            length = len(list(run))
            if same and length >= period:
                loops.append(Loop(start, period, start + length + period))
            start += length
    return max(
        loops,
        key=lambda loop: (cut_off and loop.end == len(tokens), loop.end - loop.start),
        default=None,
    )
