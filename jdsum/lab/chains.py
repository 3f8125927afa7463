"""The word-to-word matrix P: what follows each word when the decoder's state is frozen."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from jdsum.decoding import Settings
from jdsum.decoding.filters import adjust
from jdsum.decoding.search import distribution
from jdsum.model.runtime import stepper_for
from jdsum.model.seq2seq import Seq2Seq
from jdsum.pipeline.forcing import writable_tokens
from jdsum.pipeline.records import Words
from jdsum.repetition.markov import Analysis, analyse
from jdsum.text.vocab import EOS


class Chain(NamedTuple):
    tokens: list[int]
    matrix: np.ndarray
    exits: np.ndarray  # each row's chance of EOS, and of any other token outside the matrix
    analysis: Analysis
    frozen_after: int  # how many tokens were written before the state was frozen


@torch.inference_mode()
def next_word_rows(
    model: Seq2Seq,
    units: Words,
    tokens: list[int],
    written: Sequence[int] = (),
    source_only: bool = False,
) -> np.ndarray:
    """Log-probabilities [tokens, V] after each token, all fed to the one state after `written`."""
    stepper = stepper_for(model, model.read([units]), source_only)
    for token in written:
        stepper.predict()
        stepper.advance(np.array([0]), np.array([token]))
    stepper.predict()
    stepper.advance(np.zeros(len(tokens), int), np.array(tokens))
    return stepper.predict()


def chain_tokens(model: Seq2Seq, units: Words, written: Sequence[int] = ()) -> list[int]:
    """P's states: the source's words, and whatever else was written."""
    source = [*writable_tokens(model, units), *model.vocabulary.merged_tokens_in(units)]
    return list(dict.fromkeys([*source, *written]))


def under_strategy(rows: np.ndarray, strategy: str, settings: Settings) -> np.ndarray:
    return distribution(adjust(rows, (), {}, settings), strategy, settings, EOS)


def probe(
    model: Seq2Seq,
    units: Words,
    tokens: list[int],
    written: Sequence[int],
    strategy: str,
    settings: Settings,
) -> Chain:
    rows = next_word_rows(model, units, tokens, written, settings.source_only)
    chances = under_strategy(rows, strategy, settings)
    matrix, ends = chances[:, tokens], chances[:, EOS]
    exits = np.stack([ends, (1 - ends - matrix.sum(1)).clip(0)], 1)
    return Chain(tokens, matrix, exits, analyse(matrix), len(written))
