"""Stage 2: the tagger gives each item its kind and entities, and so the posting its cards."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from jdsum.cards import Entity
from jdsum.cards.entities import Found, entities_of
from jdsum.cards.jobs import cards_of
from jdsum.cards.outline import MOST_WORDS, outline
from jdsum.cards.sensitive import find_sensitive, with_notes
from jdsum.model.card_tagger import CardTagger
from jdsum.model.tagger import Tagger
from jdsum.model.tagging import LineReading, Passage, Tagged, relate_lines
from jdsum.pipeline.kinds import item_kind, own_kinds
from jdsum.pipeline.records import Piece, SplitItem, SplitPosting, TaggedPosting, Words
from jdsum.text.hints import hinted
from jdsum.text.items import SourceItem
from jdsum.text.labels import OFFER_TYPES, TYPES, WAIVERS, Mention
from jdsum.text.traced import Traced
from jdsum.text.words import Span, Word
from jdsum.turns import giving_way


def _shifted(words: Words, by: int) -> list[Word]:
    return [Word(word.text, word.key, word.start + by, word.end + by) for word in words]


def _within(words: Words, spans: Sequence[Span]) -> list[Word]:
    return [word for start, end in spans for word in words if word.start < end and start < word.end]


def _piece(piece: Piece, tags: Tagged) -> tuple[Piece, Tagged]:
    """The piece with its hints, and its tags less the mentions that no card may hold."""
    text = piece.source.text
    sensitive = with_notes(find_sensitive(text), tags.notes, text)
    private = [span for span, reason in sensitive.withheld.items() if reason != "waived"]
    mentions = [
        mention
        for mention in tags.mentions
        if (tags.kind != "other" or mention.type in OFFER_TYPES)
        and not any(s < end and start < e for s, e in mention.spans for start, end in private)
    ]
    hints = hinted(text, piece.words, mentions)
    return piece._replace(hinted=hints, sensitive=sensitive), tags._replace(
        mentions=tuple(mentions)
    )


def _whole(pieces: Sequence[Piece]) -> SourceItem:
    """The pieces as one text, a line each."""
    traces = [piece.source.traced for piece in pieces]
    origins = [origin for trace in traces for origin in (*trace.origins, trace.origins[-1])]
    return SourceItem(Traced("".join(trace.text + "\n" for trace in traces), origins))


def _tagged(posting: SplitPosting, tags: Sequence[Tagged], kinds: Sequence[str]) -> TaggedPosting:
    items, found, words, kept, start = [], [], list[Word](), list[Tagged](), 0
    for number, (item, kind) in enumerate(zip(posting.items, kinds, strict=True)):
        pieces = []
        for untagged in giving_way(item.pieces):
            piece, own = _piece(untagged, tags[len(kept)])
            kept.append(own)
            waivers = (Mention((span,), topic) for topic, span in own.notes if topic in WAIVERS)
            found += [
                Found(mention, _shifted(_within(piece.hinted, mention.spans), start), number, kind)
                for mention in (*own.mentions, *waivers)
            ]
            pieces.append(piece)
            words += _shifted(piece.hinted, start)
            start += len(piece.source.text) + 1
        items.append(SplitItem(item.source, tuple(pieces)))
    source = _whole([piece for item in items for piece in item.pieces])
    placed = entities_of(found, source)
    is_posting = bool(placed) if posting.listed else sum(own.posting for own in tags) > 0
    cards = cards_of(placed, several=not posting.listed) if is_posting else []
    entities: list[list[Entity]] = [[] for _ in items]
    for entity, number, _ in placed:
        entities[number] += [entity] * (entity.type in TYPES)
    # With nothing to outline, the headline's model reads the opening words, unmarked.
    picked = (outline(cards[0].entities).words if cards else ()) or words[:MOST_WORDS]
    return TaggedPosting(
        **vars(replace(posting, items=tuple(items))),
        kinds=tuple(kinds),
        entities=tuple(map(tuple, entities)),
        tags=tuple(kept),
        cards=tuple(cards),
        whole=Piece(source, tuple(words), tuple(picked), is_whole=True) if words else None,
    )


def _contexts(posting: SplitPosting) -> Iterator[list[Passage]]:
    """The lines that are read together. Listed items may have nothing to do with each other."""
    lines = ([Passage(tuple(p.words), p.source.section) for p in i.pieces] for i in posting.items)
    yield from lines if posting.listed else [[line for own in lines for line in own]]


def tag(
    postings: Sequence[SplitPosting],
    tagger: CardTagger,
    read: Callable[[list[Passage]], list[LineReading]],
    item_tagger: Tagger | None = None,
) -> list[TaggedPosting]:
    """`read` gives the tagger's reading of each line alone, which a caller may have kept."""
    contexts = [lines for posting in postings for lines in _contexts(posting)]
    readings = read([line for own in contexts for line in own])
    rest = (tags for own in relate_lines(tagger, contexts, readings) for tags in own)
    tagged = []
    for posting in postings:
        tags = [list(islice(rest, len(item.pieces))) for item in posting.items]
        if item_tagger:
            kinds = own_kinds(item_tagger, posting.items)
        else:
            kinds = [item_kind([piece.kind for piece in own]) for own in tags]
        tagged.append(_tagged(posting, [piece for own in tags for piece in own], kinds))
    return tagged
