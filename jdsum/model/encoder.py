"""The bidirectional LSTM that reads an item, in the tagger and in the seq2seq."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from jdsum.model.config import ModelConfig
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


class Encoder(nn.Module):
    def __init__(self, config: ModelConfig, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.words = nn.Embedding(len(vocabulary.words) + 2, config.word_width)
        self.characters = nn.Embedding(len(vocabulary.characters) + 2, config.character_width)
        self.parts_of_speech = nn.Embedding(len(PARTS_OF_SPEECH) + 1, _TAG_WIDTH)
        self.shapes = nn.Embedding(SHAPES, _TAG_WIDTH)
        width = config.word_width + 2 * config.character_width + 2 * _TAG_WIDTH
        if config.context_width:
            self.context = nn.Linear(config.context_width, _CONTEXT_BOTTLENECK)
            width += _CONTEXT_BOTTLENECK
        self.dropout = nn.Dropout(config.dropout)
        self.lstm = nn.LSTM(
            width,
            config.encoder_width // 2,
            config.encoder_layers,
            dropout=config.dropout if config.encoder_layers > 1 else 0,
            bidirectional=True,
            batch_first=True,
        )

    def forward(self, features: Tensor, context: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """features [B, S, 5] -> states [B, S, width] and the summary vector [B, width]."""
        lengths = (features[..., 0] > 0).sum(1).cpu()
        if self.training:
            chances = torch.tensor([*_HIDDEN_FEATURES, 0, 0], device=features.device)
            hidden = torch.rand(features.shape, device=features.device) < chances
            features = features.masked_fill(hidden, UNKNOWN)
        word, first, last, part, shape = features.unbind(-1)
        parts = [
            self.words(word),
            self.characters(first),
            self.characters(last),
            self.parts_of_speech(part),
            self.shapes(shape),
        ]
        if context is not None:
            parts.append(self.context(self.dropout(context)))
        inputs = self.dropout(torch.cat(parts, -1))
        if lengths.min() == features.shape[1]:  # Unpacked input takes a faster kernel.
            states, (final, _) = self.lstm(inputs)
        else:
            packed, (final, _) = self.lstm(pack_padded_sequence(inputs, lengths, True, False))
            states = pad_packed_sequence(packed, batch_first=True)[0]
        return self.dropout(states), torch.cat([final[-2], final[-1]], -1)
