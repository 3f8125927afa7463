"""How far two lists of phrases agree, as counts that add up over items."""

from collections import Counter
from collections.abc import Sequence

Ratio = tuple[float, float]  # numerator, denominator


def plain(phrase: str) -> str:
    return "".join(phrase.split()).casefold()


def phrase_f1(output: Sequence[str], reference: Sequence[str]) -> Ratio:
    matches = (Counter(map(plain, output)) & Counter(map(plain, reference))).total()
    return 2 * matches, len(output) + len(reference)


def rouge_l(output: Sequence[str], reference: Sequence[str]) -> Ratio:
    ours, theirs = "".join(map(plain, output)), "".join(map(plain, reference))
    row = [0] * (len(theirs) + 1)
    for char in ours:
        above, row = row, [0]
        for at, other in enumerate(theirs):
            row.append(above[at] + 1 if char == other else max(above[at + 1], row[at]))
    return 2 * row[-1], len(ours) + len(theirs)


def near_pairs(output: Sequence[str], reference: Sequence[str]) -> int:
    """Phrases are near at a ROUGE-L of 2/3 or more. They pair one to one, the closest first."""
    near = [
        (-shared / max(1, total), ours, theirs)
        for ours, phrase in enumerate(output)
        for theirs, other in enumerate(reference)
        for shared, total in [rouge_l([phrase], [other])]
        if 3 * shared >= 2 * total
    ]
    pairs: dict[int, int] = {}
    for _, ours, theirs in sorted(near):
        if ours not in pairs and theirs not in pairs.values():
            pairs[ours] = theirs
    return len(pairs)


def near_f1(output: Sequence[str], reference: Sequence[str]) -> Ratio:
    return 2 * near_pairs(output, reference), len(output) + len(reference)
