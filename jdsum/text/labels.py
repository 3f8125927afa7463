"""What a label can say, and an item's key phrases as one tag for each word."""

from collections.abc import Sequence
from typing import NamedTuple

from jdsum.text.words import Span

KINDS = ("duty", "requirement", "other")
TYPES = (
    "duty", "skill", "tool", "degree", "major", "experience", "certificate", "language", "soft",
    "condition", "job", "pay", "place",
)  # fmt: skip
OFFER_TYPES = ("job", "pay", "place")  # what is on offer, and so no phrase of a duty or a demand
NEEDS = ("must", "wish", "excluded")
# `again`: a job that was named before. `shared`: it holds for every job of the posting.
FLAGS = ("alternative", "extra", "top", "again", "shared")
TRAITS = ("age", "sex", "marital", "looks", "origin")
# Stretches that are no entity: a waiver, or a demand on a personal trait.
WAIVERS = ("no_experience", "no_degree")
NOTES = (*WAIVERS, *TRAITS)
MOST_PHRASES = 5
TAGS = OUTSIDE, BEGIN, INSIDE, GAP = range(4)  # GAP: a word skipped in the middle of a phrase


class Mention(NamedTuple):
    """An entity as a label, or the tagger, places it in an item."""

    spans: tuple[Span, ...]
    type: str
    need: str = "must"
    flags: frozenset[str] = frozenset()
    weight: float = 0.0  # the tagger's probability that it is a main point

    def text_in(self, item: str) -> str:
        return "".join(item[start:end] for start, end in self.spans)

    @property
    def is_phrase(self) -> bool:
        """Whether it belongs in its item's summary."""
        return not (self.type in OFFER_TYPES or self.need == "excluded" or "extra" in self.flags)


class Note(NamedTuple):
    topic: str
    span: Span


def tags_of(phrases: Sequence[Sequence[int]], length: int) -> list[int]:
    tags = [OUTSIDE] * length
    for phrase in phrases:
        for position in range(phrase[0], phrase[-1] + 1):
            tags[position] = INSIDE if position in phrase else GAP
        tags[phrase[0]] = BEGIN
    return tags
