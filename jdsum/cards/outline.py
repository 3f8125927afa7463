"""What a headline is written from: a job's name, its likeliest main points, then its other entities."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from jdsum.cards.card import Entity
from jdsum.cards.points import in_order, ranked
from jdsum.text.hints import marked
from jdsum.text.words import Word

MOST_WORDS = 64
JOB = 1  # the groups of the marks
_RANKS, _DUTY, _DEMAND = (2, 3, 4, 5, 5), 6, 7
_LONGEST = 12  # words; a longer entity is the tagger's slip


class Outline(NamedTuple):
    words: list[Word]
    points: list[tuple[Entity, range]]  # the likeliest main points, and their places


def _words(entity: Entity, group: int) -> list[Word]:
    return marked((Word(w.text, w.key, *w.span) for w in entity.words if w.span), group)


def outline(entities: Sequence[Entity]) -> Outline:
    entities = [entity for entity in entities if len(entity.words) <= _LONGEST]
    job = next((e for e in entities if (e.type, e.need) == ("job", "must")), None)
    words, points = _words(job, JOB) if job else [], []
    room, kept = MOST_WORDS - len(words), []
    for entity in islice(ranked(entities), MOST_WORDS):
        if len(entity.words) <= room:
            room -= len(entity.words)
            kept.append(entity)
    groups = dict(zip(map(id, kept), _RANKS, strict=False))
    for entity in in_order(kept[: len(groups)], entities):
        points.append((entity, range(len(words), len(words) + len(entity.words))))
        words += _words(entity, groups[id(entity)])
    for entity in in_order(kept[len(groups) :], entities):
        words += _words(entity, _DUTY if entity.type == "duty" else _DEMAND)
    return Outline(words, points)
