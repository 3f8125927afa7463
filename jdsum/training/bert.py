"""BERT as the teacher reads it: one vector for each of an item's words."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from jdsum.text.words import Word

BERT = "google-bert/bert-base-chinese"
WIDTH = 768
_LAYERS = 8  # The upper four serve BERT's own pre-training task and add half again to the cost.
_FROZEN_LAYERS = 2


class WordBert(nn.Module):
    def __init__(self, source: str | Path = BERT) -> None:
        from transformers import AutoTokenizer, BertModel

        super().__init__()
        self.tokenizer: Any = AutoTokenizer.from_pretrained(source)
        self.bert: Any = BertModel.from_pretrained(
            source,
            num_hidden_layers=_LAYERS,
            attention_probs_dropout_prob=0.0,
            add_pooling_layer=False,
            use_safetensors=True,
        )
        for part in (self.bert.embeddings, *self.bert.encoder.layer[:_FROZEN_LAYERS]):
            part.requires_grad_(False)

    def pieces(self, words: Sequence[Word]) -> list[list[int]]:
        keys = [word.key for word in words]
        found = self.tokenizer(keys, add_special_tokens=False)["input_ids"]
        return [ids or [self.tokenizer.unk_token_id] for ids in found]

    def forward(self, items: Sequence[list[list[int]]]) -> Tensor:
        """Each word's pieces -> the mean of their states, [B, words, WIDTH]."""
        length = max(sum(map(len, item)) for item in items) + 2
        ids = torch.zeros(len(items), length, dtype=torch.long)
        shares = torch.zeros(len(items), max(map(len, items)), length)
        for row, item in enumerate(items):
            flat = [self.tokenizer.cls_token_id]
            for position, pieces in enumerate(item):
                shares[row, position, len(flat) : len(flat) + len(pieces)] = 1 / len(pieces)
                flat += pieces
            ids[row, : len(flat) + 1] = torch.tensor([*flat, self.tokenizer.sep_token_id])
        with torch.autocast("cpu", torch.bfloat16, enabled=self.training):
            states: Tensor = self.bert(ids, attention_mask=ids > 0).last_hidden_state
        return shares @ states.float()

    def quantize(self) -> None:
        quantization: Any = torch.ao.quantization
        int8 = {nn.Linear: quantization.per_channel_dynamic_qconfig}
        quantization.quantize_dynamic(self.bert, int8, inplace=True)

    def save(self, folder: Path) -> None:
        self.tokenizer.save_pretrained(folder)
        self.bert.save_pretrained(folder)

    def character_vectors(self, characters: Sequence[str]) -> Tensor:
        table: Tensor = self.bert.embeddings.word_embeddings.weight.detach()
        return table[self.tokenizer.convert_tokens_to_ids(list(characters))]
