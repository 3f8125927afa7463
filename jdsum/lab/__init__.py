"""Inspecting one output, and the experiments on decoding."""

from jdsum.lab.inspection import END, Chain, Inspection, Option, inspect
from jdsum.lab.verdicts import HOLDS

__all__ = ["END", "HOLDS", "Chain", "Inspection", "Option", "inspect"]
