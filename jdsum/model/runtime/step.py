"""The seq2seq with its whole decoder step as one compiled call. `Stepper.predict` is its reference."""

import math

import numpy as np
import torch
from torch import Tensor, nn

from jdsum.model.runtime.graph import Compiled, Graph, to_bytes
from jdsum.model.runtime.layers import CompiledLinear, largest, tune_encoder
from jdsum.model.seq2seq import Seq2Seq, Sources
from jdsum.model.stepper import Stepper
from jdsum.text.vocab import EOS

_LANES = 16  # Sources are padded to whole vectors, so that more padding only adds zeros to a sum.


def _lstm(graph: Graph, model: Seq2Seq, feed_limits: np.ndarray, parents: str) -> tuple[str, str]:
    """The next hidden state, as bytes, and the next cell."""
    of_input, of_hidden, *biases = (weight.numpy() for weight in model.decoder.parameters())
    of_token, of_feed = np.split(of_input, [model.config.token_width], 1)
    embedded = model.embed(torch.arange(len(model.bias)))
    limits, bias = largest(embedded) + 1e-6, biases[0] + biases[1]
    parts = [
        graph("Gather", to_bytes(embedded.numpy() / limits), graph.input("tokens", np.int64)),
        graph("Gather", graph.input("hidden", np.uint8), parents),
    ]
    weights = [of_token * limits, of_hidden]
    if not model.config.classic:
        # The encoder's state at the cursor is bounded and its feed is not, so the two layers fuse.
        parts.append(graph("Gather", graph.input("feeds", np.uint8), "places"))
        weights.append(of_feed @ model.feed.weight.numpy() * feed_limits)
        bias = bias + of_feed @ model.feed.bias.numpy()
    gates = graph.product(graph("Concat", *parts, axis=1), np.hstack(weights).T, bias)
    enter, forget, new, leave = graph.several(4, "Split", gates, axis=1, num_outputs=4)
    kept = graph("Mul", graph("Sigmoid", forget), graph("Gather", graph.input("cell"), parents))
    cell = graph("Add", kept, graph("Mul", graph("Sigmoid", enter), graph("Tanh", new)))
    return graph.to_bytes(graph("Mul", graph("Sigmoid", leave), graph("Tanh", cell))), cell


def _compile_step(model: Seq2Seq, feed_limits: np.ndarray) -> Compiled:
    graph, width = Graph(), model.config.token_width
    parents, items, places = (graph.input(n, np.int64) for n in ("parents", "items", "places"))

    def times_own(rows: str, table: str) -> str:
        """Each row times its item's matrix."""
        own = graph("Gather", graph.input(table), items)
        return graph("Flatten", graph("MatMul", graph("Unsqueeze", rows, [1]), own))

    hidden, cell = _lstm(graph, model, feed_limits, parents)
    weights = torch.cat([model.bottleneck_weights()[0], model.query.weight]).T.numpy()
    read = graph.product(hidden, weights, np.pad(model.query.bias.numpy(), (width, 0)))
    sizes = [width, width, weights.shape[1] - 2 * width]
    own, query, by_distance = graph.several(3, "Split", read, sizes, axis=1)
    scores = graph("Add", times_own(query, "keys"), graph("Gather", graph.input("bias"), places))
    if not model.config.classic:
        buckets = graph("Gather", *(graph.input(n, np.int64) for n in ("distances", "cursors")))
        scores = graph("Add", scores, graph("GatherElements", by_distance, buckets, axis=1))
    attention = graph("Softmax", scores)
    output = graph.to_bytes(graph("Tanh", graph("Add", times_own(attention, "values"), own)))
    logits = graph.product(output, model.embedding.T.numpy() * model.logit_scale)
    logits = graph("Add", logits, graph("Gather", graph.input("offsets"), items))
    eos_logits = graph("Gather", logits, EOS, axis=1)
    if model.config.epsilon:  # The words share what is left beside stopping.
        words_only = np.where(np.arange(len(model.bias)) == EOS, -np.inf, 0).astype(np.float32)
        logits = graph("Add", logits, words_only)
    return graph.compiled(graph("LogSoftmax", logits), attention, hidden, cell, eos_logits)


