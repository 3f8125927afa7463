"""The seq2seq one step at a time. A Stepper holds one call's state, so models can be shared."""

import math
from collections.abc import Mapping

import numpy as np
import torch

from jdsum.model.output import self_terminating_log_probs
from jdsum.model.seq2seq import MARKS, Seq2Seq, Sources
from jdsum.text.vocab import BOS, EOS


class Stepper:
    """Computes what `Seq2Seq.forward` does, in plain torch. Shapes: R rows, of B items."""

    eos = EOS
    attention: np.ndarray  # [R, S], of the last prediction

    def __init__(self, model: Seq2Seq, sources: Sources, source_only: bool = False) -> None:
        self.model, self.memory = model, model.encode(sources)
        self.source_tokens = sources.tokens.cpu().numpy()
        if source_only:
            allowed = sources.in_source.scatter(1, sources.tokens[:, : len(MARKS)], True)
            self.memory.offsets.masked_fill_(~allowed, -math.inf)
        ids = model.vocabulary.token_ids
        self.spellings: Mapping[int, tuple[int, ...]] = dict.fromkeys(MARKS, ()) | {
            ids[token]: tuple(ids[word,] for word in token)
            for token in model.vocabulary.merged_tokens
        }
        # A merged token moves the cursor to its last word. EOS and the separator leave it be.
        self.anchors = np.arange(len(model.bias))
        self.anchors[list(self.spellings)] = [(-1, *own)[-1] for own in self.spellings.values()]
        self.items = self.parents = np.arange(len(sources.tokens))
        self.tokens, self.cursors = np.full_like(self.items, BOS), np.zeros_like(self.items)
        start = self.memory.hidden
        self.state = start, torch.zeros_like(start), start.new_zeros(len(start))

    def predict(self) -> np.ndarray:
        model, memory, width = self.model, self.memory, self.model.config.token_width
        table = np.array([self.parents, self.items, self.tokens, self.cursors])
        parents, items, tokens, cursors = torch.from_numpy(table).to(model.bias.device)
        hidden, cell, alive = (part[parents] for part in self.state)
        inputs = torch.cat([model.embed(tokens), memory.feeds[items, cursors]], 1)
        hidden, cell = torch.lstm_cell(inputs, (hidden, cell), *model.decoder.parameters())
        query, by_distance = model.query(hidden).tensor_split([width], 1)
        scores = (query[:, None] @ memory.keys.index_select(0, items).mT)[:, 0]
        scores += memory.bias[items, cursors]
        if not model.config.classic:
            scores += by_distance.gather(1, model.distances(scores.shape[1])[cursors])
        attention = scores.softmax(1)
        context = (attention[:, None] @ memory.values.index_select(0, items))[:, 0]
        output = (context + hidden @ model.bottleneck_weights()[0].T).tanh()
        logits = memory.offsets.index_select(0, items)
        logits.addmm_(output, model.embedding.T, alpha=model.logit_scale)
        if model.config.epsilon:
            alive = alive + model.log_survival(logits)
            log_probs = self_terminating_log_probs(logits, alive)
        else:
            log_probs = logits.log_softmax(1)
        self.state, self.attention = (hidden, cell, alive), attention.numpy(force=True)
        return log_probs.numpy(force=True)

    def advance(self, parents: np.ndarray, tokens: np.ndarray) -> np.ndarray:
        self.parents, self.items, self.tokens = parents, self.items[parents], tokens
        # Of a word that occurs twice, the model wrote the one that it looked at more.
        matches = self.source_tokens[self.items] == self.anchors[tokens, None]
        places = np.where(matches, self.attention[parents], -1).argmax(1)
        self.cursors = self.cursors[parents]
        if not self.model.config.classic:
            # Place 0 holds a mark, which no token matches: there, none was found.
            np.copyto(self.cursors, places, where=places > 0)
        return np.asarray(np.maximum(places - len(MARKS), -1))
