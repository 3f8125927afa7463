"""The tuned CPU runtime agrees with the reference, and gives a row the same bits in any batch."""

import copy

import numpy as np
import pytest
import torch

from jdsum import Summarizer
from jdsum.decoding import STRATEGIES, Settings
from jdsum.model.encoder import BothWays, mirror_of
from jdsum.model.runtime import TunedSeq2Seq, stepper_for
from jdsum.model.runtime.graph import Graph, to_int8
from jdsum.model.runtime.layers import CompiledBothWays
from jdsum.pipeline.drafts import write_drafts
from jdsum.text.words import cut_words
from jdsum.training.corpus import read_postings
from jdsum.training.evaluation.overlap import phrase_f1, rouge_l

TEXTS = ["负责门店销售管理和销售培训", "客户", "会用Zig维护客户资料，" * 5, "管理门店，" * 7]
ITEMS = [[word._replace(mark=word.start % 6) for word in cut_words(text)] for text in TEXTS]
DESIGNS = [
    {},
    {"prior": False, "epsilon": 0.01},
    {"epsilon": 0.01, "spares_continuing": True},
    {"merges": [(("门店",), ("销售",))]},
    {"hints": True},
    {"hints": True, "headline": True},
]


@pytest.fixture(params=DESIGNS, ids=lambda design: "-".join(design))
def make(untrained, request):
    def made(classic):
        model = untrained(**request.param, classic=classic)
        if model.config.hints:
            model.hints.weight.data.normal_(std=0.2)
        return model

    return made


@pytest.mark.parametrize("classic", [False, True])
@torch.inference_mode()
def test_each_step_agrees_with_the_reference(make, classic):
    reference = make(classic)
    tuned = TunedSeq2Seq(copy.deepcopy(reference))
    steppers = [stepper_for(model, model.read(ITEMS)) for model in (reference, tuned)]
    assert type(steppers[0]) is not type(steppers[1])
    store, sell = (reference.vocabulary.token_ids[word,] for word in ("门店", "负责"))
    for parents, token in (([0, 0, 1, 2], store), ([1, 0, 2, 3], sell), ([3], sell)):
        expected, got = (stepper.predict() for stepper in steppers)
        assert got == pytest.approx(expected, abs=0.08)
        assert steppers[1].attention == pytest.approx(steppers[0].attention, abs=0.01)
        for stepper in steppers:
            stepper.advance(np.array(parents), np.full(len(parents), token))


@pytest.mark.parametrize("classic", [False, True])
def test_a_draft_has_the_same_bits_alone_and_in_a_batch(make, classic):
    model, settings = TunedSeq2Seq(make(classic)), Settings(max_length=6, temperature=1.3)
    together = write_drafts(model, ITEMS, list(STRATEGIES), settings)
    for words, batched in zip(ITEMS, together, strict=True):
        for name in ("greedy", "beam", "nucleus"):
            assert write_drafts(model, [words], [name], settings)[0][name] == batched[name]


@torch.inference_mode()
def test_a_loud_neighbour_does_not_change_an_lstms_scale():
    torch.manual_seed(0)
    layer = CompiledBothWays(BothWays(8, 16), np.full(8, 3, np.float32))
    inputs = torch.rand(30, 2, 8) * torch.tensor([0.1, 3])[:, None]
    alone = layer(inputs[:5, :1], mirror_of(torch.tensor([5]), 5))
    assert torch.equal(layer(inputs, mirror_of(torch.tensor([5, 30]), 30))[:5, :1], alone)


def test_the_largest_int8_products_do_not_overflow():
    weights, graph = np.ones((64, 16), np.float32), Graph()
    weights[:, 8:] = -1
    product = graph.compiled(graph.product(graph.input("rows", np.uint8), weights))
    (sums,) = product(rows=np.full((3, 64), 255, np.uint8))
    assert sums == pytest.approx(np.tile(weights.sum(0), (3, 1)), rel=0.01)
    whole = to_int8(np.random.default_rng(0).normal(size=(64, 500)))[0].astype(int)
    assert 255 * abs(whole[::2] + whole[1::2]).max() < 2**15


@pytest.fixture(scope="module")
def uncached():
    return Summarizer.load(device="cpu", cache_size=0)


def test_a_posting_has_the_same_bits_alone_and_among_others(uncached, sample):
    texts = [posting.text for posting in read_postings(sample)]
    for text, batched in zip(texts, uncached.summarize_many(texts), strict=True):
        alone = uncached.summarize(text)
        assert alone.to_dict() == batched.to_dict()
        assert [e.weight for e in alone.duties] == [e.weight for e in batched.duties]


def test_the_bundled_models_lose_no_quality(uncached, sample):
    labelled = [item for posting in read_postings(sample) for item in posting.items]
    tuned, reference = (
        summarizer.summarize_items([item.text for item in labelled]).items
        for summarizer in (uncached, Summarizer.load(device="cpu", tuned=False))
    )
    same = [a.output.text == b.output.text for a, b in zip(tuned, reference, strict=True)]
    assert np.mean(same) >= 0.96
    for measure in (phrase_f1, rouge_l):
        ours, theirs = (
            np.sum([measure(i.phrases, r.phrases) for i, r in zip(items, labelled, strict=True)], 0)
            for items in (tuned, reference)
        )
        assert ours[0] / ours[1] >= theirs[0] / theirs[1] - 0.005
