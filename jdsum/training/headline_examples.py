"""Postings labelled as cards, as a headline model's sources and targets."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence

from jdsum.cards import Entity, OutputWord
from jdsum.cards.amounts import is_bare_years
from jdsum.cards.outline import MOST_WORDS, outline
from jdsum.text.hints import cut_spans
from jdsum.text.labels import Mention
from jdsum.text.words import cut_words
from jdsum.training.card_corpus import CardItem, LabelledCard
from jdsum.training.objectives import Example

_TITLED, _CROPPED = (
    0.15,
    0.08,
)  # shares that are also shown with a title line, or cut to a few items
_TITLES = (*["{}"] * 6, "高级{}", "资深{}", "初级{}")
_ROOM = 24  # characters for three points; past it, two are written
_WEAK = 0.2  # A point less likely than this is not written third.
_NOISE = 0.5  # on a point's log odds, so that a close call goes either way


def _entity(text: str, mention: Mention, shift: int) -> Entity:
    words = tuple(
        OutputWord(word.text, word.key, (word.start + shift, word.end + shift))
        for word in cut_spans(text, mention.spans)
    )
    quote = mention.text_in(text)
    bare = mention.type == "experience" and is_bare_years(quote)
    labels = {"type": mention.type, "need": mention.need, "weight": mention.weight}
    return Entity(quote, words=words, is_bare_years=bare, **labels)


def _entities(items: Sequence[CardItem]) -> Iterator[list[Entity]]:
    shift = 0
    for item in items:
        telling = (m for m in item.mentions if m.type not in ("soft", "degree", "pay", "place"))
        yield [entity for m in telling if (entity := _entity(item.text, m, shift)).words]
        shift += len(item.text) + 1


def _example(entities: Sequence[Entity], text: str, role: str, rng: random.Random) -> Example:
    words, points = outline(entities)
    if not words:  # With nothing to outline, there is nothing to write.
        return Example(cut_words(text)[:MOST_WORDS], [], "other")

    def odds(point: tuple[Entity, range]) -> float:
        chance = min(max(point[0].weight, 0.01), 0.99)
        return math.log(chance / (1 - chance)) + rng.gauss(0, _NOISE)

    best = sorted(points, key=odds, reverse=True)[:3]
    if len(best) == 3 and (sum(len(e) for e, _ in best) > _ROOM or best[2][0].weight < _WEAK):
        best.pop()
    return Example(words, sorted(list(places) for _, places in best), "duty", cut_words(role))


def _of_card(card: LabelledCard, rng: random.Random) -> Iterator[Example]:
    if card.jobs == 0:
        yield _example([], card.text, "", rng)
    if card.jobs != 1 or not card.role or not card.items:
        return
    by_item = list(_entities(card.items))
    entities = [entity for own in by_item for entity in own]
    yield _example(entities, card.text, card.role, rng)
    unnamed = [entity for entity in entities if entity.type != "job"]
    if len(unnamed) < len(entities):  # Some trades are known only from adverts that name them.
        if len(unnamed) > 1:
            yield _example(unnamed, card.text, card.role, rng)
    elif rng.random() < _TITLED:
        title = rng.choice(_TITLES).format(card.role)
        job = _entity(title, Mention(((0, len(title)),), "job"), -len(title) - 1)
        yield _example([job, *entities], card.text, card.role, rng)
    if rng.random() < _CROPPED:
        first = rng.choice([0, rng.randrange(len(by_item))])
        kept = [entity for own in by_item[first : first + rng.randint(1, 3)] for entity in own]
        yield _example(kept, card.items[first].text, card.role, rng)


def headline_examples(cards: Sequence[LabelledCard], seed: int = 0) -> list[Example]:
    """Only a posting with one job and its `role`, or a text that is no posting, gives any."""
    rng = random.Random(seed)
    return [example for card in cards for example in _of_card(card, rng) if example.words]


def role_spellings(examples: Sequence[Example]) -> dict[str, str]:
    """The commonest way in which each word of the roles is typed, where that is not its key."""
    typed = Counter((word.key, word.text) for example in examples for word in example.role)
    usual = {key: text for (key, text), _ in reversed(typed.most_common())}
    return {key: text for key, text in sorted(usual.items()) if key != text and key.isascii()}
