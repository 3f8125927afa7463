"""The keyword tagger: a CRF over the encoder marks key phrases, and a second head gives the kind."""

import torch
from torch import Tensor, nn

from jdsum.model.config import ModelConfig
from jdsum.model.encoder import Encoder
from jdsum.text.labels import BEGIN, GAP, INSIDE, KINDS, OUTSIDE, TAGS
from jdsum.text.vocab import Vocabulary

_NEVER = -1e4
_FORBIDDEN = [(OUTSIDE, INSIDE), (OUTSIDE, GAP), (GAP, OUTSIDE), (GAP, BEGIN)]


class Tagger(nn.Module):
    forbidden: Tensor

    def __init__(self, config: ModelConfig, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.config, self.vocabulary = config, vocabulary
        self.encoder = Encoder(config, vocabulary)
        self.transitions = nn.Linear(config.encoder_width, len(TAGS) ** 2)
        self.kinds = nn.Linear(2 * config.encoder_width, len(KINDS))
        forbidden = torch.zeros(len(TAGS), len(TAGS))
        for before, after in _FORBIDDEN:
            forbidden[before, after] = _NEVER
        self.register_buffer("forbidden", forbidden, persistent=False)

    def forward(self, features: Tensor, context: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """Scores [B, S + 1, tag before, tag] and kind logits [B, 3].

        Past an item's last word the only tag is OUTSIDE, so paths need no mask.
        """
        states, summary = self.encoder(features, context)
        padding = features[..., 0] == 0
        strongest = states.masked_fill(padding[..., None], _NEVER).amax(1)
        scores = self.transitions(states).unflatten(-1, (len(TAGS), len(TAGS)))
        closed = torch.full_like(self.forbidden, _NEVER)
        closed[:, OUTSIDE] = 0
        scores = torch.where(padding[..., None, None], closed, scores)
        scores = torch.cat([scores, closed.expand(len(scores), 1, -1, -1)], 1) + self.forbidden
        return scores, self.kinds(torch.cat([summary, strongest], -1))


def completions(scores: Tensor) -> list[Tensor]:
    """For each position, the log mass [B, tag before] of all ways to tag the rest."""
    masses = [scores.new_zeros(len(scores), len(TAGS))]
    for step in reversed(scores.unbind(1)):
        masses.append((step + masses[-1][:, None]).logsumexp(-1))
    return masses[::-1]


def negative_log_likelihood(scores: Tensor, tags: Tensor) -> Tensor:
    """tags [B, S], padded with OUTSIDE -> [B]."""
    path = nn.functional.pad(tags, (1, 1), value=OUTSIDE)
    moves = path[:, :-1] * len(TAGS) + path[:, 1:]
    chosen = scores.flatten(-2).gather(-1, moves[..., None]).sum((1, 2))
    return completions(scores)[0][:, OUTSIDE] - chosen
