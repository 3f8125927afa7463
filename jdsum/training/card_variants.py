"""Labelled postings said another way, so that the tagger learns the frame and not its filling."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from jdsum.text.labels import Mention, Note
from jdsum.text.words import Span
from jdsum.training.card_corpus import CardItem, LabelledCard

_SWAPPED = {
    "job": 0.6, "place": 0.7, "pay": 0.6, "certificate": 0.4, "tool": 0.3, "major": 0.3,
    "language": 0.3, "duty": 0.2, "skill": 0.2, "condition": 0.2, "experience": 0.15,
}  # fmt: skip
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
