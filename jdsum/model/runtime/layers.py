"""Compiled stand-ins for a network's linear layers and LSTMs. The code around them stays as it is."""

import numpy as np
import torch
from torch import Tensor, nn

from jdsum.model.encoder import BothWays, Encoder
from jdsum.model.runtime.graph import Graph, to_int8

_GATE_ORDER = [0, 3, 1, 2]  # ONNX has input, output, forget, cell
_PINS = 2
_WIDE_OPEN = 30.0


class CompiledLinear(nn.Module):
    """In float32. torch would choose its kernel, and so its rounding, by the number of rows."""

    def __init__(self, weight: Tensor, bias: Tensor | None = None) -> None:
        super().__init__()
        graph = Graph()
        product = graph("MatMul", graph.input("rows"), weight.T.numpy(force=True))
        if bias is not None:
            product = graph("Add", product, bias.numpy(force=True))
        self._run = graph.compiled(product)

    def forward(self, inputs: Tensor) -> Tensor:
        return torch.from_numpy(self._run(rows=inputs.contiguous().numpy())[0])


def _gates(layer: BothWays, name: str) -> np.ndarray:
    """[direction, gate, unit, ...]"""
    both = torch.stack([getattr(lstm, f"{name}_l0") for lstm in (layer.onward, layer.backward)])
    return np.asarray(both.unflatten(1, (4, -1))[:, _GATE_ORDER].detach())


def _pinned(
    of_input: np.ndarray, of_hidden: np.ndarray, bias: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The weights with two more inputs and two more units, which nothing reads.

    The int8 LSTM takes its scale from the extremes of the whole batch. The added units rise and fall
    as fast as any unit can, so they are the extremes, and the scale is the same in every batch.
    """
    more = [(0, 0), (0, 0), (0, _PINS), (0, _PINS)]
    bias = np.pad(bias, more[:3], constant_values=_WIDE_OPEN)
    bias[:, -1, -1] = -_WIDE_OPEN
    return np.pad(of_input, more), np.pad(of_hidden, more), bias


class CompiledBothWays(nn.Module):
    """In int8 if `limits` bounds the size of each input, else in float32."""

    def __init__(self, layer: BothWays, limits: np.ndarray | None = None) -> None:
        super().__init__()
        self.width, graph = layer.onward.hidden_size, Graph()
        inputs, lengths = graph.input("inputs"), graph.input("lengths", np.int32)
        weights = [_gates(layer, "weight_ih"), _gates(layer, "weight_hh")]
        bias = _gates(layer, "bias_ih") + _gates(layer, "bias_hh")
        if limits is not None:
            limits = limits * 1.001 + 1e-6
            *weights, bias = _pinned(weights[0] * limits, weights[1], bias)
            inputs = graph("Mul", inputs, 1 / limits)
            for extreme in np.array([1, -1], np.float32):
                inputs = graph("Pad", inputs, [0, 0, 0, 0, 0, 1], extreme)
        units = bias.shape[-1]
        weights = [weight.reshape(2, 4 * units, -1) for weight in weights]
        bias = np.pad(bias.reshape(2, -1), [(0, 0), (0, 4 * units)])
        operator, arguments = "LSTM", [*weights, bias, lengths]
        if limits is not None:
            (first, first_scales), (second, second_scales) = (to_int8(w.mT) for w in weights)
            zeros = np.zeros(first_scales.shape, np.int8)
            operator, arguments = "DynamicQuantizeLSTM", [first, second, bias, lengths, "", "", ""]
            arguments += [first_scales, zeros, second_scales, zeros]
        states = graph(operator, inputs, *arguments, hidden_size=units, direction="bidirectional")
        self._run = graph.compiled(states)

    def forward(self, inputs: Tensor, mirror: Tensor) -> Tensor:
        size, count, _ = inputs.shape
        lengths = mirror.numpy()[:count] // count + 1  # The first place mirrors the last.
        (states,) = self._run(inputs=inputs.contiguous().numpy(), lengths=lengths.astype(np.int32))
        return torch.from_numpy(states[..., : self.width].swapaxes(1, 2).reshape(size, count, -1))


def largest(table: Tensor) -> np.ndarray:
    return table.abs().amax(0).numpy(force=True)


def tune_encoder(encoder: Encoder, extra: Tensor | None, added: Tensor | None) -> None:
    """`extra` and `added` hold every row that `Encoder.forward` can be given under those names."""
    tables = [table.weight for table in encoder.tables] + ([] if extra is None else [extra])
    limits = np.concatenate(list(map(largest, tables))) + (0 if added is None else largest(added))
    for at, layer in enumerate(encoder.layers):
        if isinstance(layer, BothWays):
            encoder.layers[at] = compiled = CompiledBothWays(layer, limits)
            limits = np.ones(2 * compiled.width, np.float32)


def tune_layers(network: nn.Module) -> None:
    """Replace a tagger's layers, in place."""
    for name, part in network.named_children():
        if isinstance(part, Encoder):
            tune_encoder(part, None, None)
        elif isinstance(part, BothWays):
            setattr(network, name, CompiledBothWays(part))
        elif isinstance(part, nn.Linear):
            setattr(network, name, CompiledLinear(part.weight, part.bias))
