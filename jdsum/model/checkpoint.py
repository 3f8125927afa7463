"""A model on disk: config.json, vocabulary.json and weights.safetensors in one folder."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

import safetensors.torch
from safetensors import SafetensorError

from jdsum.files import replacing
from jdsum.model.card_tagger import CardTagger
from jdsum.model.config import ModelConfig
from jdsum.model.seq2seq import Seq2Seq
from jdsum.model.tagger import Tagger
from jdsum.text.vocab import Vocabulary

FORMAT_VERSION = 2  # Version 1 lacks a few settings, whose defaults describe its models.
CONFIG, VOCABULARY, WEIGHTS = "config.json", "vocabulary.json", "weights.safetensors"
Network = Tagger | CardTagger | Seq2Seq
ARCHITECTURES: dict[str, type[Network]] = {
    "tagger": Tagger,
    "cards": CardTagger,
    "seq2seq": Seq2Seq,
}
_NAMES = {network: name for name, network in ARCHITECTURES.items()}

Model = TypeVar("Model", Tagger, CardTagger, Seq2Seq)


class CheckpointError(ValueError):
    """A checkpoint is missing, damaged, or from a later version."""


def save(model: Network, folder: Path, training: dict[str, Any]) -> None:
    # Half precision keeps every file under the 10 MB that a plain Git repository should hold.
    weights = {name: value.detach().cpu().half() for name, value in model.state_dict().items()}
    config = {
        "format_version": FORMAT_VERSION,
        "architecture": _NAMES[type(model)],
        "model": asdict(model.config),
        "training": training,
    }
    for name, content in (
        (WEIGHTS, safetensors.torch.save(weights)),
        (VOCABULARY, json.dumps(asdict(model.vocabulary), ensure_ascii=False).encode()),
        (CONFIG, json.dumps(config, indent=1).encode() + b"\n"),
    ):
        with replacing(folder / name) as partial:
            partial.write_bytes(content)


@contextmanager
def _reading(path: Path) -> Iterator[bytes]:
    if not path.is_file():
        raise CheckpointError(f"The checkpoint file {path} is missing.")
    data = path.read_bytes()
    if data.startswith(b"version https://git-lfs"):
        raise CheckpointError(f"{path} is a Git LFS pointer, not the file. Run `git lfs pull`.")
    try:
        yield data
    except CheckpointError:
        raise
    except (ValueError, TypeError, KeyError, RuntimeError, SafetensorError) as error:
        cause = str(error).splitlines()[0]
        raise CheckpointError(f"The checkpoint file {path} is damaged: {cause}") from error


def load_any(folder: Path) -> Network:
    with _reading(folder / CONFIG) as data:
        stored = json.loads(data)
        if stored["format_version"] not in range(1, FORMAT_VERSION + 1):
            raise CheckpointError(
                f"{folder} has format version {stored['format_version']}, and this jdsum reads "
                f"up to version {FORMAT_VERSION}. Upgrade jdsum."
            )
        architecture, config = ARCHITECTURES[stored["architecture"]], ModelConfig(**stored["model"])
    with _reading(folder / VOCABULARY) as data:
        lists = json.loads(data)
        lists["merges"] = [(tuple(left), tuple(right)) for left, right in lists["merges"]]
        vocabulary = Vocabulary(**lists)
    with _reading(folder / WEIGHTS) as data:
        model = architecture(config, vocabulary)
        weights = safetensors.torch.load(data)
        if not all(value.isfinite().all() for value in weights.values()):
            raise ValueError("it holds weights that are not numbers.")
        model.load_state_dict(weights)
    return model.eval()


def load(folder: Path, expected: type[Model]) -> Model:
    model = load_any(folder)
    if not isinstance(model, expected):
        raise CheckpointError(f"{folder} does not hold a {expected.__name__.lower()}.")
    return model
