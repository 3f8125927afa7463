"""Labelled postings said another way, so that the tagger learns the frame and not its filling."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from jdsum.text.labels import OFFER_TYPES, WAIVERS, Mention, Note
from jdsum.text.words import Span
from jdsum.training.card_corpus import CardItem, LabelledCard

_SWAPPED = {
    "job": 0.6, "place": 0.7, "pay": 0.6, "certificate": 0.4, "tool": 0.3, "major": 0.3,
    "language": 0.3, "duty": 0.2, "skill": 0.2, "condition": 0.2, "experience": 0.15,
}  # fmt: skip
_OF_ONE_ADVERT = (*OFFER_TYPES, "degree", "experience")
_SHORT = 200  # characters; short adverts are the scarce ones


def _edited(item: CardItem, edits: dict[Span, str]) -> CardItem:
    """An edit replaces a whole span, or a stretch outside every span."""

    def moved(span: Span) -> Span:
        start, end = (
            at + sum(len(new) - (e - s) for (s, e), new in edits.items() if e <= at) for at in span
        )
        return start, end

    text = item.text
    for (start, end), new in sorted(edits.items(), reverse=True):
        text = text[:start] + new + text[end:]
    mentions = tuple(m._replace(spans=tuple(map(moved, m.spans))) for m in item.mentions)
    return CardItem(text, item.kind, mentions, tuple(Note(t, moved(s)) for t, s in item.notes))


def _pauses(item: CardItem, marks: str) -> Iterator[Span]:
    spans = [*(span for m in item.mentions for span in m.spans), *(n.span for n in item.notes)]
    for at, char in enumerate(item.text[1:-1], 1):
        between_names = (item.text[at - 1] + item.text[at + 1]).isascii()
        if char in marks and not between_names and not any(s <= at < e for s, e in spans):
            yield at, at + 1


def _part(item: CardItem, start: int, end: int, to: int = 0) -> CardItem:
    """A stretch of the item, with its labels as they would stand if it began at `to`."""

    def moved(span: Span) -> Span:
        return span[0] - start + to, span[1] - start + to

    mentions = (m for m in item.mentions if start <= m.spans[0][0] and m.spans[-1][1] <= end)
    return CardItem(
        item.text[start:end],
        item.kind,
        tuple(m._replace(spans=tuple(map(moved, m.spans))) for m in mentions),
        tuple(Note(topic, moved(span)) for topic, span in item.notes if start <= span[0] < end),
    )


def _asides(item: CardItem) -> Iterator[CardItem]:
    """An advert's later clauses that would mean the same in another: perks, contacts, exclusions."""
    pauses = [start for start, _ in _pauses(item, "，")]
    for start, end in pairwise([*pauses, len(item.text)]):
        clause = _part(item, start + 1, end)
        unlabelled = len(clause.text) - sum(e - s for m in clause.mentions for s, e in m.spans)
        if (
            unlabelled >= 2
            and not any(
                m.type in _OF_ONE_ADVERT or "alternative" in m.flags for m in clause.mentions
            )
            and not any(topic in WAIVERS for topic, _ in clause.notes)
        ):
            yield clause


def _followed(item: CardItem, pause: str, aside: CardItem) -> CardItem:
    added = _part(aside, 0, len(aside.text), len(item.text) + len(pause))
    kind = aside.kind if item.kind == "other" and aside.mentions else item.kind
    text = item.text + pause + aside.text
    return CardItem(text, kind, item.mentions + added.mentions, item.notes + added.notes)


def _as_list(card: LabelledCard) -> LabelledCard:
    """Bare terms, a line each, where only the heading tells a duty from a demand."""
    items, text = [], ""
    for kind, heading in (("duty", "岗位职责："), ("requirement", "任职要求：")):
        terms = [
            CardItem(term, kind, (m._replace(spans=((0, len(term)),), flags=m.flags & {"top"}),))
            for term, m in card.mentions
            if m.is_phrase and m.need == "must" and (m.type == "duty") == (kind == "duty")
        ]
        items += terms
        text += "".join(f"{line}\n" for line in (heading, *(item.text for item in terms)))
    return replace(card, text=text, items=tuple(items), degree=None, years=None)


class Varier:
    def __init__(self, cards: Sequence[LabelledCard], seed: int) -> None:
        self._rng = random.Random(seed)
        pools: defaultdict[tuple[str, bool], set[str]] = defaultdict(set)
        for card in cards:
            pools["job", False].update([card.role] if card.role else [])
            for text, mention in card.mentions:
                if len(mention.spans) == 1:
                    pools[mention.type, mention.need == "excluded"].add(text)
        self._pools = {key: sorted(texts) for key, texts in pools.items() if texts}
        lines = (card.items[0] for card in cards if card.jobs == 1 == len(card.items))
        self._asides = [aside for line in lines for aside in _asides(line)]

    def _swaps(self, item: CardItem) -> dict[Span, str]:
        return {
            m.spans[0]: self._rng.choice(self._pools[m.type, m.need == "excluded"])
            for m in item.mentions
            if len(m.spans) == 1 and self._rng.random() < _SWAPPED.get(m.type, 0)
        }

    def _title(self, role: str) -> CardItem:
        facts = [
            (kind, self._rng.choice(self._pools[kind, False]))
            for kind in self._rng.sample(["pay", "place"], self._rng.randrange(3))
            if (kind, False) in self._pools
        ]
        text = self._rng.choice(["", "", "", "", "招聘", "职位：", "岗位名称：", "诚聘"])
        mentions, gap = [], self._rng.choice([" ", " ", "｜", "，"])
        for kind, value in [("job", role), *facts]:
            mentions.append(Mention(((len(text), len(text) + len(value)),), kind))
            text += value + gap
        return CardItem(text[:-1], "other", tuple(mentions))

    def __call__(self, card: LabelledCard) -> LabelledCard:
        rng, items = self._rng, list(card.items)
        if card.jobs == 1 and len(card.text) >= _SHORT and rng.random() < 0.03:
            return _as_list(card)
        named = sum(mention.type == "job" for _, mention in card.mentions)
        if len(card.text) < _SHORT and named <= card.jobs and rng.random() < 0.6:
            items = [_edited(item, self._swaps(item)) for item in items]
        if named and card.jobs == 1 == len(items) and self._asides and rng.random() < 0.5:
            for aside in rng.choices(self._asides, k=rng.randint(1, 2)):
                items = [_followed(items[0], rng.choice("，， "), aside)]
        if rng.random() < 0.2:
            old, new = rng.choice([("，,", " "), (" ", "，"), ("，,、：", ""), ("，,、 ", "")])
            items = [_edited(item, dict.fromkeys(_pauses(item, old), new)) for item in items]
        title = []
        if card.role and card.jobs == 1 and not named and rng.random() < 0.15:
            title = [self._title(card.role)]
        if items == list(card.items):
            text = card.text
        else:
            run_on = len(card.text) < _SHORT and rng.random() < 0.2
            text = (" " if run_on else "\n").join(item.text for item in items)
        text = "".join(item.text + "\n" for item in title) + text
        return replace(card, text=text, items=(*title, *items))
