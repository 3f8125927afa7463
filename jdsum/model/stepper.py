"""The seq2seq one step at a time. A Stepper holds one call's state, so models can be shared."""

import math
from collections.abc import Mapping

import torch
from torch import Tensor

from jdsum.model.output import log_survival, self_terminating_log_probs
from jdsum.model.seq2seq import MARKS, Seq2Seq, Sources
from jdsum.text.vocab import BOS, EOS, SEPARATOR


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
        self.of_hidden = model.bottleneck_weights()[0].T
        self.distances = model.distances(sources.tokens.shape[1])
        self.items = torch.arange(len(sources.tokens), device=sources.tokens.device)
        self.tokens = torch.full_like(self.items, BOS)
        self.cursors = torch.zeros_like(self.items)
        self.hidden, self.cell = self.memory.hidden, torch.zeros_like(self.memory.hidden)
        self.alive = self.hidden.new_zeros(len(self.items))

    def _per_item(self, rows: Tensor, table: Tensor, ranks: Tensor, most: int) -> Tensor:
        """Each row times its own item's matrix, without copying the matrix for every row."""
        grouped = rows.new_zeros(len(table), most, rows.shape[1])
        grouped[self.items, ranks] = rows
        return (grouped @ table)[self.items, ranks]

    def predict(self) -> Tensor:
        model, memory, items, cursors = self.model, self.memory, self.items, self.cursors
        width = model.config.token_width
        inputs = torch.cat([model.embedding[self.tokens], memory.feeds[items, cursors]], 1)
        self.hidden, self.cell = torch.lstm_cell(
            inputs, (self.hidden, self.cell), *model.decoder.parameters()
        )
        ranks = torch.arange(len(items), device=items.device) - torch.searchsorted(items, items)
        most = int(ranks.max()) + 1
        query = model.query(self.hidden)
        scores = self._per_item(query[:, :width], memory.keys.mT, ranks, most)
        scores += memory.bias[items, cursors] + query[:, width:].gather(1, self.distances[cursors])
        self.attention = scores.softmax(1)
        own = self.hidden @ self.of_hidden
        output = (own + self._per_item(self.attention, memory.values, ranks, most)).tanh_()
        logits = memory.offsets.index_select(0, items)
        logits.addmm_(output, model.embedding.T, alpha=model.logit_scale)
        if not model.config.epsilon:
            return logits.log_softmax(1)
        self.alive = self.alive + log_survival(logits, model.config.epsilon)
        return self_terminating_log_probs(logits, self.alive)

    def advance(self, parents: list[int], tokens: list[int]) -> list[int]:
        # A merged token moves the cursor to its last word.
        anchors = [(self.spellings.get(token) or (token,))[-1] for token in tokens]
        rows, self.tokens, anchor = torch.tensor(
            [parents, tokens, anchors], device=self.items.device
        )
        self.items, self.alive = self.items[rows], self.alive[rows]
        self.hidden, self.cell = self.hidden.index_select(0, rows), self.cell.index_select(0, rows)
        # Of a word that occurs twice, the model wrote the one that it looked at more.
        matches = self.source_tokens[self.items] == anchor[:, None]
        weight, place = torch.where(matches, self.attention[rows], -1.0).max(1)
        found = (weight >= 0) & (anchor > SEPARATOR)
        self.cursors = torch.where(found, place, self.cursors[rows])
        return torch.where(found, place - len(MARKS), -1).tolist()
