"""The models tuned for a CPU: int8 products in ONNX Runtime, compiled from the loaded weights.

Rounding to int8 would magnify the least difference in a sum, so every part gives a row the same
bits whatever else is in its batch. The plain torch models stay the reference.
"""

from jdsum.model.runtime.layers import tune_layers
from jdsum.model.runtime.step import TunedSeq2Seq, stepper_for

__all__ = ["TunedSeq2Seq", "stepper_for", "tune_layers"]
