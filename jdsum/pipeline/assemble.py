"""Stage 4: rules mark the outputs and select the summary, giving a result for each strategy."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate

from jdsum.cards import Phrase
from jdsum.cards.marks import mark_requirements, mark_waived, mark_wishes_in_duty
from jdsum.cards.select import digest
from jdsum.cards.sensitive import Sensitive, find_sensitive, mark_withheld
from jdsum.decoding import DEFAULT_STRATEGY, STRATEGIES
from jdsum.pipeline.records import GeneratedPosting, Ranked, Request, SplitItem
from jdsum.pipeline.results import Item, Output, Result
from jdsum.text.items import SourceItem
from jdsum.wording import UserError


def _marked(ranked: Ranked, source: SourceItem, kind: str, found: Sensitive) -> Ranked:
    text, wished = source.text, source.section == "preferred"
    known: dict[int, tuple[Phrase, ...]] = {}  # Strategies that agree share their phrases.

    def mark(output: Output) -> Output:
        if (key := id(output.segments)) not in known:
            phrases = mark_waived(text, mark_withheld(output.segments, found))
            if wished or kind == "requirement":
                known[key] = tuple(mark_requirements(text, phrases, wished))
            else:
                known[key] = tuple(mark_wishes_in_duty(text, phrases))
        return replace(output, segments=known[key])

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
    item: SplitItem, kind: str, written: Sequence[Ranked], strategies: Iterable[str]
) -> dict[str, Item]:
    found = [find_sensitive(piece.source.text) for piece in item.pieces]
    notices = tuple(notice for own in found for notice in own.notices)
    parts = [_marked(r, item.pieces[at].source, kind, found[at]) for at, r in enumerate(written)]
    items = {}
    for name in strategies:
        ranked = parts[0][name] if len(parts) == 1 else (_end_to_end([p[name][0] for p in parts]),)
        best = ranked if parts and STRATEGIES[name].keeps_several else ()
        items[name] = Item(item.source.text, kind, ranked[0], best, notices)
    return items


def _results(
    posting: GeneratedPosting, request: Request, rarity: Callable[[str], float]
) -> dict[str, Result]:
    def rows(outputs: Sequence[Sequence[Ranked]], *strategies: str) -> list[dict[str, Item]]:
        layers = zip(posting.items, posting.kinds, outputs, strict=True)
        return [_items(item, kind, written, strategies) for item, kind, written in layers]

    if posting.asked is posting.standard:
        asked = standard = rows(posting.asked, *{*request.strategies, DEFAULT_STRATEGY})
    else:
        asked = rows(posting.asked, *request.strategies)
        standard = rows(posting.standard, DEFAULT_STRATEGY)
    chosen = (row[DEFAULT_STRATEGY] for row in standard)
    lists = digest(((item.kind, item.phrases) for item in chosen), rarity)
    written = [item for row in asked for item in row.values() if item.kind != "other"]
    if request.prefix and written and not any(item.output.forced for item in written):
        raise UserError("prefix_unwritable")
    ran = request.model, posting.prior, request.settings
    return {
        n: Result([row[n] for row in asked], *lists, n, *ran, posting.remarks)
        for n in request.strategies
    }


def assemble(
    postings: Iterable[GeneratedPosting], request: Request, rarity: Callable[[str], float]
) -> list[dict[str, Result]]:
    return [_results(posting, request, rarity) for posting in postings]
