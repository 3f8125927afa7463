"""Labels laid on the items that jdsum itself cuts, since those are what the tagger will be given."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from jdsum.cards.sensitive import find_sensitive
from jdsum.model.crf import Positions
from jdsum.text.items import split_items
from jdsum.text.labels import FLAGS, KINDS, NEEDS, NOTES, OFFER_TYPES, TYPES, Mention
from jdsum.text.words import Span, Word, cut_characters, cut_words
from jdsum.training.card_corpus import CardItem, LabelledCard
from jdsum.training.card_variants import Varier
from jdsum.training.corpus import LabelledItem

UNLABELLED = -100  # what torch's cross-entropy ignores
_VARIED = 0.15  # of the postings that are met for the first time
_NO_FLAGS = [UNLABELLED] * len(FLAGS)


class ItemExample(NamedTuple):
    words: Sequence[Word]
    section: str
    entities: list[Positions]
    nodes: list[list[float]]  # the item, then each entity: posting, kind, type, need, the flags
    notes: np.ndarray  # [units, NOTES]
    phrases_only: bool = False


class PostingExample(NamedTuple):
    items: list[ItemExample]
    waivers: tuple[int, ...] = ()  # notes that stand somewhere in it, but nobody said where


def _positions(units: Sequence[Word], kept: set[int]) -> Positions:
    return tuple(
        at
        for at, unit in enumerate(units)
        if 2 * len(kept.intersection(range(unit.start, unit.end))) >= len(unit.key)
    )


def _characters(spans: Sequence[Span]) -> set[int]:
    return {at for start, end in spans for at in range(start, end)}


def _no_notes(units: Sequence[Word], value: int) -> np.ndarray:
    return np.full((len(units), len(NOTES)), value, np.int8)


def phrase_example(item: LabelledItem) -> PostingExample:
    units = cut_characters(words := cut_words(item.text))
    entities = list(map(tuple, item.word_positions(units)))
    nodes: list[list[float]] = [
        [UNLABELLED, KINDS.index(item.kind), UNLABELLED, UNLABELLED, *_NO_FLAGS]
    ]
    nodes += [[UNLABELLED] * len(nodes[0])] * len(entities)
    notes = _no_notes(units, UNLABELLED)
    return PostingExample([ItemExample(words, "", entities, nodes, notes, phrases_only=True)])


def _owners(card: LabelledCard) -> dict[int, tuple[int, int]]:
    """For places in the raw text, the labelled item there and the place within it."""
    visible = [at for at, char in enumerate(card.text) if not char.isspace()]
    squeezed, done = "".join(card.text[at] for at in visible), 0
    owners: dict[int, tuple[int, int]] = {}
    for number, item in enumerate(card.items):
        own = [at for at, char in enumerate(item.text) if not char.isspace()]
        if (start := squeezed.find("".join(item.text[at] for at in own), done)) >= 0:
            done = start + len(own)
            owners.update(zip(visible[start:done], ((number, at) for at in own), strict=True))
    return owners


def _flags(card: LabelledCard) -> dict[tuple[int, Mention], list[float]]:
    """Where `again` and `shared` are not labelled, the number of jobs often settles them."""
    jobs, seen, flags = sum(m.type == "job" for _, m in card.mentions), 0, {}
    for number, item in enumerate(card.items):
        for mention in item.mentions:
            values = {flag: float(flag in mention.flags) for flag in FLAGS} | {
                "top": mention.weight
            }
            seen += mention.type == "job"
            if mention.type != "job" or not (card.complete or card.jobs in (1, jobs)):
                values["again"] = UNLABELLED
            elif card.jobs == 1:
                values["again"] = int(seen > 1)
            if card.jobs < 2 or not (card.complete or 0 < seen < jobs):
                values["shared"] = UNLABELLED
            flags[number, mention] = list(values.values())
    return flags


def _kind_of_part(mentions: Sequence[Mention]) -> int:
    """The kind of an item that the labels cut otherwise than jdsum does."""
    kinds = Counter(m.type == "duty" for m in mentions if m.type not in (*OFFER_TYPES, "tool"))
    if kinds:
        return KINDS.index("duty" if kinds[True] >= kinds[False] else "requirement")
    offer = mentions and all(m.type in OFFER_TYPES for m in mentions)
    return KINDS.index("other") if offer else UNLABELLED


def _within(spans: Sequence[Span], number: int, places: dict[tuple[int, int], int]) -> set[int]:
    return {places[number, at] for at in _characters(spans) if (number, at) in places}


def _entities(
    labelled: dict[int, CardItem], units: Sequence[Word], places: dict[tuple[int, int], int]
) -> Iterator[tuple[Positions, int, Mention]]:
    last = -1
    for number, item in labelled.items():
        for mention in item.mentions:
            kept = _positions(units, _within(mention.spans, number, places))
            if positions := tuple(at for at in kept if at > last):
                last = positions[-1]
                yield positions, number, mention


def card_example(card: LabelledCard) -> PostingExample:
    owners, flags, items = _owners(card), _flags(card), []
    waived = {0: card.years == 0, 1: card.degree == "不限"}  # by their place among NOTES
    for source in split_items(card.text):
        origins = enumerate(source.traced.origins)
        places = {owners[start]: at for at, (start, _) in origins if start in owners}
        if 2 * len(places) < len(source.text.replace(" ", "")):
            continue  # The labels passed over it.
        labelled = {number: card.items[number] for number, _ in places}
        units = cut_characters(words := cut_words(source.text))
        found = list(_entities(labelled, units, places))
        first = next(iter(labelled.values()))
        whole = len(labelled) == 1 and (len(places) > 0.7 * len(first.text) or not first.mentions)
        kind = KINDS.index(first.kind) if whole else _kind_of_part([m for _, _, m in found])
        nodes: list[list[float]] = [[card.jobs > 0, kind, UNLABELLED, UNLABELLED, *_NO_FLAGS]]
        nodes += [
            [UNLABELLED, UNLABELLED, TYPES.index(m.type), NEEDS.index(m.need), *flags[number, m]]
            for _, number, m in found
        ]
        notes = _no_notes(units, 0)
        for number, item in labelled.items():
            for topic, span in item.notes:
                marked = _positions(units, _within([span], number, places))
                notes[list(marked), NOTES.index(topic)] = 1
        if not card.complete:
            notes[:, [column for column, said in waived.items() if said or card.jobs != 1]] = (
                UNLABELLED
            )
            for topic, quote in find_sensitive(source.text).notices:
                start = source.text.find(quote)
                marked = _positions(units, _characters([(start, start + len(quote))]))
                notes[list(marked), NOTES.index(topic)] = 1
        items.append(ItemExample(words, source.section, [e for e, _, _ in found], nodes, notes))
    unplaced = [c for c, said in waived.items() if said and card.jobs == 1 and not card.complete]
    return PostingExample(items, tuple(unplaced))


def posting_examples(
    cards: Sequence[LabelledCard], items: Sequence[LabelledItem], seed: int
) -> Iterator[PostingExample]:
    """A posting that is given twice is said another way the second time."""
    rng, vary, seen = random.Random(seed), Varier(cards, seed), set()
    for card in cards:
        yield card_example(vary(card) if card.text in seen or rng.random() < _VARIED else card)
        seen.add(card.text)
    yield from map(phrase_example, items)
