"""Text that remembers, through every edit, where each of its characters was typed."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from jdsum.text.words import Span

Edit = tuple[int, int, str]  # a stretch, and what takes its place
Replacement = str | Callable[[re.Match[str]], str]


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

    def edit(self, edits: Iterable[Edit]) -> "Traced":
        """The edits come in order and do not overlap."""
        parts: list[str] = []
        origins: list[Span] = []
        done = 0
        for start, end, text in edits:
            if text != self.text[start:end]:
                parts += self.text[done:start], text
                origins += self.origins[done:start]
                origins += [self.origin(start, end)] * len(text)
                done = end
        if not parts:
            return self
        return Traced("".join(parts) + self.text[done:], origins + self.origins[done:])

    def replace(self, pattern: re.Pattern[str], new: Replacement) -> "Traced":
        return self.edit(
            (*match.span(), new if isinstance(new, str) else new(match))
            for match in pattern.finditer(self.text)
        )
