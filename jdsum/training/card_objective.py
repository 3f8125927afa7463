"""The card tagger's loss on a batch of postings."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, softplus

from jdsum.model.card_tagger import CardTagger, ItemInput, Verdicts
from jdsum.model.crf import NEVER, Positions, negative_log_likelihood
from jdsum.model.encoder import padded
from jdsum.model.tagging import Context, standing_of
from jdsum.text.labels import tags_of
from jdsum.text.words import Word, cut_characters
from jdsum.training.card_examples import UNLABELLED, PostingExample

_BUNDLE = 8  # Short postings are bundled up to about so many items, which evens out the steps.
_CHUNK = 24  # items of like length that are read together
_FLAG_WEIGHTS = (1.0, 0.5, 1.5, 2.0, 1.0)
_ALONE = 0.25  # the weight of judging each item again without its posting
_NO_POSTING = 3.0  # Texts that are no posting are rare in the data.


class _Item(NamedTuple):
    input: ItemInput
    units: Sequence[Word]  # kept only for the teacher
    entities: list[Positions]
    tags: np.ndarray
    notes: np.ndarray
    phrases_only: bool


class _Posting(NamedTuple):
    items: list[_Item]
    nodes: np.ndarray
    standing: np.ndarray
    waivers: tuple[int, ...]


def _binary(logits: Tensor, labels: Tensor) -> Tensor:
    losses = binary_cross_entropy_with_logits(logits, labels.clamp(min=0).float(), reduction="none")
    return losses * (labels != UNLABELLED)


def _verdict_loss(verdicts: Verdicts, labels: Tensor) -> Tensor:
    choices = zip(verdicts[1:4], labels[:, 1:4].T.long(), (1.5, 1.0, 1.5), strict=True)
    posting = _binary(verdicts.posting[:, 0], labels[:, 0]) * (
        1 + _NO_POSTING * (labels[:, 0] == 0)
    )
    flags = _binary(verdicts.flags, labels[:, 4:]) * posting.new_tensor(_FLAG_WEIGHTS)
    losses = [
        weight * cross_entropy(logits, wanted, reduction="sum", label_smoothing=0.01)
        for logits, wanted, weight in choices
    ]
    return sum(losses, posting.sum() + flags.sum())


class CardObjective:
    def __init__(
        self, model: CardTagger, examples: Iterator[PostingExample], context: Context | None = None
    ) -> None:
        self.model, self.context = model, context
        postings = [self._arrays(example) for example in examples if example.items]
        random.Random(0).shuffle(postings)
        self.bundles: list[list[_Posting]] = [[]]
        for posting in postings:
            if sum(len(other.items) for other in self.bundles[-1]) >= _BUNDLE:
                self.bundles.append([])
            self.bundles[-1].append(posting)
        self.lengths = [0] * len(self.bundles)

    def _arrays(self, example: PostingExample) -> _Posting:
        units = [cut_characters(item.words) for item in example.items]
        items = [
            _Item(
                self.model.input_of(item.words, item.section),
                own if self.context else (),
                item.entities,
                np.array(tags_of(item.entities, len(own)), np.int8),
                item.notes,
                item.phrases_only,
            )
            for item, own in zip(example.items, units, strict=True)
        ]
        nodes = np.array([node for item in example.items for node in item.nodes], np.float32)
        standing = np.array(standing_of(units, [item.entities for item in items]), np.float32)
        return _Posting(items, nodes, standing, example.waivers)

    def _read(
        self, items: Sequence[_Item], context: list[Tensor]
    ) -> tuple[Tensor, list[Tensor], list[Tensor]]:
        """The loss of the tags and notes; and each item's nodes and strongest notes."""
        model, device = self.model, self.model.device
        reading = model.read([item.input for item in items], context)
        scores = model.scores(reading, torch.tensor([i.phrases_only for i in items], device=device))
        tags = negative_log_likelihood(scores, padded([item.tags for item in items], device))
        notes = reading.notes.masked_fill(reading.padding[..., None], NEVER)
        loss = tags.sum() + _binary(notes, padded([item.notes for item in items], device)).sum()
        return loss, model.nodes_of(reading, [i.entities for i in items]), list(notes.amax(1))

    def __call__(self, batch: list[int]) -> Tensor:
        postings = [posting for index in batch for posting in self.bundles[index]]
        items = [item for posting in postings for item in posting.items]
        order = sorted(range(len(items)), key=lambda at: len(items[at].tags))
        losses, nodes, strongest = [], dict[int, Tensor](), dict[int, Tensor]()
        context = self.context([item.units for item in items]) if self.context else []
        for chunk in np.array_split(order, -(-len(items) // _CHUNK)):
            of_bert = [context[at] for at in chunk if context]
            loss, of_chunk, notes = self._read([items[at] for at in chunk], of_bert)
            losses.append(loss)
            nodes.update(zip(chunk.tolist(), of_chunk, strict=True))
            strongest.update(zip(chunk.tolist(), notes, strict=True))
        start = 0
        for posting in postings:
            own = range(start, start := start + len(posting.items))
            for column in posting.waivers:
                best = torch.stack([strongest[at][column] for at in own]).max()
                losses.append(softplus(-best))
        in_order = [nodes[at] for at in range(len(items))]
        device, vectors = self.model.device, torch.cat(in_order)
        labels = torch.from_numpy(np.concatenate([p.nodes for p in postings])).to(device)
        standing = torch.from_numpy(np.concatenate([p.standing for p in postings])).to(device)
        together = self.model.relate(vectors, standing, [len(p.nodes) for p in postings])
        alone = self.model.relate(vectors, 0 * standing, list(map(len, in_order)))
        losses += _verdict_loss(together, labels), _ALONE * _verdict_loss(alone, labels)
        return torch.stack(losses).sum() / len(items)
