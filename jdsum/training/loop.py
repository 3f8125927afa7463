"""The optimisation loop: seeded, resumable, and with a running average of the weights."""

import random
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, groupby, islice
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from tqdm import tqdm

from jdsum.files import replacing

RESUME_VERSION = "1"
_SAVE_EVERY_SECONDS = 60


@dataclass(frozen=True)
class Schedule:
    steps: int = 2000
    batch_size: int = 48
    learning_rate: float = 3e-3
    seed: int = 0

    def __post_init__(self) -> None:
        if min(self.steps, self.batch_size) < 1 or not 0 < self.learning_rate < 1:
            raise ValueError("Steps and batch size must be 1 or more, the learning rate in (0, 1).")

    def rate(self, step: int) -> float:
        warm_up = (step + 1) / min(100, max(1, self.steps // 10))
        return self.learning_rate * min(warm_up, 1.0, 0.05 + 1.6 * (1 - step / self.steps))


def _batches(lengths: Sequence[int], schedule: Schedule) -> Iterator[list[int]]:
    """Endless epochs. A batch holds items of one length where there are enough of them."""
    size = schedule.batch_size
    for epoch in count():
        rng = random.Random(f"{schedule.seed}/{epoch}")
        order = sorted(rng.sample(range(len(lengths)), len(lengths)), key=lengths.__getitem__)
        batches, rest = [], []
        for _, group in groupby(order, key=lengths.__getitem__):
            alike = list(group)
            whole = len(alike) - len(alike) % size
            batches += [alike[first : first + size] for first in range(0, whole, size)]
            rest += alike[whole:]
        batches += [rest[first : first + size] for first in range(0, len(rest), size)]
        yield from rng.sample(batches, len(batches))


def stamp_of(path: Path) -> dict[str, str]:
    try:
        with safe_open(path, "pt") as file:
            return file.metadata() or {}
    except SafetensorError as error:
        raise ValueError(f"{path} is damaged. Delete it to start again.") from error


class Run:
    """One model's training. Its state is saved to `path`, under the `identity` of its inputs.

    `paces` gives each part of the model its own share of the learning rate.
    """

    def __init__(
        self,
        model: nn.Module,
        schedule: Schedule,
        path: Path,
        identity: str,
        paces: Mapping[nn.Module, float] | None = None,
    ) -> None:
        self.model, self.schedule, self.path = model, schedule, path
        self.stamp = {"format_version": RESUME_VERSION, "identity": identity}
        groups = [
            {
                "params": [weight for weight in part.parameters() if weight.requires_grad],
                "pace": pace,
            }
            for part, pace in (paces or {model: 1.0}).items()
        ]
        self.optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
        self.weights = [w for group in self.optimizer.param_groups for w in group["params"]]
        self.average = [weight.detach().clone() for weight in self.weights]
        self.step = 0
        if path.exists():
            self._resume()

    def _save(self) -> None:
        tensors = {"step": torch.tensor(self.step)}
        for index, weight in enumerate(self.weights):
            state = {"weight": weight, "average": self.average[index]}
            for name, value in (state | self.optimizer.state[weight]).items():
                tensors[f"{index}.{name}"] = value.detach().cpu().contiguous()
        with replacing(self.path) as partial:
            save_file(tensors, partial, self.stamp)

    def _resume(self) -> None:
        if stamp_of(self.path) != self.stamp:
            raise ValueError(
                f"{self.path} is an unfinished run with other data or settings. "
                "Repeat its command to finish it, or delete that file."
            )
        tensors = load_file(self.path, str(self.weights[0].device))
        self.step = int(tensors["step"])
        for index, weight in enumerate(self.weights):
            if f"{index}.weight" not in tensors:  # The bundled start has since gained hints.
                continue
            weight.data.copy_(tensors[f"{index}.weight"])
            self.average[index].copy_(tensors[f"{index}.average"])
            self.optimizer.state[weight] = {
                name: tensors[f"{index}.{name}"].clone()
                for name in ("step", "exp_avg", "exp_avg_sq")
                if f"{index}.{name}" in tensors  # A weight that never had a gradient has none.
            }

    def advance(
        self, loss_of: Callable[[list[int]], Tensor], lengths: Sequence[int], until: int
    ) -> None:
        batches = islice(_batches(lengths, self.schedule), self.step, until)
        saved_at = time.monotonic()
        self.model.train()
        with tqdm(batches, initial=self.step, total=until, unit="step", mininterval=1) as progress:
            for batch in progress:
                # Seeding each step makes a resumed run equal to an unbroken one.
                torch.manual_seed(self.schedule.seed * 1_000_003 + self.step)
                loss = loss_of(batch)
                self._update(loss)
                progress.set_postfix(loss=f"{loss.item():.2f}", refresh=False)
                if time.monotonic() - saved_at > _SAVE_EVERY_SECONDS or self.step == until:
                    self._save()
                    saved_at = time.monotonic()
        self.model.eval()

    def _update(self, loss: Tensor) -> None:
        self.optimizer.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(self.weights, 5.0)
        for group in self.optimizer.param_groups:
            group["lr"] = self.schedule.rate(self.step) * group["pace"]
        self.optimizer.step()
        self.step += 1
        # The average reaches back over about a tenth of the steps so far.
        for average, weight in zip(self.average, self.weights, strict=True):
            average.lerp_(weight.detach(), 10 / (self.step + 9))

    def take_average(self) -> None:
        for average, weight in zip(self.average, self.weights, strict=True):
            weight.data.copy_(average)
