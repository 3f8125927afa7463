"""The way of a posting: split, tag, generate, assemble. `Summarizer.run` calls them in order."""

from jdsum.pipeline.records import DEFAULT_REQUEST, Request
from jdsum.pipeline.results import Headline, Item, Output, Result, headline_text, repetition
from jdsum.pipeline.split import MAX_CHARACTERS, split_listed, split_posting

__all__ = [
    "DEFAULT_REQUEST", "MAX_CHARACTERS", "Headline", "Item", "Output", "Request", "Result",
    "headline_text", "repetition", "split_listed", "split_posting",
]  # fmt: skip
