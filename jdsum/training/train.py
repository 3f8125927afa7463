"""Make a checkpoint from labelled items or postings."""

import shutil
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from pathlib import Path

from torch import Tensor

from jdsum.model import checkpoint
from jdsum.model.device import choose_device
from jdsum.model.family import HEADLINE
from jdsum.model.tagger import Tagger
from jdsum.training.card_corpus import LabelledCard
from jdsum.training.card_examples import posting_examples
from jdsum.training.card_objective import CardObjective
from jdsum.training.corpus import LabelledItem
from jdsum.training.loop import Run, stamp_of
from jdsum.training.objectives import Seq2SeqObjective, TaggerObjective
from jdsum.training.starts import Recipe, card_tagger, prepare

RESUME_FILE = "resume.safetensors"


def _task(
    items: Sequence[LabelledItem], cards: Sequence[LabelledCard], recipe: Recipe
) -> tuple[checkpoint.Network, Callable[[list[int]], Tensor], Sequence[int]]:
    """The model, its loss on a batch, and the lengths by which to make batches."""
    if recipe.architecture == "cards":
        tagger = card_tagger(cards, items, recipe)
        objective = CardObjective(tagger, posting_examples(cards, items, recipe.schedule.seed))
        return tagger, objective, objective.lengths
    model, examples = prepare(items, recipe, cards)
    lengths = [len(example.words) for example in examples]
    if isinstance(model, Tagger):
        return model, TaggerObjective(model, examples), lengths
    return model, Seq2SeqObjective(model, examples), lengths


def train(
    items: Sequence[LabelledItem],
    out: Path,
    recipe: Recipe,
    device: str = "auto",
    stop_after: int | None = None,
    cards: Sequence[LabelledCard] = (),
) -> None:
    """Train, or go on with the unfinished run in `out`, and write the checkpoint there."""
    schedule = recipe.schedule
    if stop_after is not None and stop_after < 1:
        raise ValueError("--stop-after must be 1 or more.")
    if (out / checkpoint.CONFIG).exists() and not (out / RESUME_FILE).exists():
        raise ValueError(f"{out} already holds a finished checkpoint. Choose another folder.")
    target = choose_device(device)
    model, loss_of, lengths = _task(items, cards, recipe)
    path, identity = out / RESUME_FILE, recipe.identity(items, cards)
    # Under the bare identity, a run began with the prior on the continue logit and must keep it.
    begun_so = path.exists() and stamp_of(path).get("identity") == identity
    if recipe.variant == "self-terminating" and recipe.prior and not begun_so:
        model.config, identity = replace(model.config, spares_continuing=True), f"{identity} spared"
    run = Run(model.to(target), schedule, path, identity)
    if run.step < (last := min(stop_after or schedule.steps, schedule.steps)):
        run.advance(loss_of, lengths, last)
    run.take_average()
    done = {"steps_done": run.step, "items": len(items), "postings": len(cards)}
    checkpoint.save(model, out, asdict(schedule) | done)
    # A model that is tuned on items goes on writing its headlines.
    kept = recipe.init / HEADLINE if recipe.init and recipe.architecture == "seq2seq" else None
    if kept and kept.is_dir() and not (out / HEADLINE).exists():
        shutil.copytree(kept, out / HEADLINE)
    if run.step == schedule.steps:
        run.path.unlink()
