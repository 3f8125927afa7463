"""Repetition as observed in an output, and as a word-to-word matrix predicts it."""

from jdsum.repetition.markov import markov_r
from jdsum.repetition.observed import excess_marks, excess_repetition, rep_n, rep_r, rep_w

__all__ = ["excess_marks", "excess_repetition", "markov_r", "rep_n", "rep_r", "rep_w"]
