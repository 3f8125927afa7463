from pathlib import Path

import pytest
import torch
from hypothesis import settings

from jdsum import Summarizer
from jdsum.model.config import ModelConfig
from jdsum.model.seq2seq import Seq2Seq
from jdsum.text.vocab import Vocabulary

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def summarizer():
    return Summarizer.load(device="cpu")


@pytest.fixture(scope="session")
def sample():
    """Twenty postings written for these tests, model-labelled, in trades that training lacks."""
    return Path(__file__).parent / "data" / "sample.jsonl"


@pytest.fixture
def untrained():
    """Makes a tiny seq2seq with random weights."""

    def make(merges=(), **config):
        torch.manual_seed(0)
        words = ["负责", "门店", "销售", "管理", "客户"]
        vocabulary = Vocabulary(words, list("负责门店销售"), words, list(merges))
        shape = ModelConfig(8, 8, 16, 1, decoder_width=16, token_width=8, **config)
        return Seq2Seq(shape, vocabulary).eval()

    return make
