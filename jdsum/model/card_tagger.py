"""The network behind a card. It reads each item alone, then relates what it found over the posting.

Words are read first and characters second, so an entity can begin where jieba's cut is wrong.
Shapes: B items, U units (Chinese characters, whole names and numbers), N nodes (items and entities).
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from jdsum.model.config import ModelConfig
from jdsum.model.crf import NEVER, Positions, closed_scores
from jdsum.model.encoder import BothWays, Encoder, mirror_of, padded
from jdsum.text.labels import FLAGS, KINDS, NEEDS, NOTES, TAGS, TYPES
from jdsum.text.vocab import UNKNOWN, Vocabulary
from jdsum.text.words import Word

SECTIONS = ("", "duty", "requirement", "preferred", "other")
STANDING = 5  # numbers that say how an entity stands in its posting
_WIDTH, _UNIT_INPUT = 192, 128
_HIDDEN_CHARACTERS, _HIDDEN_PAIRS = 0.05, 0.15


class ItemInput(NamedTuple):
    words: np.ndarray  # [words, 5]
    units: np.ndarray  # [U, 5]
    section: int


class Reading(NamedTuple):
    """What each item says by itself."""

    states: Tensor  # [B, U, width]
    padding: Tensor  # [B, U]
    items: Tensor  # [B, width]
    notes: Tensor  # [B, U, NOTES], logits


class Verdicts(NamedTuple):
    """Logits for each node. The first two concern items, the others entities."""

    posting: Tensor
    kinds: Tensor
    types: Tensor
    needs: Tensor
    flags: Tensor


_VERDICT_SIZES = [1, len(KINDS), len(TYPES), len(NEEDS), len(FLAGS)]


class CardTagger(nn.Module):
    def __init__(self, config: ModelConfig, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.config, self.vocabulary = config, vocabulary
        self.encoder = Encoder(replace(config, context_width=0), vocabulary)
        self.of_word = nn.Linear(config.encoder_width, _UNIT_INPUT + _WIDTH)
        self.of_unit = nn.Linear(config.character_width + 2 * config.word_width, _UNIT_INPUT)
        self.places = nn.Embedding(4, _UNIT_INPUT)
        self.sections = nn.Embedding(len(SECTIONS), _UNIT_INPUT + _WIDTH)
        self.units = BothWays(_UNIT_INPUT, _WIDTH // 2)
        self.moves = nn.Linear(_WIDTH, len(TAGS) ** 2)
        # Items labelled with phrases alone leave out pay, place and the like; this absorbs that.
        self.phrase_moves = nn.Linear(_WIDTH, len(TAGS) ** 2)
        self.notes = nn.Linear(_WIDTH, len(NOTES))
        self.item = nn.Linear(config.encoder_width + _WIDTH, _WIDTH)
        self.entity = nn.Linear(3 * _WIDTH, _WIDTH)
        self.standing = nn.Linear(STANDING, _WIDTH, bias=False)
        self.nodes = BothWays(_WIDTH, _WIDTH // 2)
        self.mix = nn.Linear(3 * _WIDTH, _WIDTH)
        self.verdicts = nn.Linear(2 * _WIDTH, sum(_VERDICT_SIZES))
        self.dropout = nn.Dropout(config.dropout * 0.6)
        if config.context_width:
            self.context = nn.Linear(config.context_width, _UNIT_INPUT + _WIDTH)
            nn.init.zeros_(self.context.weight)
        for weight in (self.sections.weight, self.phrase_moves.weight, self.phrase_moves.bias):
            nn.init.zeros_(weight)
        nn.init.normal_(self.places.weight, std=0.4)
        nn.init.constant_(self.notes.bias, -6.0)

    @property
    def device(self) -> torch.device:
        return self.places.weight.device

    def input_of(self, words: Sequence[Word], section: str) -> ItemInput:
        return ItemInput(
            np.array(self.vocabulary.features(words), np.int32),
            np.array(self.vocabulary.unit_features(words), np.int32),
            SECTIONS.index(section),
        )

    def read(self, items: Sequence[ItemInput], context: list[Tensor] | None = None) -> Reading:
        """`context`, for each item [U, context_width], is BERT's reading, which only the teacher has."""
        words, summary = self.encoder(padded([item.words for item in items], self.device))
        owners, characters, places, *pairs = padded([i.units for i in items], self.device).unbind(
            -1
        )
        padding = characters == 0
        if self.training:
            hidden = torch.rand(3, *characters.shape, device=self.device)
            characters = characters.masked_fill(hidden[0] < _HIDDEN_CHARACTERS, UNKNOWN)
            pairs = list(torch.stack(pairs) * (hidden[1:] >= _HIDDEN_PAIRS))
        sections = torch.tensor([item.section for item in items], device=self.device)
        of_words = (self.of_word(words) + self.sections(sections)[:, None]).flatten(0, 1)
        owners = owners + words.shape[1] * torch.arange(len(items), device=self.device)[:, None]
        known = nn.functional.embedding(owners, of_words)
        if context:
            known = known + self.context(self.dropout(pad_sequence(context, batch_first=True)))
        inputs, skipped = known.split([_UNIT_INPUT, _WIDTH], -1)
        own = torch.cat([self.encoder.characters(characters), *map(self.encoder.words, pairs)], -1)
        inputs = self.dropout(inputs + self.of_unit(own) + self.places(places)).transpose(0, 1)
        states = self.units(inputs.contiguous(), mirror_of((~padding).sum(1), len(inputs)))
        states = self.dropout(2 * states.transpose(0, 1) + skipped.tanh())
        strongest = states.masked_fill(padding[..., None], NEVER).amax(1)
        whole = self.item(torch.cat([summary, strongest], -1)).tanh()
        return Reading(states, padding, whole, self.notes(states))

    def scores(self, reading: Reading, phrases_only: Tensor | None = None) -> Tensor:
        """The CRF's scores. `phrases_only` [B] says whose labels hold phrases and no entities."""
        moves = self.moves(reading.states)
        if phrases_only is not None:
            moves = moves + self.phrase_moves(reading.states) * phrases_only[:, None, None]
        return closed_scores(moves, reading.padding)

    def nodes_of(self, reading: Reading, entities: Sequence[Sequence[Positions]]) -> list[Tensor]:
        """For each item [1 + its entities, width]: the item's own vector, then theirs."""
        count, size, _ = reading.states.shape
        bags = [[row * size + at for at in e] for row, own in enumerate(entities) for e in own]
        vectors = reading.items
        if bags:
            states = reading.states.flatten(0, 1)
            places = torch.tensor([at for bag in bags for at in bag], device=self.device)
            edges = torch.tensor([0, *accumulate(map(len, bags))], device=self.device)
            means = nn.functional.embedding_bag(places, states, edges[:-1])
            ends = [states.index_select(0, places[at]) for at in (edges[:-1], edges[1:] - 1)]
            vectors = torch.cat([vectors, self.entity(torch.cat([means, *ends], 1)).tanh()])
        later = iter(range(count, len(vectors)))
        order = [
            at for row, own in enumerate(entities) for at in (row, *(next(later) for _ in own))
        ]
        vectors = vectors.index_select(0, torch.tensor(order, device=self.device))
        return list(vectors.split([1 + len(own) for own in entities]))

    def relate(self, nodes: Tensor, standing: Tensor, sizes: list[int]) -> Verdicts:
        """nodes [N, width] in reading order; `sizes` says how many each posting has."""
        nodes = self.dropout(nodes + self.standing(standing))
        lengths = torch.tensor(sizes, device=self.device)
        table = pad_sequence(list(nodes.split(sizes)))
        real = torch.arange(len(table), device=self.device) < lengths[:, None]
        around = self.nodes(table, mirror_of(lengths, len(table))).transpose(0, 1)[real]
        total = table.sum(0, dtype=torch.float64).float()  # the same in any order
        theme = (total / lengths[:, None]).repeat_interleave(lengths, 0)
        mixed = self.mix(torch.cat([nodes, 2 * around, 2 * nodes * theme], 1)).relu()
        logits = self.verdicts(torch.cat([nodes, self.dropout(mixed)], 1))
        return Verdicts(*logits.split(_VERDICT_SIZES, 1))
