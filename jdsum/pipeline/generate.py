"""Stage 3: the seq2seq writes the headline and each item's phrases, under every strategy asked."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from jdsum.cards.jobs import wants_role
from jdsum.decoding import DEFAULT_SETTINGS, DEFAULT_STRATEGY, Settings, settings_of
from jdsum.model.family import Family
from jdsum.model.seq2seq import Seq2Seq
from jdsum.pipeline.batching import ItemCache
from jdsum.pipeline.drafts import Draft, Drafts, write_drafts
from jdsum.pipeline.records import (
    DEFAULT_REQUEST,
    GeneratedPosting,
    Piece,
    Ranked,
    Request,
    TaggedPosting,
)
from jdsum.pipeline.results import Output
from jdsum.pipeline.spelling import spell
from jdsum.turns import giving_way


def _spelt(drafts: Drafts, piece: Piece, model: Seq2Seq) -> Ranked:
    known: dict[tuple[int, ...], Output] = {}

    def output_of(draft: Draft) -> Output:
        if draft.steps not in known:  # Strategies often agree.
            known[draft.steps] = spell(draft, piece, model)
        return replace(known[draft.steps], terminated=draft.terminated, score=draft.score)

    return {name: tuple(map(output_of, ranked)) for name, ranked in drafts.items()}


def write(
    model: Seq2Seq,
    pieces: Sequence[Piece],
    strategies: Sequence[str],
    settings: Settings,
    cache: ItemCache[Drafts] | None = None,
    prefix: Sequence[str] = (),
) -> list[Ranked]:
    """Decode any word sequences with a network, and spell the outputs as they were typed."""
    names = tuple(sorted(set(strategies)))
    decode = partial(write_drafts, model, strategies=names, settings=settings, prefix=prefix)
    words = [piece.read_by(model) for piece in pieces]
    cache = None if prefix else cache  # A prefix is a user's text, which the cache must not hold.
    drafts = cache.fetch(words, (model, names, settings), decode) if cache else decode(words)
    return [
        _spelt(own, piece, model) for own, piece in giving_way(zip(drafts, pieces, strict=True))
    ]


def _outputs(
    postings: Sequence[TaggedPosting], request: Request, model: Seq2Seq, cache: ItemCache[Drafts]
) -> list[tuple[tuple[Ranked, ...], ...]]:
    wanted = [
        [
            item.pieces if request.items and kind != "other" else ()
            for item, kind in zip(p.items, p.kinds, strict=True)
        ]
        for p in postings
    ]
    pieces = [piece for posting in wanted for item in posting for piece in item]
    rows = iter(write(model, pieces, request.strategies, request.settings, cache, request.prefix))
    return [tuple(tuple(next(rows) for _ in item) for item in posting) for posting in wanted]


def _headlines(
    wholes: Sequence[Piece | None], request: Request, family: Family, cache: ItemCache[Drafts]
) -> list[Ranked | None]:
    pieces = [piece for piece in wholes if piece]
    if not (pieces and (model := family.headline(request.model, request.prior))):
        return [None] * len(wholes)
    rows = iter(write(model, pieces, request.strategies, request.settings, cache, request.prefix))
    return [next(rows) if piece else None for piece in wholes]


def _includes_default(request: Request) -> bool:
    usual = all(request.settings[n] == DEFAULT_SETTINGS[n] for n in settings_of([DEFAULT_STRATEGY]))
    same_model = (request.model, request.prior) == (DEFAULT_REQUEST.model, DEFAULT_REQUEST.prior)
    return usual and same_model and DEFAULT_STRATEGY in request.strategies and not request.prefix


def generate(
    postings: Sequence[TaggedPosting], request: Request, family: Family, cache: ItemCache[Drafts]
) -> list[GeneratedPosting]:
    model = family.get(request.model, request.prior)
    outputs = _outputs(postings, request, model, cache)
    headlines = usual = _headlines([p.whole for p in postings], request, family, cache)
    # A card is one answer for one JD, so its role comes from the defaults whatever is asked.
    if not _includes_default(request):
        wholes = [p.whole if any(map(wants_role, p.cards)) else None for p in postings]
        usual = _headlines(wholes, DEFAULT_REQUEST, family, cache)
    return [
        GeneratedPosting(
            **vars(posting),
            outputs=of_items,
            headlines=asked,
            usual_headline=fixed[DEFAULT_STRATEGY][0] if fixed else None,
            prior=model.config.prior,
        )
        for posting, of_items, asked, fixed in zip(postings, outputs, headlines, usual, strict=True)
    ]
