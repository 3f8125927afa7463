"""An item on its way through the models: its pieces, its kind, and its outputs with their marks."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from jdsum.drafts import Draft, Words
from jdsum.model.seq2seq import Seq2Seq
from jdsum.results import Item, Output
from jdsum.spelling import spell
from jdsum.summary.marks import mark_requirements, mark_waived, mark_wishes_in_duty
from jdsum.summary.sensitive import Findings, find_sensitive, mark_withheld
from jdsum.text.items import SourceItem, split_long
from jdsum.text.labels import KINDS
from jdsum.text.words import cut_words

# Added to the tagger's scores for duty, requirement and other. A heading tips a close call, but
# it cannot hide a line about pay that follows the requirements.
_HEADING_HINTS = {
    "": (0, 0, 0),
    "duty": (0, -2.5, -0.5),
    "requirement": (-3, 0, -0.5),
    "preferred": (-4.5, 0, -1),
    "other": (-1.5, -1.5, 0),
}
# A bare term such as 数据分析 can be a duty or a skill, so there the heading decides.
_TERM_WORDS = 3
_TERM_KINDS = {"duty": "duty", "requirement": "requirement", "preferred": "requirement"}

Drafts = dict[str, list[Draft]]  # by strategy, best first


class Piece(NamedTuple):
    """As much of an item as the models read at once: nearly always all of it."""

    source: SourceItem
    words: Words
    sensitive: Findings


class Entry:
    def __init__(self, source: SourceItem) -> None:
        self.source, self.kind = source, "other"
        self.pieces = [
            Piece(part, cut_words(part.text), find_sensitive(part.text))
            for part in split_long(source)
            if any(map(str.isalnum, part.text))
        ]

    def settle_kind(self, scores: Sequence[Sequence[float]]) -> None:
        """`scores` are the tagger's, for each piece."""
        hints = _HEADING_HINTS[self.source.section]
        kinds = [
            max(zip(map(sum, zip(row, hints, strict=True)), KINDS, strict=True))[1]
            for row in scores
        ]
        self.kind = max(
            (kind for kind in kinds if kind != "other"), key=kinds.count, default="other"
        )
        if self.kind != "other" and len(self.pieces[0].words) <= _TERM_WORDS:
            self.kind = _TERM_KINDS.get(self.source.section, self.kind)

    @property
    def summarised_pieces(self) -> list[Piece]:
        return [] if self.kind == "other" else self.pieces

    def _outputs(self, piece: Piece, drafts: Drafts, model: Seq2Seq) -> dict[str, list[Output]]:
        units, spelt = model.units(piece.words), dict[tuple[int, ...], Output]()

        def output_of(draft: Draft) -> Output:
            if draft.steps not in spelt:  # Strategies often agree.
                output = spelt[draft.steps] = spell(draft, piece.source, units, model.vocabulary)
                mark_withheld(output.phrases, piece.sensitive)
                mark_waived(piece.source.text, output.phrases)
                wished = self.source.section == "preferred"
                if wished or self.kind == "requirement":
                    mark_requirements(piece.source.text, output.phrases, wished)
                else:
                    mark_wishes_in_duty(piece.source.text, output.phrases)
            return replace(spelt[draft.steps], terminated=draft.terminated, score=draft.score)

        return {name: list(map(output_of, ranked)) for name, ranked in drafts.items()}

    def items(
        self, drafts: Sequence[Drafts], strategies: Sequence[str], model: Seq2Seq
    ) -> dict[str, Item]:
        """The item under each strategy, from the drafts of its `summarised_pieces`."""
        pieces = zip(self.summarised_pieces, drafts, strict=True)
        parts = [self._outputs(piece, of_piece, model) for piece, of_piece in pieces]
        notices = tuple(notice for piece in self.pieces for notice in piece.sensitive.notices)
        items = {}
        for name in strategies:
            ranked = (
                parts[0][name]
                if len(parts) == 1
                else [_end_to_end([part[name][0] for part in parts])]
            )
            best = tuple(ranked) if name == "beam" and parts else ()
            items[name] = Item(self.source.text, self.kind, ranked[0], best, notices)
        return items


def _end_to_end(outputs: Sequence[Output]) -> Output:
    return Output(
        tuple(segment for output in outputs for segment in output.segments),
        all(output.terminated for output in outputs),
        sum(output.score for output in outputs),
    )
