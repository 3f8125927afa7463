"""Keyword summaries of Chinese job descriptions."""

from jdsum.model.family import ModelFacts
from jdsum.summarizer import Summarizer

__all__ = ["ModelFacts", "Summarizer"]
