import hashlib
import json

import numpy as np
import pytest
import torch

from jdsum.cli import main
from jdsum.model import checkpoint
from jdsum.model.stepper import Stepper
from jdsum.text.vocab import EOS, FIRST_WORD, SEPARATOR
from jdsum.text.words import cut_words
from jdsum.training.corpus import LabelledItem
from jdsum.training.objectives import Example, Seq2SeqObjective
from jdsum.training.starts import Recipe

WORDS = cut_words("负责门店Zig销售")


@pytest.mark.parametrize("prior", [False, True])
@torch.inference_mode()
def test_it_writes_only_its_own_vocabulary_however_long_the_source(untrained, prior):
    model = untrained(classic=True, prior=prior)
    sources = model.read([cut_words(" ".join(f"x{n}" for n in range(200)) + "门店")])
    possible = np.isfinite(Stepper(model, sources).predict()[0]).nonzero()[0].tolist()
    assert possible == [EOS, SEPARATOR, *range(FIRST_WORD, len(model.bias))]
    assert sources.in_source[0].nonzero().tolist() == [[model.vocabulary.token_ids["门店",]]]


@pytest.mark.parametrize("classic", [False, True])
@torch.inference_mode()
def test_the_source_reaches_its_output_through_the_encoder_alone(untrained, classic):
    model = untrained(classic=classic, prior=False)
    for weight in model.encoder.layers.parameters():
        weight.zero_()
    one, other = (Stepper(model, model.read([cut_words(t)])).predict() for t in ("门店", "客户"))
    assert np.array_equal(one, other) == classic


def test_its_targets_leave_out_what_it_cannot_write(untrained):
    model = untrained(classic=True)
    examples = [Example(WORDS, phrases, "duty") for phrases in ([[1], [2], [2, 3]], [[1], [3]])]
    objective = Seq2SeqObjective(model, examples)
    losses = objective.losses([0, 1])[0]
    assert losses[0].item() == pytest.approx(losses[1].item())
    assert objective([0]).item() == pytest.approx(losses[0].item())  # Attention is not taught.


@torch.inference_mode()
def test_its_prior_leaves_the_continue_logit_alone(untrained):
    model, twin = (untrained(classic=True, epsilon=0.01, prior=on) for on in (True, False))
    model.prior.t.normal_()
    twin.load_state_dict(model.state_dict(), strict=False)
    with_, without = (Stepper(m, m.read([WORDS])).predict()[0] for m in (model, twin))
    assert with_[EOS].item() == pytest.approx(without[EOS].item(), abs=1e-5)
    assert not np.allclose(with_, without, atol=0.1)


def test_a_run_keeps_the_identity_that_format_1_gave_it():
    described = (
        "(Recipe(architecture='seq2seq', size='full', variant='standard', prior=True, init=None, "
        "schedule=Schedule(steps=2000, batch_size=48, learning_rate=0.003, seed=0)), "
        "[LabelledItem(text='浇水', kind='duty', spans=(((0, 2),),))])"
    )
    items = [LabelledItem("浇水", "duty", (((0, 2),),))]
    assert Recipe().identity(items) == hashlib.sha256(described.encode()).hexdigest()
    assert Recipe(classic=True).identity(items) != Recipe().identity(items)


def test_a_run_keeps_the_order_in_which_format_1_counts_weights(untrained):
    parts = dict.fromkeys(name.split(".")[0] for name, _ in untrained().named_parameters())
    assert " ".join(parts) == (
        "marks embedding source_gain bias encoder bridge feed decoder key query worth bottleneck prior"
    )


def test_the_command_trains_it(tmp_path, capsys):
    data = tmp_path / "items.jsonl"
    record = {"text": "负责门店销售", "kind": "duty", "phrases": ["门店销售"]}
    data.write_text("\n".join([json.dumps(record)] * 2))
    command = ["train", str(data), "--classic", "--size", "small", "--steps", "2", "-o"]
    assert main([*command, str(tmp_path / "made"), "--variant", "self-terminating"]) == 0
    config = checkpoint.load_any(tmp_path / "made").config
    assert config.classic and config.epsilon
    assert main([*command, str(tmp_path / "other"), "--init", "trained-prior"]) == 2
    assert "not a classic model" in capsys.readouterr().err
