"""An item's kind: duty, requirement or other."""

from collections.abc import Sequence

import torch

from jdsum.model.encoder import padded
from jdsum.model.tagger import Tagger
from jdsum.pipeline.batching import batches_by_length
from jdsum.pipeline.records import SplitItem, Words
from jdsum.text.labels import KINDS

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


def item_kind(kinds: Sequence[str]) -> str:
    """From the kinds of its pieces."""
    return max((kind for kind in kinds if kind != "other"), key=kinds.count, default="other")


@torch.inference_mode()
def _kind_scores(tagger: Tagger, items: Sequence[Words]) -> list[list[float]]:
    scores: dict[int, list[float]] = {}
    for batch in batches_by_length(items):
        features = [tagger.vocabulary.features(items[index]) for index in batch]
        logits = tagger(padded(features, tagger.kinds.weight.device))[1]
        scores.update(zip(batch, logits.tolist(), strict=True))
    return [scores[index] for index in range(len(items))]


def _kind(item: SplitItem, scores: Sequence[Sequence[float]]) -> str:
    """`scores` are the tagger's, for each piece."""
    hints = _HEADING_HINTS[item.source.section]
    kinds = [
        max(zip(map(sum, zip(row, hints, strict=True)), KINDS, strict=True))[1] for row in scores
    ]
    kind = item_kind(kinds)
    if kind != "other" and len(item.pieces[0].words) <= _TERM_WORDS:
        return _TERM_KINDS.get(item.source.section, kind)
    return kind


def own_kinds(tagger: Tagger, items: Sequence[SplitItem]) -> list[str]:
    """The kinds by an item tagger, for a folder of checkpoints that has no card tagger."""
    scores = iter(_kind_scores(tagger, [piece.words for item in items for piece in item.pieces]))
    return [_kind(item, [next(scores) for _ in item.pieces]) for item in items]
