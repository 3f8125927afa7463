import math
from itertools import product

import pytest
import torch

from jdsum.decoding import STRATEGIES, Settings
from jdsum.decoding.engine import decode
from jdsum.model import output
from jdsum.model.crf import likely_phrases, negative_log_likelihood
from jdsum.model.seq2seq import MARKS
from jdsum.model.stepper import Stepper
from jdsum.model.tagger import Tagger
from jdsum.pipeline.drafts import write_drafts
from jdsum.text.vocab import EOS
from jdsum.text.words import cut_words

ITEMS = [cut_words(text) for text in ("负责门店销售管理和销售培训", "客户", "会用Zig维护客户资料")]
MERGE = [(("门店",), ("销售",))]


@pytest.mark.parametrize("config", [{}, {"prior": False}, {"epsilon": 0.01}, {"merges": MERGE}])
@pytest.mark.parametrize("classic", [False, True])
@torch.inference_mode()
def test_step_by_step_scores_equal_teacher_forced_ones(untrained, config, classic):
    model = untrained(**config, classic=classic)
    decoded = decode(Stepper(model, model.read(ITEMS)), "xyz", STRATEGIES, Settings(max_length=8))
    checked = 0
    for words, of_item in zip(ITEMS, decoded.outcomes, strict=True):
        for best in (best for best, *_ in of_item.values() if best.tokens):
            cursors = [0]
            for place in best.places[:-1]:
                moves = place >= 0 and not classic
                cursors.append(place + len(MARKS) if moves else cursors[-1])
            targets = torch.tensor([best.tokens])
            forced = model(model.read([words]), targets, torch.tensor([cursors]))[0]
            assert forced.gather(2, targets[..., None]).flatten().tolist() == pytest.approx(
                best.log_probs, abs=1e-4
            )
            checked += len(best.tokens)
    assert checked > 20


@pytest.mark.parametrize("classic", [False, True])
def test_padding_batch_order_and_other_strategies_change_nothing(untrained, classic):
    model, settings = untrained(classic=classic), Settings(max_length=8)
    together = write_drafts(model, ITEMS[::-1], STRATEGIES, settings)[::-1]
    for (words, batched), name in product(zip(ITEMS, together, strict=True), STRATEGIES):
        alone = write_drafts(model, [words], [name], settings)[0]
        assert [draft.steps for draft in alone[name]] == [draft.steps for draft in batched[name]]


@torch.inference_mode()
def test_the_prior_is_the_mean_of_the_logits_and_its_own_term(untrained):
    model, twin = untrained(), untrained(prior=False)
    for weight in (model.prior.t, model.prior.own, model.bias):
        weight.normal_()
    twin.load_state_dict(model.state_dict(), strict=False)
    sources = model.read(ITEMS[:1])
    own, plain = (torch.from_numpy(Stepper(m, sources).predict()) for m in (model, twin))
    expected = (plain + model.prior.s * sources.in_source + model.prior.t) / 2
    assert torch.allclose(own, expected.log_softmax(1), atol=1e-5)
    assert sources.in_source.sum() == len({word.key for word in ITEMS[0]})


def test_self_terminating_vectors():
    logits = torch.full((3, EOS + 3), -math.inf)
    logits[:, EOS], logits[:, EOS + 1 :] = (
        torch.tensor([2.0, 0, -1]),
        torch.tensor([0.75, 0.25]).log(),
    )
    alive = output.log_survival(logits[:, EOS], 0.1).cumsum(0)
    chances = output.self_terminating_log_probs(logits, alive).exp()
    assert alive.tolist() == pytest.approx([-0.232289, -1.030796, -2.449418], abs=1e-6)
    assert chances[:, EOS].tolist() == pytest.approx([0.207283, 0.643277, 0.913656], abs=1e-6)
    assert chances[:, EOS + 1].tolist() == pytest.approx([0.594538, 0.267542, 0.064758], abs=1e-6)
    assert [output.guaranteed_last_step(e) for e in (0.001, 0.01, 0.05, 0.1)] == [693, 69, 14, 7]


@pytest.mark.parametrize(("epsilon", "stops"), [(0.0, False), (0.01, True)])
def test_a_model_built_never_to_stop_does_under_the_self_terminating_softmax(
    untrained, epsilon, stops
):
    model = untrained(epsilon=epsilon)
    model.bias.data[EOS] = 100 if epsilon else -100
    model.bias.data[-1] = 100
    for drafts in write_drafts(
        model, ITEMS, ["greedy", "beam", "top_k"], Settings(max_length=72, k=2)
    ):
        assert {best.terminated for best, *_ in drafts.values()} == {stops}
        assert len(drafts["greedy"][0].steps) == (68 if stops else 72)


def test_eos_floor_vector():
    weight, bias = torch.tensor([[1, -0.5], [-1, 0.5], [0.5, 0.5]]), torch.tensor([0, 0.5, -1])
    assert math.exp(output.log_eos_floor(weight, bias, eos=2)) == pytest.approx(0.030059, abs=1e-6)


@torch.inference_mode()
def test_the_floor_lies_under_the_real_chance_of_stopping(untrained):
    model = untrained()
    sources = model.read(ITEMS[:1])
    assert -math.inf < model.log_eos_floor(sources) < Stepper(model, sources).predict()[0, EOS]


@torch.inference_mode()
def test_the_crf_sums_to_one_and_ignores_padding(untrained):
    seq2seq = untrained()
    tagger = Tagger(seq2seq.config, seq2seq.vocabulary).eval()
    words = cut_words("负责门店销售")
    scores = tagger(seq2seq.read([words]).features)[0]
    paths = torch.tensor(list(product(range(4), repeat=3)))
    losses = negative_log_likelihood(scores.expand(64, -1, -1, -1), paths)
    assert (-losses).exp().sum() == pytest.approx(1, abs=1e-5)
    beside = tagger(seq2seq.read([words, ITEMS[0]]).features)[0][:1]
    padded = torch.nn.functional.pad(paths[16:17], (0, len(ITEMS[0]) - 3))
    assert negative_log_likelihood(beside, padded) == pytest.approx(losses[16].item(), abs=1e-4)
    for position, tag in enumerate((1, 3, 2)):
        scores[0, position, :, tag] += 20
    assert likely_phrases(scores, [3]) == [[(0, 2)]]
