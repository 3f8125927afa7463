"""BERT as the teacher reads it: one vector for each of an item's words."""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from jdsum.model.device import HAS_BFLOAT16
from jdsum.text.words import Word

BERT = "google-bert/bert-base-chinese"
WIDTH = 768
_LAYERS = 8  # The upper four serve BERT's own pre-training task and add half again to the cost.
_FROZEN_LAYERS = 2
_ROW, _MOST_PIECES = 128, 4


def _packed(sizes: Sequence[int], width: int) -> list[int]:
    """Where each item starts, in rows of `width` laid end to end: first fit, longest first."""
    starts, used = [0] * len(sizes), [0] * len(sizes)
    for index in sorted(range(len(sizes)), key=lambda index: -sizes[index]):
        row = next(row for row, taken in enumerate(used) if taken + sizes[index] <= width)
        starts[index] = row * width + used[row]
        used[row] += sizes[index]
    return starts


class WordBert(nn.Module):
    def __init__(self, source: str | Path = BERT) -> None:
        from transformers import AutoTokenizer, BertModel

        super().__init__()
        self.tokenizer: Any = AutoTokenizer.from_pretrained(source)
        self.bert: Any = BertModel.from_pretrained(
            source,
            num_hidden_layers=_LAYERS,
            attention_probs_dropout_prob=0.0,
            attn_implementation="eager",  # The fused kernel is slow in bfloat16 on a CPU.
            hidden_dropout_prob=0.0,  # On a CPU, drawing the masks costs a quarter of a step.
            add_pooling_layer=False,
            use_safetensors=True,
        )
        self._known: dict[str, list[int]] = {}
        for part in (self.bert.embeddings, *self.bert.encoder.layer[:_FROZEN_LAYERS]):
            part.requires_grad_(False)

    def _pieces(self, key: str) -> list[int]:
        if key not in self._known:
            ids = self.tokenizer.encode(key, add_special_tokens=False)
            self._known[key] = ids[:_MOST_PIECES] or [self.tokenizer.unk_token_id]
        return self._known[key]

    def forward(self, items: Sequence[Sequence[Word]]) -> list[Tensor]:
        """For each item [words, WIDTH], the mean state of each word's pieces.

        Several items share a row, each attending only to itself, so that no work goes on padding.
        """
        first, last = [self.tokenizer.cls_token_id], [self.tokenizer.sep_token_id]
        pieces = [[first, *(self._pieces(word.key) for word in item), last] for item in items]
        sizes = [sum(map(len, item)) for item in pieces]
        width = max(_ROW, *sizes)
        starts = _packed(sizes, width)
        flat = [token for item in pieces for word in item for token in word]
        places = torch.cat([torch.arange(n) + at for at, n in zip(starts, sizes, strict=True)])
        owners = torch.arange(1, len(items) + 1).repeat_interleave(torch.tensor(sizes))
        table = torch.zeros(3, (max(starts) // width + 1) * width, dtype=torch.long)
        positions = torch.cat([torch.arange(size) for size in sizes])
        table[:, places] = torch.stack([torch.tensor(flat), positions, owners])
        ids, positions, owners = table.view(3, -1, width)
        apart = (owners[:, :, None] != owners[:, None])[:, None] * torch.tensor(-1e4).bfloat16()
        with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
            states = self.bert.embeddings(ids, torch.zeros_like(ids), positions)
            for layer in self.bert.encoder.layer:
                states = layer(states, apart)
        edges = torch.tensor([0, *accumulate(len(word) for item in pieces for word in item)][:-1])
        means = nn.functional.embedding_bag(places, states.flatten(0, 1).float(), edges)
        return [own[1:-1] for own in means.split(list(map(len, pieces)))]

    def save(self, folder: Path) -> None:
        self.tokenizer.save_pretrained(folder)
        self.bert.save_pretrained(folder)

    def character_vectors(self, characters: Sequence[str]) -> Tensor:
        table: Tensor = self.bert.embeddings.word_embeddings.weight.detach()
        return table[self.tokenizer.convert_tokens_to_ids(list(characters))]
