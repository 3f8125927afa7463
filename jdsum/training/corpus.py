"""Labelled items on disk, and the choice of unlabelled ones to label."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from jdsum.files import read_records
from jdsum.text.fold import fold
from jdsum.text.items import split_items
from jdsum.text.labels import KINDS
from jdsum.text.words import Span, Word

# Most postings are for programmers; they get this many turns for every other trade's one.
TECH_TURNS = 3
_TELLING_LENGTH, _MOST_SHARED = 12, 0.25


@dataclass(frozen=True)
class LabelledItem:
    text: str
    kind: str
    spans: tuple[tuple[Span, ...], ...]  # for each phrase, the character ranges that it keeps

    @property
    def phrases(self) -> list[str]:
        return ["".join(self.text[start:end] for start, end in phrase) for phrase in self.spans]

    def record(self) -> dict[str, Any]:
        return {"text": self.text, "kind": self.kind, "phrases": self.phrases}

    def word_positions(self, words: Sequence[Word]) -> list[list[int]]:
        """The phrases rounded to whole words: a word joins the first that holds half of it."""
        phrases, first = [], 0
        for ranges in self.spans:
            kept = {at for start, end in ranges for at in range(start, end)}
            phrase = [
                position
                for position, word in enumerate(words[first:], first)
                if 2 * len(kept.intersection(range(word.start, word.end))) >= len(word.key)
            ]
            if phrase:
                phrases.append(phrase)
                first = phrase[-1] + 1
        return phrases

    def without_punctuation(self) -> "LabelledItem":
        kept = [at for at, char in enumerate(self.text) if char.isalnum() or char in " +#"]
        moved = {old: new for new, old in enumerate(kept)}
        spans = (
            tuple(
                (moved[at], moved[at] + 1) for s, e in phrase for at in range(s, e) if at in moved
            )
            for phrase in self.spans
        )
        return LabelledItem("".join(self.text[at] for at in kept), self.kind, tuple(spans))


class Posting(NamedTuple):
    text: str
    occupation: str
    items: list[LabelledItem]
    top: list[str]  # its main phrases


def locate(text: str, phrases: Sequence[str]) -> tuple[tuple[Span, ...], ...]:
    """Each phrase's earliest end in the text, then its tightest start."""
    folded, spans, done = fold(text), [], 0
    for phrase in phrases:
        characters = fold(phrase).replace(" ", "")
        end = done
        for char in characters:
            end = folded.find(char, end) + 1
            if not end:
                raise ValueError(f"the phrase {phrase} is not made of the item's words, in order")
        places = [end]
        for char in reversed(characters):
            places.append(folded.rfind(char, done, places[-1]))
        spans.append(tuple((at, at + 1) for at in reversed(places[1:])))
        done = end
    return tuple(spans)


def parse_item(record: dict[str, Any], where: str) -> LabelledItem:
    text, kind, phrases = record.get("text"), record.get("kind"), record.get("phrases")
    if not isinstance(text, str) or not text.strip():
        raise ValueError(f'{where} has no "text".')
    if str(kind).lower() not in KINDS:
        raise ValueError(f'{where}: "kind" must be one of {", ".join(KINDS)}.')
    if not isinstance(phrases, list) or not all(isinstance(phrase, str) for phrase in phrases):
        raise ValueError(f'{where}: "phrases" must be a list of strings.')
    try:
        given = tuple(tuple((s, e) for s, e in phrase) for phrase in record.get("spans", ()))
        item = LabelledItem(text, str(kind).lower(), given)
        # Phrases are what people edit, so spans count only while they still spell them.
        return (
            item
            if item.phrases == phrases
            else LabelledItem(text, item.kind, locate(text, phrases))
        )
    except (TypeError, ValueError) as error:
        raise ValueError(f"{where}: {error}.") from None


def parse_items(record: dict[str, Any], where: str) -> list[LabelledItem]:
    items = record.get("items", [record])
    if not items or not isinstance(items, list) or not all(isinstance(i, dict) for i in items):
        raise ValueError(f'{where}: "items" must be a list of one or more objects.')
    return [parse_item(item, where) for item in items]


def read_postings(path: Path) -> list[Posting]:
    """A file with a posting and its `items` on each line; a lone item counts as a posting."""
    postings = []
    for where, record in read_records(path):
        parsed = parse_items(record, where)
        text, top = record.get("text", ""), record.get("top") or []
        if top and not (text and isinstance(top, list) and all(isinstance(p, str) for p in top)):
            raise ValueError(f'{where}: "top" must be a list of strings, beside the raw "text".')
        postings.append(Posting(text, record.get("occupation", ""), parsed, top))
    return postings


def read_items(paths: Iterable[Path]) -> list[LabelledItem]:
    return [item for path in paths for posting in read_postings(path) for item in posting.items]


def _fingerprint(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))


def read_raw(path: Path) -> list[dict[str, Any]]:
    """Postings that are yet to be labelled."""
    records = list(read_records(path))
    for where, record in records:
        if not isinstance(record.get("text"), str):
            raise ValueError(f'{where} has no "text".')
        if not isinstance(record.get("role") or "", str):
            raise ValueError(f'{where}: "role" must be a string.')
    return [record for _, record in records]


def by_turns(records: Sequence[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Shuffled postings, the trades taking turns."""
    trades: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
    for record in random.Random(0).sample(records, len(records)):
        trades[str(record.get("occupation"))].append(record)
    turns = [trade for trade in trades for _ in range(TECH_TURNS if trade == "tech" else 1)]
    while any(trades.values()):
        yield from (trades[trade].pop() for trade in turns if trades[trade])


def unseen(records: Sequence[dict[str, Any]], labelled: Iterable[str]) -> list[dict[str, Any]]:
    """The postings of which less than a quarter stands among the `labelled` items."""
    held = {mark for text in labelled if len(mark := _fingerprint(text)) >= _TELLING_LENGTH}
    starts: defaultdict[str, list[str]] = defaultdict(list)
    for mark in held:
        starts[mark[:_TELLING_LENGTH]].append(mark)

    def shared(text: str) -> int:
        mark = _fingerprint(text)
        found = (starts.get(mark[at : at + _TELLING_LENGTH], ()) for at in range(len(mark)))
        return sum(len(line) for lines in found for line in lines if line in mark)

    return [r for r in records if shared(r["text"]) < _MOST_SHARED * len(r["text"])]


def distinct_items(records: Iterable[dict[str, Any]]) -> list[str]:
    firsts: dict[str, str] = {}
    for record in records:
        for item in split_items(record["text"]):
            firsts.setdefault(_fingerprint(item.text), item.text)
    return list(firsts.values())
