"""Inspecting one output, and the study of decoding."""

from jdsum.lab.chains import Chain
from jdsum.lab.findings import (
    Record,
    answer,
    choices_table,
    difference_text,
    margin_text,
    method_sentences,
    read_findings,
    text_of,
    uses_table,
)
from jdsum.lab.inspection import Inspection, Option, Step, inspect
from jdsum.pipeline.forcing import END

__all__ = [
    "END", "Chain", "Inspection", "Option", "Record", "Step", "answer", "choices_table",
    "difference_text", "inspect", "margin_text", "method_sentences", "read_findings", "text_of",
    "uses_table",
]  # fmt: skip
