"""Frozen BERT features for the teacher, cached on disk because they cost most of its time."""

import hashlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

BERT = "google-bert/bert-base-chinese"
WIDTH = 768
LAYERS = 8  # The upper layers serve BERT's own pre-training task and add half again to the cost.
SHARD = 2000
BATCH = 32


@cache
def _load_bert() -> tuple[Any, Any]:
    from transformers import AutoTokenizer, BertModel

    bert = BertModel.from_pretrained(
        BERT, num_hidden_layers=LAYERS, add_pooling_layer=False, use_safetensors=True
    ).eval()
    quantization = torch.ao.quantization
    int8 = {torch.nn.Linear: quantization.per_channel_dynamic_qconfig}
    return AutoTokenizer.from_pretrained(BERT), quantization.quantize_dynamic(bert, int8)


@torch.inference_mode()
def _encode(texts: Sequence[str]) -> dict[str, Tensor]:
    tokenizer, bert = _load_bert()
    rows: dict[int, Tensor] = {}
    order = sorted(range(len(texts)), key=lambda i: len(tokenizer.tokenize(texts[i].lower())))
    for first in range(0, len(order), BATCH):
        batch = order[first : first + BATCH]
        # BERT's Chinese vocabulary has no capitals.
        lowered = ["".join(char.lower()[0] for char in texts[i]) for i in batch]
        inputs = tokenizer(lowered, padding=True, return_offsets_mapping=True, return_tensors="pt")
        offsets = inputs.pop("offset_mapping").tolist()
        layers = bert(**inputs, output_hidden_states=True).hidden_states
        states = torch.stack(layers[-3:]).mean(0).half()
        for row, i in enumerate(batch):
            piece_of_char = [0] * len(texts[i])
            for piece, (start, end) in enumerate(offsets[row]):
                piece_of_char[start:end] = [piece] * (end - start)
            rows[i] = states[row, piece_of_char]
    return {"states": torch.cat([rows[i] for i in range(len(texts))])}


def character_features(texts: Sequence[str], cache_folder: Path) -> list[Tensor]:
    """One [characters, WIDTH] tensor for each text."""
    cache_folder.mkdir(parents=True, exist_ok=True)
    features: list[Tensor] = []
    for first in range(0, len(texts), SHARD):
        shard = texts[first : first + SHARD]
        digest = hashlib.sha256("\n".join([BERT, str(LAYERS), *shard]).encode()).hexdigest()
        path = cache_folder / f"{digest[:16]}.safetensors"
        if not path.exists():
            save_file(_encode(shard), path.with_suffix(".partial"))
            path.with_suffix(".partial").replace(path)
        features += load_file(path)["states"].split([len(text) for text in shard])
    return features


def character_vectors(characters: Sequence[str]) -> Tensor:
    """BERT's input embedding of each character."""
    tokenizer, bert = _load_bert()
    ids = tokenizer.convert_tokens_to_ids(list(characters))
    table: Tensor = bert.embeddings.word_embeddings.weight.detach()
    return table[ids]
