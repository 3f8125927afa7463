"""How far two lists of phrases agree, as counts that add up over items."""

from collections import Counter
from collections.abc import Sequence

Ratio = tuple[float, float]  # numerator, denominator


def _plain(phrases: Sequence[str]) -> list[str]:
    return ["".join(phrase.split()).casefold() for phrase in phrases]


def phrase_f1(output: Sequence[str], reference: Sequence[str]) -> Ratio:
    matches = (Counter(_plain(output)) & Counter(_plain(reference))).total()
    return 2 * matches, len(output) + len(reference)


def rouge_l(output: Sequence[str], reference: Sequence[str]) -> Ratio:
    ours, theirs = "".join(_plain(output)), "".join(_plain(reference))
    row = [0] * (len(theirs) + 1)
    for char in ours:
        above, row = row, [0]
        for at, other in enumerate(theirs):
            row.append(above[at] + 1 if char == other else max(above[at + 1], row[at]))
    return 2 * row[-1], len(ours) + len(theirs)
