"""From the decoder's output vector to log-probabilities: the prior and the two softmaxes."""

import math

import torch
from torch import Tensor, nn

from jdsum.text.vocab import EOS


class SourcePrior(nn.Module):
    """y = (y + s*x + t) / 2, where x marks the source's words."""

    def __init__(self, size: int) -> None:
        super().__init__()
        # s is exp(shared + own), so that it stays positive and rare words profit too.
        self.shared = nn.Parameter(torch.tensor(math.log(8.0)))
        self.own = nn.Parameter(torch.zeros(size))
        self.t = nn.Parameter(torch.zeros(size))

    @property
    def s(self) -> Tensor:
        return (self.shared + self.own).exp()

    def forward(self, in_source: Tensor) -> Tensor:
        """The term s*x + t, which holds for every step of an item."""
        return self.s * in_source + self.t


def log_survival(continue_logits: Tensor, epsilon: float) -> Tensor:
    """What one step adds to the log chance of going on."""
    return math.log1p(-epsilon) + nn.functional.logsigmoid(continue_logits)


def self_terminating_log_probs(logits: Tensor, alive: Tensor) -> Tensor:
    """Welleck et al., EMNLP 2020. `alive` is the sum of `log_survival` up to this step."""
    is_eos = torch.arange(logits.shape[-1], device=logits.device) == EOS
    words = logits.masked_fill(is_eos, -math.inf).log_softmax(-1) + alive[..., None]
    return torch.where(is_eos, (-alive.expm1()).log()[..., None], words)


def guaranteed_last_step(epsilon: float) -> int:
    """From this step on p(EOS) > 1/2 whatever the weights, so greedy decoding has stopped."""
    return math.floor(math.log(2) / -math.log1p(-epsilon)) + 1


def log_eos_floor(weight: Tensor, bias: Tensor, eos: int = EOS) -> float:
    """A lower bound on log p(EOS) for logits weight @ o + bias with every |o_i| <= 1."""
    gaps = (weight - weight[eos]).abs().sum(-1) + bias - bias[eos]
    return -gaps.double().logsumexp(0).item()
