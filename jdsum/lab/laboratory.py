"""Runs an arm of an experiment on every training seed, and sums a measure by posting."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from jdsum.decoding import DEFAULT_SETTINGS, Settings
from jdsum.model import checkpoint
from jdsum.model.seq2seq import Seq2Seq
from jdsum.pipeline import Output
from jdsum.pipeline.generate import write
from jdsum.pipeline.records import Piece
from jdsum.training.evaluation.bootstrap import by_posting
from jdsum.training.evaluation.overlap import Ratio
from jdsum.training.objectives import Example

ITEMS, HEADLINES = "items", "headlines"


class Case(NamedTuple):
    posting: int
    piece: Piece  # what the model reads
    reference: Sequence[str]  # the phrases that it should write
    example: Example | None = None  # the reference as a training target


@dataclass(eq=False)
class Trial:
    """One model decoding every case in one way."""

    model: Seq2Seq
    cases: Sequence[Case]
    strategy: str
    settings: Settings
    _known: dict[object, Any] = field(default_factory=dict)

    @cached_property
    def outputs(self) -> list[Output]:
        pieces = [case.piece for case in self.cases]
        rows = write(self.model, pieces, [self.strategy], self.settings)
        return [row[self.strategy][0] for row in rows]

    def once(self, compute: Callable[["Trial"], Sequence[Any]]) -> list[Any]:
        if compute not in self._known:
            self._known[compute] = compute(self)
        return list(self._known[compute])


class Measure(NamedTuple):
    name: str
    style: str  # how its values are printed
    score: Callable[[Trial], Sequence[Ratio]]  # a numerator and a denominator for each case


class Arm(NamedTuple):
    label: str
    model: str
    strategy: str = "greedy"
    settings: Settings = DEFAULT_SETTINGS
    snapshot: int = 1  # the model as it was after this fraction (1 / snapshot) of its training
    among: tuple[Callable[[Trial], Sequence[bool]], bool] | None = None  # a test and its answer

    def but(self, **settings: object) -> "Arm":
        return self._replace(settings=self.settings.but(**settings))


class Laboratory:
    """One task's cases, and a folder of its models for each training seed."""

    def __init__(self, cases: Sequence[Case], folders: Sequence[Path], steps: int) -> None:
        if not cases:
            raise ValueError("The dev data holds nothing to measure on.")
        self.cases, self.folders, self.steps = cases, folders, steps
        self._trials: dict[Arm, list[Trial]] = {}

    def trials(self, arm: Arm) -> list[Trial]:
        arm = arm._replace(label="", among=None)
        if arm not in self._trials:
            step = max(1, self.steps // arm.snapshot)
            name = arm.model if step == self.steps else f"{arm.model}@{step}"
            self._trials[arm] = [
                Trial(
                    checkpoint.load(folder / name, Seq2Seq),
                    self.cases,
                    arm.strategy,
                    arm.settings.but(seed=seed),
                )
                for seed, folder in enumerate(self.folders)
            ]
        return self._trials[arm]

    def measure(self, measure: Measure, arm: Arm) -> np.ndarray:
        """[training seeds, postings, 2]: numerators and denominators."""
        sums = []
        for trial in self.trials(arm):
            ratios = trial.once(measure.score)
            if arm.among:
                test, wanted = arm.among
                answers = zip(ratios, trial.once(test), strict=True)
                ratios = [ratio if answer == wanted else (0, 0) for ratio, answer in answers]
            sums.append(by_posting(ratios, [case.posting for case in self.cases]))
        return np.stack(sums)
