"""The bidirectional LSTM that reads an item, in the tagger and in the seq2seq."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor, nn

from jdsum.model.config import ModelConfig
from jdsum.model.device import HAS_BFLOAT16
from jdsum.text.vocab import PARTS_OF_SPEECH, SHAPES, UNKNOWN, Vocabulary

_TAG_WIDTH = 16
_CONTEXT_BOTTLENECK = 256
_HIDDEN_FEATURES = (0.15, 0.04, 0.04)  # how often training hides a word, or one of its characters


def padded(rows: Sequence[ArrayLike], device: torch.device) -> Tensor:
    """Rows of whole numbers, filled up with zeros."""
    arrays = [np.asarray(row) for row in rows]
    table = np.zeros((len(arrays), max(map(len, arrays)), *arrays[0].shape[1:]), np.int64)
    for number, array in enumerate(arrays):
        table[number, : len(array)] = array
    return torch.from_numpy(table).to(device)


def mirror_of(lengths: Tensor, size: int) -> Tensor:
    """The permutation of [size, B] places that reverses each row within its own length."""
    places = torch.arange(size, device=lengths.device)[:, None]
    rows = torch.arange(len(lengths), device=lengths.device)
    mirrored = torch.where(places < lengths, lengths - 1 - places, places)
    return (mirrored * len(rows) + rows).flatten()


class BothWays(nn.Module):
    """A bidirectional layer that reads each item mirrored within its own length.

    Padding then always comes last, which spares packing: on a CPU that takes a far slower kernel.
    """

    def __init__(self, input_width: int, width: int) -> None:
        super().__init__()
        self.onward, self.backward = nn.LSTM(input_width, width), nn.LSTM(input_width, width)

    def forward(self, inputs: Tensor, mirror: Tensor) -> Tensor:
        """inputs [S, B, input width]; `mirror` permutes their S * B places."""

        def mirrored(states: Tensor) -> Tensor:
            return states.flatten(0, 1).index_select(0, mirror).view(states.shape)

        backward = mirrored(self._run(self.backward, mirrored(inputs)))
        return torch.cat([self._run(self.onward, inputs), backward], -1)

    def _run(self, lstm: nn.LSTM, inputs: Tensor) -> Tensor:
        if not (self.training and inputs.is_cpu and HAS_BFLOAT16):
            return lstm.forward(inputs)[0]
        # A kernel is compiled for each shape, so shapes are rounded up to keep them few.
        length, rows, _ = inputs.shape
        inputs = nn.functional.pad(inputs, (0, 0, 0, -rows % 4, 0, -length % 4))
        with torch.autocast("cpu", torch.bfloat16):
            states = lstm.forward(inputs.bfloat16())[0]
        return states[:length, :rows].float()


class Encoder(nn.Module):
    def __init__(self, config: ModelConfig, vocabulary: Vocabulary, extra_width: int = 0) -> None:
        super().__init__()
        self.words = nn.Embedding(len(vocabulary.words) + 2, config.word_width)
        self.characters = nn.Embedding(len(vocabulary.characters) + 2, config.character_width)
        self.parts_of_speech = nn.Embedding(len(PARTS_OF_SPEECH) + 1, _TAG_WIDTH)
        self.shapes = nn.Embedding(SHAPES, _TAG_WIDTH)
        width = config.word_width + 2 * config.character_width + 2 * _TAG_WIDTH + extra_width
        if config.context_width:  # An item teacher of format 1, which only opens.
            self.context = nn.Linear(config.context_width, _CONTEXT_BOTTLENECK)
            width += _CONTEXT_BOTTLENECK
        self.dropout = nn.Dropout(config.dropout)
        self.input_width = width
        widths = [width] + [config.encoder_width] * (config.encoder_layers - 1)
        self.layers = nn.ModuleList(BothWays(w, config.encoder_width // 2) for w in widths)

    @property
    def tables(self) -> list[nn.Embedding]:
        """The one that each feature is looked up in."""
        return [self.words, self.characters, self.characters, self.parts_of_speech, self.shapes]

    def forward(
        self, features: Tensor, extra: Tensor | None = None, added: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """features [B, S, 5] -> states [B, S, width] and the summary vector [B, width].

        `extra` [B, S, extra width] is read beside each word's own embeddings, and `added`
        [B, S, input width] on top of them.
        """
        lengths = (features[..., 0] > 0).sum(1)
        if self.training:
            chances = torch.tensor([*_HIDDEN_FEATURES, 0, 0], device=features.device)
            hidden = torch.rand(features.shape, device=features.device) < chances
            features = features.masked_fill(hidden, UNKNOWN)
        word, first, last, part, shape = features.transpose(0, 1).unbind(-1)
        columns = word, first, last, part, shape % SHAPES
        parts = [table(column) for table, column in zip(self.tables, columns, strict=True)]
        if extra is not None:
            parts.append(extra.transpose(0, 1))
        states = torch.cat(parts, -1)
        if added is not None:
            states = states + added.transpose(0, 1)
        items, mirror = (
            torch.arange(len(lengths), device=word.device),
            mirror_of(lengths, len(word)),
        )
        for layer in self.layers:
            states = layer(self.dropout(states), mirror)
        half = states.shape[-1] // 2
        summary = torch.cat([states[lengths - 1, items, :half], states[0, :, half:]], -1)
        return self.dropout(states.transpose(0, 1).contiguous()), summary
