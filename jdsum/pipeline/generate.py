"""Stage 3: the seq2seq writes each item's phrases, under every strategy that was asked for."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from jdsum.decoding import DEFAULT_SETTINGS, DEFAULT_STRATEGY, Settings, settings_of
from jdsum.model.family import DEFAULT_MODEL, Family
from jdsum.model.seq2seq import Seq2Seq
from jdsum.pipeline.batching import ItemCache
from jdsum.pipeline.drafts import Draft, Drafts, write_drafts
from jdsum.pipeline.records import GeneratedPosting, Piece, Ranked, Request, TaggedPosting
from jdsum.pipeline.results import Output
from jdsum.pipeline.spelling import spell


def _spelt(drafts: Drafts, piece: Piece, model: Seq2Seq) -> Ranked:
    units, known = model.units(piece.words), dict[tuple[int, ...], Output]()

    def output_of(draft: Draft) -> Output:
        if draft.steps not in known:  # Strategies often agree.
            known[draft.steps] = spell(draft, piece.source, units, model.vocabulary)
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
    words = [piece.words for piece in pieces]
    cache = None if prefix else cache  # A prefix is a user's text, which the cache must not hold.
    drafts = cache.fetch(words, (model, names, settings), decode) if cache else decode(words)
    return [_spelt(own, piece, model) for own, piece in zip(drafts, pieces, strict=True)]


def generate(
    postings: Sequence[TaggedPosting], request: Request, family: Family, cache: ItemCache[Drafts]
) -> list[GeneratedPosting]:
    model, default = family.get(request.model, request.prior), family.get(DEFAULT_MODEL, True)
    wanted = [
        [
            () if kind == "other" else item.pieces
            for item, kind in zip(p.items, p.kinds, strict=True)
        ]
        for p in postings
    ]
    pieces = [piece for posting in wanted for item in posting for piece in item]

    def written(
        model: Seq2Seq, strategies: Sequence[str], settings: Settings, prefix: Sequence[str] = ()
    ) -> list[tuple[tuple[Ranked, ...], ...]]:
        rows = iter(write(model, pieces, strategies, settings, cache, prefix))
        return [tuple(tuple(next(rows) for _ in item) for item in posting) for posting in wanted]

    # The summary is one answer for one JD, so it comes from the defaults whatever is asked.
    usual = all(request.settings[n] == DEFAULT_SETTINGS[n] for n in settings_of([DEFAULT_STRATEGY]))
    if model is default and usual and not request.prefix:
        asked = standard = written(model, [*request.strategies, DEFAULT_STRATEGY], request.settings)
    else:
        asked = written(model, request.strategies, request.settings, request.prefix)
        standard = written(default, [DEFAULT_STRATEGY], DEFAULT_SETTINGS)
    return [
        GeneratedPosting(**vars(posting), asked=own, standard=fixed, prior=model.config.prior)
        for posting, own, fixed in zip(postings, asked, standard, strict=True)
    ]
