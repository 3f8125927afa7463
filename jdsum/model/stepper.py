"""The seq2seq one step at a time. A Stepper holds one call's state, so models can be shared."""

import math
from bisect import bisect_left
from collections.abc import Mapping

import numpy as np
import torch
from torch import Tensor

from jdsum.model.output import self_terminating_log_probs
from jdsum.model.seq2seq import MARKS, Seq2Seq, Sources
from jdsum.text.vocab import BOS, EOS


class Stepper:
    """Computes what `Seq2Seq.forward` does. Shapes: R rows, of B items."""

    eos = EOS
    attention: Tensor  # [R, S], of the last prediction

    def __init__(self, model: Seq2Seq, sources: Sources, source_only: bool = False) -> None:
        self.model, self.source_tokens = model, sources.tokens
        self.memory = model.encode(sources)
        if source_only:
            allowed = sources.in_source.scatter(1, sources.tokens[:, : len(MARKS)], True)
            self.memory.offsets.masked_fill_(~allowed, -math.inf)
        ids = model.vocabulary.token_ids
        self.spellings: Mapping[int, tuple[int, ...]] = dict.fromkeys(MARKS, ()) | {
            ids[token]: tuple(ids[word,] for word in token)
            for token in model.vocabulary.merged_tokens
        }
        self.of_hidden = model.bottleneck_weights()[0]
        self.cell_weights = list(model.decoder.parameters())
        count, self.cursor_places, length = self.memory.bias.shape
        self.distances = None if model.config.classic else model.distances(length)
        # Flat tables, since index_select costs a fraction of indexing by item and place.
        self.feeds, self.bias = self.memory.feeds.flatten(0, 1), self.memory.bias.flatten(0, 1)
        self.items = self.slots = torch.arange(count, device=sources.tokens.device)
        self.owners, self.most = list(range(count)), 1
        self.tokens = torch.full_like(self.items, BOS)
        self.cursors = torch.zeros_like(self.items)
        self.hidden, self.cell = self.memory.hidden, torch.zeros_like(self.memory.hidden)
        self.alive = self.hidden.new_zeros(count)

    def _per_item(self, rows: Tensor, table: Tensor) -> Tensor:
        """Each row times its own item's matrix, without copying the matrix for every row."""
        grouped = rows.new_zeros(len(table) * self.most, rows.shape[1])
        grouped = grouped.index_copy_(0, self.slots, rows).view(len(table), self.most, -1)
        return grouped.bmm(table).flatten(0, 1).index_select(0, self.slots)

    def predict(self) -> Tensor:
        model, memory, width = self.model, self.memory, self.model.config.token_width
        places = self.cursors.add(self.items, alpha=self.cursor_places)
        inputs = [model.embed(self.tokens), self.feeds.index_select(0, places)]
        self.hidden, self.cell = torch.lstm_cell(
            torch.cat(inputs, 1), (self.hidden, self.cell), *self.cell_weights
        )
        query, by_distance = model.query(self.hidden).tensor_split([width], 1)
        scores = self._per_item(query, memory.keys.mT).add_(self.bias.index_select(0, places))
        if self.distances is not None:
            scores += by_distance.gather(1, self.distances.index_select(0, self.cursors))
        self.attention = scores.softmax(1)
        context = self._per_item(self.attention, memory.values)
        output = context.addmm_(self.hidden, self.of_hidden.T).tanh_()
        logits = memory.offsets.index_select(0, self.items)
        logits.addmm_(output, model.embedding.T, alpha=model.logit_scale)
        if not model.config.epsilon:
            return logits.log_softmax(1)
        self.alive = self.alive + model.log_survival(logits)
        return self_terminating_log_probs(logits, self.alive)

    def advance(self, parents: list[int], tokens: list[int]) -> list[int]:
        self.owners = [self.owners[parent] for parent in parents]
        ranks = [row - bisect_left(self.owners, item) for row, item in enumerate(self.owners)]
        self.most = max(ranks) + 1
        # A merged token moves the cursor to its last word. EOS and the separator leave it be.
        anchors = [(self.spellings.get(token, (token,)) or (-1,))[-1] for token in tokens]
        table = np.array([parents, tokens, anchors, self.owners, ranks], np.int64)
        rows, self.tokens, anchor, self.items, rank = torch.from_numpy(table).to(self.items.device)
        self.slots = rank.add(self.items, alpha=self.most)
        self.hidden, self.cell, self.alive, cursors, attention = (
            state.index_select(0, rows)
            for state in (self.hidden, self.cell, self.alive, self.cursors, self.attention)
        )
        # Of a word that occurs twice, the model wrote the one that it looked at more.
        others = self.source_tokens.index_select(0, self.items) != anchor[:, None]
        weight, place = attention.masked_fill_(others, -1.0).max(1)
        found = weight >= 0
        self.cursors = cursors if self.model.config.classic else place.where(found, cursors)
        return (place - len(MARKS)).where(found, -1).tolist()