class TunedSeq2Seq(Seq2Seq):
    """Takes over a loaded model. It can decode, but no longer train."""

    def __init__(self, model: Seq2Seq) -> None:
        vars(self).update(vars(model.requires_grad_(False)))
        config, (before, after) = self.config, (None, None)
        if config.hints:
            before, after = self.hints_for(torch.arange(self.hints.num_embeddings))
        words = np.ones(1, np.float32) + (0 if after is None else largest(after))
        self.feed_limits = np.maximum(words, largest(self.marks))
        self.step = _compile_step(self, self.feed_limits)
        extra = self.embed(torch.arange(len(self.bias))) if config.classic else None
        tune_encoder(self.encoder, extra, before)
        _, of_summary, of_context = self.bottleneck_weights()
        self.of_summary = CompiledLinear(of_summary, self.bottleneck.bias)
        self.of_context = CompiledLinear(of_context)
        for name in ("bridge", "key") if config.classic else ("bridge", "key", "worth"):
            setattr(self, name, CompiledLinear(*getattr(self, name).parameters()))
        self.add_module("feed", nn.Identity())
        del self.decoder, self.query

    def values_of(self, states: Tensor, summary: Tensor) -> Tensor:
        return self.of_context.forward(states) + self.of_summary.forward(summary)[:, None]


class TunedStepper(Stepper):
    model: TunedSeq2Seq

    def __init__(self, model: TunedSeq2Seq, sources: Sources, source_only: bool = False) -> None:
        super().__init__(model, sources, source_only)
        keys, values, feeds, bias, offsets, hidden = (part.numpy() for part in self.memory)
        count, self._cursor_places, self._size = bias.shape
        room = self._size + -self._size % _LANES

        def widened(table: np.ndarray, axis: int, filler: float = 0) -> np.ndarray:
            shape = [room if at == axis else size for at, size in enumerate(table.shape)]
            wide = np.full(shape, filler, np.float32)
            wide[tuple(map(slice, table.shape))] = table
            return wide

        self._tables = {
            "keys": widened(keys.mT, 2),
            "values": widened(values, 1),
            "bias": widened(bias, 2, -math.inf).reshape(-1, room),
            "offsets": offsets,
        }
        if not model.config.classic:
            self._tables["feeds"] = to_bytes(feeds / model.feed_limits).reshape(-1, feeds.shape[2])
            self._tables["distances"] = model.distances(room).numpy()
        self._hidden, self._cell = to_bytes(hidden), np.zeros_like(hidden)
        self._alive = np.zeros(count)

    def predict(self) -> np.ndarray:
        config = self.model.config
        log_probs, attention, self._hidden, self._cell, eos_logits = self.model.step(
            parents=self.parents,
            items=self.items,
            tokens=self.tokens,
            places=self.items * self._cursor_places + self.cursors,
            hidden=self._hidden,
            cell=self._cell,
            **self._tables,
            **{} if config.classic else {"cursors": self.cursors},
        )
        self.attention = attention[:, : self._size]
        if config.epsilon:
            going_on = eos_logits.astype(np.float64) / self.model.continue_scale
            survival = math.log1p(-config.epsilon) - np.logaddexp(0, -going_on)
            self._alive = self._alive[self.parents] + survival
            log_probs += self._alive[:, None].astype(np.float32)
            log_probs[:, EOS] = np.log(-np.expm1(self._alive))
        return log_probs


def stepper_for(model: Seq2Seq, sources: Sources, source_only: bool = False) -> Stepper:
    if isinstance(model, TunedSeq2Seq):
        return TunedStepper(model, sources, source_only)
    return Stepper(model, sources, source_only)
