"""The prior must leave the self-terminating layer's continue logit alone."""

import pytest
import torch

from jdsum.model import checkpoint
from jdsum.model.stepper import Stepper
from jdsum.text.vocab import EOS
from jdsum.text.words import cut_words
from jdsum.training.corpus import LabelledItem
from jdsum.training.loop import Run, Schedule
from jdsum.training.objectives import Seq2SeqObjective
from jdsum.training.starts import Recipe
from jdsum.training.train import RESUME_FILE, prepare, train

ITEMS = [LabelledItem("负责门店销售", "duty", (((2, 6),),))] * 2
RECIPE = Recipe(size="small", variant="self-terminating", schedule=Schedule(2, 2))


@torch.inference_mode()
def prior_changes_stopping(folder):
    model = checkpoint.load_any(folder)
    sources = model.read([cut_words(ITEMS[0].text)])
    with_prior = Stepper(model, sources).predict()[0, EOS].item()
    model.prior = None
    return with_prior != pytest.approx(Stepper(model, sources).predict()[0, EOS].item(), abs=1e-4)


def test_in_a_new_run_even_if_it_is_resumed(tmp_path):
    for stop_after in (1, None):
        train(ITEMS, tmp_path, RECIPE, "cpu", stop_after)
        assert not prior_changes_stopping(tmp_path)


def test_a_run_begun_in_format_1_keeps_the_meaning_of_its_weights(tmp_path):
    model, examples = prepare(ITEMS, RECIPE)
    begun = Run(model, RECIPE.schedule, tmp_path / RESUME_FILE, RECIPE.identity(ITEMS))
    begun.advance(Seq2SeqObjective(model, examples), [len(e.words) for e in examples], 1)
    train(ITEMS, tmp_path, RECIPE, "cpu")
    assert prior_changes_stopping(tmp_path)
