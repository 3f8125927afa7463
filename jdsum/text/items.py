"""Cut a job description into items, as a reader would."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from jdsum.text.cleaning import clean
from jdsum.text.fold import fold
from jdsum.text.headings import FIELD, Heading, Section, find_headings
from jdsum.text.numbering import Marker, find_markers
from jdsum.text.remarks import Remark
from jdsum.text.traced import Traced
from jdsum.text.words import cut_words
from jdsum.text.wrapping import unwrap

MAX_ITEM_CHARACTERS = 120  # the longest items that the models are trained on

# A stop inside a short bracket belongs to the sentence around it.
_STOP = re.compile(
    rf"\([^()\n]{{0,60}}\)|(?P<stop>[\n;。!]|(?<=[\u4e00-\u9fff])\. | (?=(?:{FIELD}):))"
)
_EDGE = " \n,、.:;|?/"


@dataclass(frozen=True)
class SourceItem:
    traced: Traced
    section: Section = ""

    @property
    def text(self) -> str:
        return self.traced.text


def _landmarks(folded: str) -> list[Marker | Heading]:
    markers = find_markers(folded)
    ends = {marker.end + gap for marker in markers for gap in (0, 1)}
    headings = find_headings(folded, {marker.start for marker in markers}, ends)
    return sorted([*markers, *headings], key=lambda landmark: landmark[:2])


def _sections(folded: str, landmarks: list[Marker | Heading]) -> Iterator[tuple[int, int, Section]]:
    """The stretches between landmarks, each with the section that it lies in."""
    section: Section = ""
    outer: Section = ""
    start = number = resumes_at = 0
    after_marker = lone_wish = False
    for landmark in landmarks:
        yield start, landmark.start, section
        empty = not folded[start : landmark.start].strip()
        if isinstance(landmark, Heading):
            # In "8. 加分项：… 9. …" the heading rules one entry of the list only.
            outer, resumes_at = section, number + 1 if number > 1 and empty else 0
            lone_wish = after_marker and empty and landmark.section == "preferred"
            section, number = landmark.section, 0
        else:
            number = landmark.number
            if resumes_at and number:
                section, resumes_at = outer if number == resumes_at else section, 0
            elif lone_wish and not empty:  # the same between bullets
                section = outer
            lone_wish = False
        after_marker = isinstance(landmark, Marker)
        start = max(start, landmark.end)
    yield start, len(folded), section


def _sentences(folded: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    stops = [match.span() for match in _STOP.finditer(folded, start, end) if match["stop"]]
    for stop, resume in [*stops, (end, end)]:
        sentence = folded[start:stop]
        if any(char.isalnum() for char in sentence):
            lead = len(sentence) - len(sentence.lstrip(_EDGE))
            lead -= lead > 0 and sentence.startswith(".net", lead - 1)
            yield start + lead, start + len(sentence.rstrip(_EDGE))
        start = resume


def split_long(item: SourceItem) -> list[SourceItem]:
    """Pieces that the models can read, cut at the strongest pause that there is."""
    pieces, start = [], 0
    while len(item.text) - start > MAX_ITEM_CHARACTERS:
        window = fold(item.text[start : start + MAX_ITEM_CHARACTERS])
        pauses = (max(map(window.rfind, marks)) + 1 for marks in ("。;\n", ",", "、", " "))
        size = next((at for at in pauses if at > MAX_ITEM_CHARACTERS // 3), 0)
        size = size or cut_words(window)[-1].start or MAX_ITEM_CHARACTERS
        pieces.append(item.traced.cut(start, start + size))
        start += size
    pieces.append(item.traced.cut(start, len(item.text)))
    return [SourceItem(piece, item.section) for piece in pieces]


def split_items(text: str) -> list[SourceItem]:
    """The items in order, without numbering, headings and markup."""
    return split_with_remarks(text)[0]


def split_with_remarks(text: str) -> tuple[list[SourceItem], tuple[Remark, ...]]:
    traced, remarks = clean(text)
    folded = fold(traced.text)
    landmarks = _landmarks(folded)
    starts, ends = {mark.start for mark in landmarks}, {mark.end for mark in landmarks}
    unwrapped = unwrap(traced, folded, starts, ends)
    if unwrapped is not traced:
        traced, folded = unwrapped, fold(unwrapped.text)
        landmarks = _landmarks(folded)
    items = [
        piece
        for first, last, section in _sections(folded, landmarks)
        for start, end in _sentences(folded, first, last)
        for piece in split_long(SourceItem(traced.cut(start, end), section))
    ]
    return items, remarks
