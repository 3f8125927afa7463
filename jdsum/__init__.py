"""Keyword summaries of Chinese job descriptions."""

from jdsum.summarizer import Summarizer

__all__ = ["Summarizer"]
