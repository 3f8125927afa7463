"""Building a small ONNX graph, and weights in the form that its int8 products take."""

import os
from collections.abc import Callable
from functools import cache
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import DTypeLike
from onnx import helper, numpy_helper

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # It reports to its maker unless told before the import.
import onnxruntime as ort

Compiled = Callable[..., list[np.ndarray]]

_EXTENSIONS = {"DynamicQuantizeLSTM": "com.microsoft", "MatMulIntegerToFloat": "com.microsoft"}
_STEP, _ZERO = np.float32(1 / 127), np.uint8(128)  # A byte b stands for (b - _ZERO) * _STEP.


def to_bytes(values: np.ndarray) -> np.ndarray:
    """Values from -1 to 1, as `Graph.product` reads them."""
    return np.asarray(values * 127 + 128.5, np.uint8)


def to_int8(weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """[..., inputs, outputs] -> whole numbers, and each output's scale.

    Without VNNI, the products of two neighbouring inputs are added in 16 bits. A pair of weights is
    held to 128 together, so that the sum cannot overflow and every CPU gets the same one.
    """
    pairs = np.abs(np.add.reduceat(weights, range(0, weights.shape[-2], 2), -2))
    largest = np.maximum(pairs.max(-2), np.abs(weights).max(-2))
    scales = (np.maximum(largest, 1e-12) / 127).astype(np.float32)
    return np.rint(weights / scales[..., None, :]).astype(np.int8), scales


@cache
def _options() -> Any:
    ort.disable_telemetry_events()
    # One pool of working memory for all graphs, in place of one each.
    memory = ort.OrtMemoryInfo(
        "Cpu", ort.OrtAllocatorType.ORT_ARENA_ALLOCATOR, 0, ort.OrtMemType(0)
    )
    ort.create_and_register_allocator(memory, None)
    options = ort.SessionOptions()
    options.add_session_config_entry("session.use_env_allocators", "1")
    options.intra_op_num_threads = 1  # The products are too small to share out.
    options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_mem_pattern = False  # It would keep a plan for every shape that it has seen.
    return options


class Graph:
    """Calling it adds an operator and gives its output's name. Arrays become constants."""

    def __init__(self) -> None:
        self._inputs: list[Any] = []
        self._nodes: list[Any] = []
        self._constants: list[Any] = []
        self._names = map("v{}".format, count())

    def input(self, name: str, dtype: DTypeLike = np.float32) -> str:
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._inputs.append(helper.make_tensor_value_info(name, kind, None))
        return name

    def _name(self, value: object) -> str:
        if isinstance(value, str):
            return value
        self._constants.append(
            numpy_helper.from_array(np.asarray(value), name := next(self._names))
        )
        return name

    def several(self, outputs: int, operator: str, *inputs: object, **attributes: Any) -> list[str]:
        given, made = list(map(self._name, inputs)), [next(self._names) for _ in range(outputs)]
        domain = _EXTENSIONS.get(operator)
        self._nodes.append(helper.make_node(operator, given, made, domain=domain, **attributes))
        return made

    def __call__(self, operator: str, *inputs: object, **attributes: Any) -> str:
        return self.several(1, operator, *inputs, **attributes)[0]

    def to_bytes(self, values: str) -> str:
        return self("QuantizeLinear", values, _STEP, _ZERO)

    def product(self, rows: str, weights: np.ndarray, bias: np.ndarray | str = "") -> str:
        """Bytes [R, inputs] times weights [inputs, outputs]. The scale is fixed, not the batch's."""
        whole, scales = to_int8(weights)
        return self("MatMulIntegerToFloat", rows, whole, _STEP, scales, _ZERO, "", bias)

    def compiled(self, *outputs: str) -> Compiled:
        """A function of the inputs, by keyword. Threads can share it."""
        results = list(map(helper.make_empty_tensor_value_info, outputs))
        graph = helper.make_graph(self._nodes, "jdsum", self._inputs, results, self._constants)
        versions = [helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, ir_version=10, opset_imports=versions).SerializeToString()
        session = ort.InferenceSession(model, _options(), ["CPUExecutionProvider"])
        return lambda **inputs: session.run(outputs, inputs)
