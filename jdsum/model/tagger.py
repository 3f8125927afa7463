"""The item tagger: a CRF over the encoder marks key phrases, and a second head gives the kind."""

import torch
from torch import Tensor, nn

from jdsum.model.config import ModelConfig
from jdsum.model.crf import NEVER, closed_scores
from jdsum.model.encoder import Encoder
from jdsum.text.labels import KINDS, TAGS
from jdsum.text.vocab import Vocabulary


class Tagger(nn.Module):
    def __init__(self, config: ModelConfig, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.config, self.vocabulary = config, vocabulary
        self.encoder = Encoder(config, vocabulary)
        self.transitions = nn.Linear(config.encoder_width, len(TAGS) ** 2)
        self.kinds = nn.Linear(2 * config.encoder_width, len(KINDS))

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor]:
        """The CRF's scores and kind logits [B, 3]."""
        states, summary = self.encoder(features)
        padding = features[..., 0] == 0
        strongest = states.masked_fill(padding[..., None], NEVER).amax(1)
        kinds = self.kinds(torch.cat([summary, strongest], -1))
        return closed_scores(self.transitions(states), padding), kinds
