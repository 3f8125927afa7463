"""The small classic models that the study compares, and their training."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import torch

from jdsum.model import checkpoint
from jdsum.model.device import choose_device
from jdsum.model.seq2seq import Seq2Seq
from jdsum.training.card_corpus import LabelledCard
from jdsum.training.corpus import LabelledItem
from jdsum.training.loop import Run, Schedule
from jdsum.training.objectives import Example, Seq2SeqObjective
from jdsum.training.starts import Recipe, prepare
from jdsum.training.train import RESUME_FILE

PLAIN, PRIOR = "baseline-plain", "baseline-prior"
ITEM_RECIPES = {
    PLAIN: Recipe(size="small", prior=False, classic=True),
    PRIOR: Recipe(size="small", classic=True),
    **{
        variant: Recipe(size="small", prior=False, variant=variant, classic=True)
        for variant in ("self-terminating", "rebalanced", "characters")
    },
}
HEADLINE_RECIPES = {
    name: replace(ITEM_RECIPES[name], architecture="headline") for name in (PLAIN, PRIOR)
}
SNAPSHOTS = (10, 4, 2)  # kept after a tenth, a quarter and half of the training
_BATCH_SIZE, _LEARNING_RATE = 32, 0.012


def snapshot_steps(steps: int) -> list[int]:
    return sorted({max(1, steps // share) for share in SNAPSHOTS} - {steps})


def _train_seeds(
    start: Seq2Seq, examples: Sequence[Example], outs: dict[int, Path], steps: int, identity: str
) -> None:
    """One model for each seed, all from one featurisation, with snapshots on the way."""
    objective, lengths = Seq2SeqObjective(start, examples), [len(e.words) for e in examples]
    for seed, out in outs.items():
        schedule = Schedule(steps, _BATCH_SIZE, _LEARNING_RATE, seed)
        torch.manual_seed(seed)
        model = objective.model = Seq2Seq(start.config, start.vocabulary).to(start.bias.device)
        run = Run(model, schedule, out / RESUME_FILE, identity)
        for step in snapshot_steps(steps):
            if run.step <= step:
                run.advance(objective, lengths, step)
                checkpoint.save(model, out.with_name(f"{out.name}@{step}"), {"steps_done": step})
        run.advance(objective, lengths, steps)
        run.take_average()
        checkpoint.save(model, out, asdict(schedule) | {"steps_done": steps})
        run.path.unlink()


def train_subjects(
    recipes: Mapping[str, Recipe],
    items: Sequence[LabelledItem],
    cards: Sequence[LabelledCard],
    folders: Sequence[Path],
    steps: int,
    device: str,
) -> None:
    """Train whichever models the seeds' folders lack."""
    for name, recipe in recipes.items():
        outs = {
            seed: folder / name
            for seed, folder in enumerate(folders)
            if not (folder / name / checkpoint.CONFIG).exists()
        }
        if outs:
            start, examples = prepare(items, recipe, cards)
            assert isinstance(start, Seq2Seq)
            start.to(choose_device(device))
            _train_seeds(start, examples, outs, steps, recipe.identity(items, cards))
