"""The models in a folder of checkpoints, by name. Each loads when it is first asked for."""

import hashlib
import json
import threading
from pathlib import Path
from typing import Any, NamedTuple

import torch

from jdsum.model import checkpoint
from jdsum.model.card_tagger import CardTagger
from jdsum.model.output import guaranteed_last_step
from jdsum.model.runtime import TunedSeq2Seq, tune_layers
from jdsum.model.seq2seq import Seq2Seq
from jdsum.model.tagger import Tagger

DEFAULT_MODEL = "trained"
CARDS, HEADLINE = "cards", "headline"  # folders: the second lies inside a model's own
_PACKAGE = Path(__file__).parents[1]
# A wheel carries the checkpoints inside the package; a checkout has them beside it.
BUNDLED = (
    _PACKAGE / "checkpoints"
    if (_PACKAGE / "checkpoints").is_dir()
    else _PACKAGE.parent / "checkpoints"
)


class ModelFacts(NamedTuple):
    prior: bool  # the model's own, where it has no twin
    has_twin: bool
    last_step: int | None  # by which greedy has stopped, if the model is self-terminating
    fingerprint: str  # the checkpoint's folder and the start of its weights' SHA-256


class Family:
    """NAME-prior and NAME-plain are twins; a folder that is just NAME has no twin."""

    def __init__(self, folder: Path, device: torch.device, tuned: bool = True) -> None:
        self.folder, self.device, self.tuned = folder, device, tuned and device.type == "cpu"
        self._folders = {path.parent.name for path in folder.glob(f"*/{checkpoint.CONFIG}")}
        # A folder without a card tagger borrows the bundled one, and its own gives the kinds.
        own = (folder / CARDS).is_dir()
        self.item_tagger = None if own else checkpoint.load(folder / "tagger", Tagger).to(device)
        self.tagger = checkpoint.load((folder if own else BUNDLED) / CARDS, CardTagger).to(device)
        if self.tuned:
            tune_layers(self.tagger)
        self._loaded: dict[str, Seq2Seq] = {}
        self._digests: dict[str, str] = {}
        self._lock = threading.Lock()
        names = {name.removesuffix("-prior").removesuffix("-plain") for name in self._folders}
        first = [name for name in (DEFAULT_MODEL, "early", "classic") if name in names]
        self.names = first + sorted(names - {"tagger", CARDS, *first})

    def has_twin(self, name: str) -> bool:
        return name not in self._folders

    def checkpoint_name(self, name: str, prior: bool) -> str:
        if name not in (DEFAULT_MODEL, *self.names):
            raise ValueError(f"There is no model {name!r:.40}. Use: {', '.join(self.names)}.")
        return f"{name}-{'prior' if prior else 'plain'}" if self.has_twin(name) else name

    def describe(self, name: str, prior: bool) -> ModelFacts:
        stored, config = self.checkpoint_name(name, prior), self.get(name, prior).config
        if stored not in self._digests:
            weights = (self.folder / stored / checkpoint.WEIGHTS).read_bytes()
            self._digests[stored] = f"{stored} {hashlib.sha256(weights).hexdigest()[:12]}"
        last_step = guaranteed_last_step(config.epsilon) if config.epsilon else None
        return ModelFacts(config.prior, self.has_twin(name), last_step, self._digests[stored])

    def results_file(self, name: str) -> dict[str, Any]:
        """The figures measured on these checkpoints; empty where there are none."""
        path = self.folder / f"{name}.json"
        return dict(json.loads(path.read_bytes())) if path.exists() else {}

    def get(self, name: str, prior: bool) -> Seq2Seq:
        return self._seq2seq(self.checkpoint_name(name, prior), name, prior)

    def headline(self, name: str, prior: bool) -> Seq2Seq | None:
        stored = f"{self.checkpoint_name(name, prior)}/{HEADLINE}"
        writes = stored in self._loaded or (self.folder / stored).is_dir()
        return self._seq2seq(stored, name, prior) if writes else None

    def _seq2seq(self, stored: str, name: str, prior: bool) -> Seq2Seq:
        with self._lock:
            if stored not in self._loaded:
                model = checkpoint.load(self.folder / stored, Seq2Seq)
                if self.has_twin(name) and model.config.prior != prior:
                    raise checkpoint.CheckpointError(
                        f"{self.folder / stored} is misnamed: it was trained "
                        f"{'without' if prior else 'with'} the prior."
                    )
                self._loaded[stored] = TunedSeq2Seq(model) if self.tuned else model.to(self.device)
            return self._loaded[stored]
