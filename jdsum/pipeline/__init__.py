"""The way of a posting: split, tag, generate, assemble. `Summarizer.run` calls them in order."""

from jdsum.pipeline.records import DEFAULT_REQUEST, Request
from jdsum.pipeline.results import Item, Output, Result, repetition
from jdsum.pipeline.split import MAX_CHARACTERS, split_listed, split_posting

__all__ = [
    "DEFAULT_REQUEST", "MAX_CHARACTERS", "Item", "Output", "Request", "Result", "repetition",
    "split_listed", "split_posting",
]  # fmt: skip
