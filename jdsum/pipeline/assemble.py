"""Stage 4: the cards and the decoders' outputs become a result for each strategy."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate

from jdsum.cards import Card, Entity, Phrase
from jdsum.cards.jobs import lists_of, with_written_role
from jdsum.decoding import STRATEGIES
from jdsum.pipeline.records import GeneratedPosting, Piece, Ranked, Request, SplitItem
from jdsum.pipeline.results import Headline, Item, Output, Result
from jdsum.text.words import Span
from jdsum.turns import giving_way
from jdsum.wording import UserError


def _overlap(ours: Iterable[Span], theirs: Sequence[Span]) -> int:
    return sum(max(0, min(e, end) - max(s, start)) for s, e in ours for start, end in theirs)


def _marked_phrase(phrase: Phrase, piece: Piece, entities: Sequence[Entity]) -> Phrase:
    """A decoder's phrase takes the marks of the entity that it overlaps most."""
    spans = [word.span for word in phrase.words if word.span]
    reasons = (why for span, why in piece.sensitive.withheld.items() if _overlap(spans, [span]))
    if reason := next(reasons, None):
        return phrase.but(withheld=reason)
    entity = max(entities, key=lambda e: _overlap(phrase.offsets, e.offsets), default=None)
    if entity is None or not _overlap(phrase.offsets, entity.offsets):
        return phrase
    reason = "excluded" if entity.need == "excluded" else None
    return phrase.but(withheld=reason, preferred=entity.preferred, alternatives=entity.alternatives)


def _marked(ranked: Ranked, piece: Piece, entities: Sequence[Entity]) -> Ranked:
    entities = [entity for entity in entities if entity.need != "must" or entity.alternatives]
    if not entities and not piece.sensitive.withheld:
        return ranked

    def mark(output: Output) -> Output:
        phrases = (_marked_phrase(phrase, piece, entities) for phrase in output.segments)
        return replace(output, segments=tuple(phrases))

    return {name: tuple(map(mark, outputs)) for name, outputs in ranked.items()}


def _end_to_end(outputs: Sequence[Output]) -> Output:
    starts = accumulate((len(o.tokens) + bool(o.segments) for o in outputs), initial=0)
    return Output(
        tuple(segment for output in outputs for segment in output.segments),
        all(output.terminated for output in outputs),
        sum(output.score for output in outputs),
        sum(output.forced for output in outputs),
        tuple(start + at for o, start in zip(outputs, starts, strict=False) for at in o.excess),
    )


def _items(
    item: SplitItem,
    kind: str,
    entities: Sequence[Entity],
    written: Sequence[Ranked],
    strategies: Iterable[str],
) -> dict[str, Item]:
    notices = tuple(notice for piece in item.pieces for notice in piece.sensitive.notices)
    withheld = tuple(
        (piece.source.text[start:end], reason)
        for piece in item.pieces
        for (start, end), reason in sorted(piece.sensitive.withheld.items())
    )
    parts = [_marked(ranked, item.pieces[at], entities) for at, ranked in enumerate(written)]
    items = {}
    for name in strategies:
        ranked = parts[0][name] if len(parts) == 1 else (_end_to_end([p[name][0] for p in parts]),)
        best = ranked if parts and STRATEGIES[name].keeps_several else ()
        items[name] = Item(item.source.text, kind, ranked[0], best, notices, withheld)
    return items


def _headline(posting: GeneratedPosting, strategy: str) -> Headline | None:
    if not (posting.headlines and posting.whole):
        return None
    ranked = posting.headlines[strategy]
    best = ranked if STRATEGIES[strategy].keeps_several else ()
    return Headline.of(ranked[0], best, [word.text for word in posting.whole.hinted])


def _cards(posting: GeneratedPosting) -> list[Card]:
    output = posting.usual_headline
    if output and output.terminated and output.phrases:
        return [with_written_role(card, output.segments[0]) for card in posting.cards]
    return list(posting.cards)


def _results(posting: GeneratedPosting, request: Request) -> dict[str, Result]:
    layers = zip(posting.items, posting.kinds, posting.entities, posting.outputs, strict=True)
    rows = [_items(*layer, request.strategies) for layer in giving_way(layers)]
    headlines = {name: _headline(posting, name) for name in request.strategies}
    if request.prefix:
        outputs = [item.output for row in rows for item in row.values() if item.kind != "other"]
        outputs += [headline.output for headline in headlines.values() if headline is not None]
        if outputs and not any(output.forced for output in outputs):
            raise UserError("prefix_unwritable")
    cards = _cards(posting)
    lists = lists_of(cards, [entity for own in posting.entities for entity in own])
    return {
        name: Result(
            [row[name] for row in rows],
            *lists,
            name,
            request.model,
            posting.prior,
            request.settings,
            posting.remarks,
            cards,
            headline,
        )
        for name, headline in headlines.items()
    }


def assemble(postings: Iterable[GeneratedPosting], request: Request) -> list[dict[str, Result]]:
    return [_results(posting, request) for posting in postings]
