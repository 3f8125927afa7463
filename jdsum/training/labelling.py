"""Label postings with a card tagger, or items with either kind of tagger."""

from collections.abc import Iterator, Sequence
from functools import partial

import torch

from jdsum.model.card_tagger import CardTagger
from jdsum.model.crf import likely_phrases
from jdsum.model.encoder import padded
from jdsum.model.tagger import Tagger
from jdsum.model.tagging import Context, read_lines, spans_of
from jdsum.pipeline.batching import batches_by_length
from jdsum.pipeline.records import SplitPosting, TaggedPosting
from jdsum.pipeline.split import split_listed, split_posting
from jdsum.pipeline.tag import tag
from jdsum.text.labels import KINDS, MOST_PHRASES, Mention
from jdsum.text.words import cut_words
from jdsum.training.card_corpus import CardItem, LabelledCard
from jdsum.training.corpus import LabelledItem

_POSTINGS_AT_ONCE, _ITEMS_AT_ONCE = 400, 4000


def _tagged(
    postings: Sequence[SplitPosting], tagger: CardTagger, context: Context | None
) -> list[TaggedPosting]:
    return tag(postings, tagger, partial(read_lines, tagger, context=context))


def _card_items(posting: TaggedPosting) -> Iterator[CardItem]:
    weights = {entity.weight for card in posting.cards for entity in card.main}

    def with_top(mention: Mention) -> Mention:
        top = {"top"} if mention.weight in weights else set()
        return mention._replace(flags=mention.flags - {"top"} | top)

    pieces = (piece for item in posting.items for piece in item.pieces)
    for piece, tags in zip(pieces, posting.tags, strict=True):
        yield CardItem(
            piece.source.text, tags.kind, tuple(map(with_top, tags.mentions)), tags.notes
        )


def label_postings(
    texts: Sequence[str], tagger: CardTagger, context: Context | None = None
) -> Iterator[LabelledCard]:
    """A role is given only where the text states it."""
    for first in range(0, len(texts), _POSTINGS_AT_ONCE):
        some = texts[first : first + _POSTINGS_AT_ONCE]
        tagged = _tagged(list(map(split_posting, some)), tagger, context)
        for text, posting in zip(some, tagged, strict=True):
            facts = next(((c.role, c.degree, c.years) for c in posting.cards), (None, None, None))
            yield LabelledCard(text, tuple(_card_items(posting)), *facts, len(posting.cards), True)


def tag_items(
    texts: Sequence[str], tagger: CardTagger, context: Context | None = None
) -> Iterator[TaggedPosting]:
    """Each item is read alone. They come back as a few listed postings."""
    for first in range(0, len(texts), _ITEMS_AT_ONCE):
        yield from _tagged([split_listed(texts[first : first + _ITEMS_AT_ONCE])], tagger, context)


def _by_card_tagger(posting: TaggedPosting) -> Iterator[LabelledItem]:
    tags = iter(posting.tags)
    for item, kind in zip(posting.items, posting.kinds, strict=True):
        spans = [
            tuple((start + shift, end + shift) for start, end in mention.spans)
            for piece in item.pieces
            for shift in [piece.source.traced.origins[0][0]]
            for mention in next(tags).mentions
            if mention.is_phrase
        ]
        yield LabelledItem(item.source.text, kind, tuple(spans[:MOST_PHRASES]))


@torch.inference_mode()
def _by_item_tagger(texts: Sequence[str], tagger: Tagger) -> list[LabelledItem]:
    words, labelled = [cut_words(text) for text in texts], {}
    for batch in batches_by_length(words):
        features = [tagger.vocabulary.features(words[index]) for index in batch]
        scores, kinds = tagger(padded(features, tagger.kinds.weight.device))
        found = likely_phrases(scores, list(map(len, features)))
        for index, best, phrases in zip(batch, kinds.argmax(1), found, strict=True):
            spans = tuple(spans_of(words[index], phrase) for phrase in phrases[:MOST_PHRASES])
            kind = KINDS[best]
            labelled[index] = LabelledItem(texts[index], kind, () if kind == "other" else spans)
    return [labelled[index] for index in range(len(texts))]


def label_items(
    texts: Sequence[str], tagger: Tagger | CardTagger, context: Context | None = None
) -> list[LabelledItem]:
    if isinstance(tagger, Tagger):
        return _by_item_tagger(texts, tagger)
    return [item for part in tag_items(texts, tagger, context) for item in _by_card_tagger(part)]
