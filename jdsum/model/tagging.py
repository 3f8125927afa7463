"""Run the card tagger over postings: each item's kind, entities and notes."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, islice, pairwise
from typing import NamedTuple

import torch
from torch import Tensor

from jdsum.model.card_tagger import STANDING, CardTagger
from jdsum.model.crf import Positions, likely_phrases
from jdsum.text.labels import FLAGS, KINDS, NEEDS, NOTES, TYPES, Mention, Note
from jdsum.text.words import Span, Word, cut_characters
from jdsum.turns import give_way

_ITEMS_A_BATCH, _POSTINGS_A_BATCH = 64, 32
_USUAL, _MANY = 16, 100  # entities in a posting


class Passage(NamedTuple):
    """An item as the tagger is given it."""

    words: tuple[Word, ...]
    section: str


class LineReading(NamedTuple):
    """What an item says by itself. It holds no text, so it may be kept between calls."""

    entities: list[Positions]  # among the item's units
    notes: tuple[Note, ...]
    nodes: Tensor


class Tagged(NamedTuple):
    kind: str
    mentions: tuple[Mention, ...]
    notes: tuple[Note, ...]
    posting: float  # the log odds that the text around it is a job posting


Context = Callable[[list[Sequence[Word]]], list[Tensor]]


def spans_of(units: Sequence[Word], positions: Sequence[int]) -> tuple[Span, ...]:
    """Neighbouring units make one span, with any white space between them."""
    runs = groupby(enumerate(positions), key=lambda pair: pair[1] - pair[0])
    places = ([at for _, at in run] for _, run in runs)
    return tuple((units[run[0]].start, units[run[-1]].end) for run in places)


def standing_of(
    items: Sequence[Sequence[Word]], entities: Sequence[Sequence[Positions]]
) -> list[tuple[float, ...]]:
    """For each node: how often other items echo its characters, its rivals, and how early it is."""

    def pieces(keys: Sequence[str]) -> set[str]:
        return {*map("".join, pairwise(keys)), *(key for key in keys if len(key) > 1)}

    counts = Counter(piece for units in items for piece in pieces([unit.key for unit in units]))
    rivals = math.log(min(1 + sum(map(len, entities)), _MANY) / _USUAL)
    rows: list[tuple[float, ...]] = []
    before = 0
    for units, own in zip(items, entities, strict=True):
        rows.append((0.0,) * STANDING)
        for place, entity in enumerate(own):
            keys = [units[at].key for at in entity]
            logs = [math.log(counts[piece] or 1) for piece in sorted(pieces(keys))] or [0.0]
            rows.append(
                (sum(logs) / len(logs), max(logs), rivals, 1 / (1 + place), 2 / (2 + before))
            )
        before += bool(own)
    return rows


def _notes(units: Sequence[Word], logits: Tensor) -> Iterator[Note]:
    for column in (logits > 0).any(0).nonzero()[:, 0].tolist():
        values = logits[:, column].tolist()
        # A stretch counts where the tagger is sure of a part of it, and reaches as far as it wavers.
        for inside, run in groupby(range(len(units)), key=lambda at: values[at] > -1.5):
            places = list(run)
            if inside and max(values[at] for at in places) > 0:
                yield Note(NOTES[column], (units[places[0]].start, units[places[-1]].end))


@torch.inference_mode()
def read_lines(
    tagger: CardTagger, lines: Sequence[Passage], context: Context | None = None
) -> list[LineReading]:
    found = {}
    order = iter(sorted(range(len(lines)), key=lambda index: len(lines[index].words)))
    while batch := list(islice(order, _ITEMS_A_BATCH)):
        give_way()
        units: list[Sequence[Word]] = [cut_characters(lines[index].words) for index in batch]
        inputs = [tagger.input_of(*lines[index]) for index in batch]
        reading = tagger.read(inputs, context(units) if context else None)
        entities = likely_phrases(tagger.scores(reading), list(map(len, units)))
        nodes = tagger.nodes_of(reading, entities)
        noted = (reading.notes.amax(2).masked_fill(reading.padding, -1) > 0).any(1).tolist()
        for row, (index, own) in enumerate(zip(batch, units, strict=True)):
            notes = tuple(_notes(own, reading.notes[row, : len(own)])) if noted[row] else ()
            found[index] = LineReading(entities[row], notes, nodes[row].clone())
    return [found[index] for index in range(len(lines))]


@torch.inference_mode()
def _relate(
    tagger: CardTagger, postings: Sequence[Sequence[tuple[Passage, LineReading]]]
) -> Iterator[list[Tagged]]:
    units = [[cut_characters(line.words) for line, _ in posting] for posting in postings]
    standings = [
        standing_of(own, [found.entities for _, found in posting])
        for own, posting in zip(units, postings, strict=True)
    ]
    verdicts = tagger.relate(
        torch.cat([found.nodes for posting in postings for _, found in posting]),
        torch.tensor([e for own in standings for e in own], device=tagger.device).view(
            -1, STANDING
        ),
        list(map(len, standings)),
    )
    odds, flags = (
        verdicts.posting[:, 0].tolist(),
        verdicts.flags.double().sigmoid().float().tolist(),
    )
    kinds, types, needs = (logits.argmax(1).tolist() for logits in verdicts[1:4])
    nodes = iter(range(len(odds)))

    def mention(spans: tuple[Span, ...], node: int) -> Mention:
        chances = dict(zip(FLAGS, flags[node], strict=True))
        raised = frozenset(name for name, chance in chances.items() if chance > 0.5)
        return Mention(spans, TYPES[types[node]], NEEDS[needs[node]], raised, chances["top"])

    for posting, of_posting in zip(postings, units, strict=True):
        tagged = []
        for (_, found), own in zip(posting, of_posting, strict=True):
            node = next(nodes)
            mentions = tuple(mention(spans_of(own, e), next(nodes)) for e in found.entities)
            tagged.append(Tagged(KINDS[kinds[node]], mentions, found.notes, odds[node]))
        yield tagged


def relate_lines(
    tagger: CardTagger, postings: Sequence[Sequence[Passage]], found: Sequence[LineReading]
) -> list[list[Tagged]]:
    """`found` is what `read_lines` gave for all the postings' lines, laid end to end."""
    rest = iter(found)
    paired = [[(line, next(rest)) for line in posting] for posting in postings]
    tagged: list[list[Tagged]] = [[] for _ in postings]
    order = iter(sorted((at for at, own in enumerate(paired) if own), key=lambda a: len(paired[a])))
    while batch := list(islice(order, _POSTINGS_A_BATCH)):
        give_way()
        for index, own in zip(batch, _relate(tagger, [paired[at] for at in batch]), strict=True):
            tagged[index] = own
    return tagged
