"""The family of small models that the experiments compare, and what is measured on them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch

from jdsum.decoding.engine import decode
from jdsum.decoding.settings import Settings
from jdsum.lab.inspection import chain_tokens, next_word_rows, under_strategy
from jdsum.model import checkpoint
from jdsum.model.seq2seq import Seq2Seq
from jdsum.model.stepper import Stepper
from jdsum.model.tagger import Tagger
from jdsum.pipeline.drafts import key_of
from jdsum.pipeline.generate import write
from jdsum.pipeline.records import Piece, Words
from jdsum.repetition import markov_r, rep_r, rep_w
from jdsum.text.items import SourceItem
from jdsum.text.traced import Traced
from jdsum.text.vocab import SEPARATOR
from jdsum.text.words import cut_words
from jdsum.training.corpus import LabelledItem, Posting
from jdsum.training.evaluation.answers import METRICS, Answer
from jdsum.training.evaluation.bootstrap import by_posting
from jdsum.training.evaluation.overlap import Ratio
from jdsum.training.loop import Schedule
from jdsum.training.objectives import Seq2SeqObjective
from jdsum.training.train import Recipe, examples_of, train

FAMILY = {
    "baseline-plain": Recipe(size="small", prior=False),
    "baseline-prior": Recipe(size="small"),
    **{
        variant: Recipe(size="small", prior=False, variant=variant)
        for variant in ("self-terminating", "rebalanced", "characters")
    },
}
# Long enough for the self-terminating model's guarantee to cover beam search.
SETTINGS = Settings(max_length=80)


def snapshot_steps(steps: int) -> list[int]:
    return sorted({max(1, steps // share) for share in (40, 20, 10, 5, 2)})


def train_family(
    items: Sequence[LabelledItem], work: Path, steps: int, seeds: int, device: str
) -> None:
    def keep(folder: Path, step: int, model: Tagger | Seq2Seq) -> None:
        if step < steps:
            checkpoint.save(model, folder.with_name(f"{folder.name}@{step}"), {"steps_done": step})

    for seed in range(seeds):
        for name, recipe in FAMILY.items():
            folder = work / f"steps-{steps}-seed-{seed}" / name
            if not (folder / checkpoint.CONFIG).exists():
                seeded = replace(recipe, schedule=Schedule(steps, 48, 6e-3, seed))
                train(
                    items,
                    folder,
                    seeded,
                    device,
                    None,
                    snapshot_steps(steps),
                    partial(keep, folder),
                )


class Subject(NamedTuple):
    """One model of the family, over all its training seeds."""

    name: str
    step: int | None = None  # a snapshot; None for the finished model


class Laboratory:
    """Each measure is an array [training seeds, postings, 2] of numerators and denominators."""

    def __init__(self, postings: Sequence[Posting], work: Path, steps: int, seeds: int) -> None:
        kept = [
            (n, i) for n, posting in enumerate(postings) for i in posting.items if i.kind != "other"
        ]
        self.owners, self.items = [n for n, _ in kept], [item for _, item in kept]
        self.words = [cut_words(item.text) for item in self.items]
        self.folders = [work / f"steps-{steps}-seed-{seed}" for seed in range(seeds)]
        self._answers: dict[object, list[list[Answer]]] = {}

    def models(self, subject: Subject) -> list[Seq2Seq]:
        name = f"{subject.name}@{subject.step}" if subject.step else subject.name
        return [checkpoint.load(folder / name, Seq2Seq) for folder in self.folders]

    def _stacked(self, per_seed: Sequence[Sequence[Ratio]]) -> np.ndarray:
        return np.stack([by_posting(ratios, self.owners) for ratios in per_seed])

    def answers(self, subject: Subject, strategy: str, **changes: Any) -> list[list[Answer]]:
        settings = SETTINGS.but(**changes)
        key = subject, strategy, settings
        if key not in self._answers:
            self._answers[key] = []
            sources = (SourceItem(Traced.of(item.text)) for item in self.items)
            pieces = list(map(Piece, sources, self.words))
            for seed, model in enumerate(self.models(subject)):
                written = write(model, pieces, [strategy], settings.but(seed=seed))
                outputs = (ranked[strategy][0] for ranked in written)
                self._answers[key].append([Answer.of_output("duty", output) for output in outputs])
        return self._answers[key]

    def measure(self, metric: str, subject: Subject, strategy: str, **changes: Any) -> np.ndarray:
        score = _character_repetition if metric == "character_repetition" else METRICS[metric]
        seeds = self.answers(subject, strategy, **changes)
        return self._stacked([list(map(score, answers, self.items)) for answers in seeds])

    @torch.inference_mode()
    def loss(self, subject: Subject) -> np.ndarray:
        """An item's negative log-likelihood under teacher forcing."""
        examples, everything = examples_of(self.items), range(len(self.items))
        losses = (Seq2SeqObjective(m, examples).losses(everything)[0] for m in self.models(subject))
        return self._stacked([[(loss, 1) for loss in seed.tolist()] for seed in losses])

    def _of_matrices(
        self, score: Callable[[np.ndarray], float], subject: Subject, strategy: str, **changes: Any
    ) -> list[list[float]]:
        settings = SETTINGS.but(**changes)

        def matrix(model: Seq2Seq, words: Words) -> np.ndarray:
            tokens = chain_tokens(model, words)
            return under_strategy(next_word_rows(model, words, tokens), strategy, settings)[
                :, tokens
            ]

        return [
            [score(matrix(model, words)) for words in self.words] for model in self.models(subject)
        ]

    def risk(self, subject: Subject, strategy: str, **changes: Any) -> list[np.ndarray]:
        """R / (1 + R), which stays finite; then the observed rep-w where R is high, and low."""
        risks = self._of_matrices(lambda p: 1 - 1 / (1 + markov_r(p)), subject, strategy, **changes)
        high, low = [], []
        for values, answers in zip(risks, self.answers(subject, strategy, **changes), strict=True):
            pairs = list(zip(np.array(values) > np.median(values), answers, strict=True))
            high.append([(rep_w(answer.words) * above, above) for above, answer in pairs])
            low.append([(rep_w(answer.words) * ~above, ~above) for above, answer in pairs])
        return [self._stacked(r) for r in ([[(v, 1) for v in seed] for seed in risks], high, low)]

    def row_spread(self, subject: Subject) -> np.ndarray:
        """Squared deviations are summed along a row: their mean would fall with P's size alone."""
        spreads = self._of_matrices(lambda p: float(p.var(1).mean() * len(p)), subject, "ancestral")
        return self._stacked([[(value, 1) for value in seed] for seed in spreads])

    def distance_from_bigram(self, subject: Subject) -> list[np.ndarray]:
        """Total variation between real next-word distributions and P's rows: healthy, looping."""
        healthy, looping = [], []
        for model in self.models(subject):
            rows = [_bigram_distance(model, words) for words in self.words]
            healthy.append([(0, 0) if loops else ratio for loops, ratio in rows])
            looping.append([ratio if loops else (0, 0) for loops, ratio in rows])
        return [self._stacked(healthy), self._stacked(looping)]


def _character_repetition(answer: Answer, _: LabelledItem) -> Ratio:
    units = [part for word in answer.words for part in ([word] if word.isascii() else word)]
    return rep_w(units), bool(units)


@torch.inference_mode()
def _bigram_distance(model: Seq2Seq, words: Words) -> tuple[bool, Ratio]:
    """Whether greedy repeats a bigram or never stops, and its mean distance from P after the first word."""
    sources = model.read([words])
    search = decode(Stepper(model, sources), [key_of(words)], ["greedy"], Settings())[0]["greedy"]
    outcome = search.outcomes()[0]
    tokens = list(outcome.hypothesis.tokens)
    if len(tokens) < 2:
        return False, (0, 0)
    stepper, real = Stepper(model, sources), []
    stepper.predict()
    for token in tokens:
        stepper.advance([0], [token])
        real.append(stepper.predict()[0])
    # The first row is P's by construction.
    gaps = (torch.stack(real).exp() - next_word_rows(model, words, tokens).exp())[1:]
    loops = not outcome.terminated or rep_r([token for token in tokens if token != SEPARATOR]) > 0
    return loops, (float(gaps.abs().sum(1).mean()) / 2, 1)
