"""An item's kinds, and its key phrases as one tag for each word."""

from collections.abc import Sequence

KINDS = ("duty", "requirement", "other")
MOST_PHRASES = 5
TAGS = OUTSIDE, BEGIN, INSIDE, GAP = range(4)  # GAP: a word skipped in the middle of a phrase


def tags_of(phrases: Sequence[Sequence[int]], length: int) -> list[int]:
    tags = [OUTSIDE] * length
    for phrase in phrases:
        for position in range(phrase[0], phrase[-1] + 1):
            tags[position] = INSIDE if position in phrase else GAP
        tags[phrase[0]] = BEGIN
    return tags


def phrases_of(tags: Sequence[int]) -> list[tuple[int, ...]]:
    phrases: list[tuple[int, ...]] = []
    for position, tag in enumerate(tags):
        if tag == BEGIN:
            phrases.append((position,))
        elif tag == INSIDE:
            phrases[-1] += (position,)
    return phrases
