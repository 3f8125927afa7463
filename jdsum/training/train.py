"""Make a checkpoint from labelled items."""

import hashlib
import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import torch

from jdsum.model import checkpoint
from jdsum.model.config import ModelConfig
from jdsum.model.device import choose_device
from jdsum.model.seq2seq import Seq2Seq
from jdsum.model.tagger import Tagger
from jdsum.text.items import MAX_ITEM_CHARACTERS
from jdsum.text.rebalance import learn_merges
from jdsum.text.vocab import Vocabulary, commonest
from jdsum.text.words import cut_characters, cut_words
from jdsum.training.corpus import LabelledItem
from jdsum.training.loop import Run, Schedule, stamp_of
from jdsum.training.objectives import Example, Seq2SeqObjective, TaggerObjective

RESUME_FILE = "resume.safetensors"
SIZES = {
    "full": ModelConfig(),
    "small": ModelConfig(32, 32, 128, 1, dropout=0.1, decoder_width=128, token_width=64),
}
CLASSIC_SIZES = {
    "full": ModelConfig(32, 32, 224, 1, 0.2, decoder_width=224, token_width=96, classic=True),
    "small": ModelConfig(8, 16, 128, 1, 0.0, decoder_width=128, token_width=64, classic=True),
}
VARIANTS = ("standard", "self-terminating", "rebalanced", "characters")
_READ_WORDS, _READ_CHARACTERS, _WRITTEN_WORDS = 8000, 3000, 2000
_CLASSIC_WRITTEN_WORDS = 5000  # at full size; it has no placeholders for the rest
_EPSILON = 0.01  # Greedy stops by step 69; a larger one taxes outputs of ordinary length.
_MERGE_FROM = 0.1  # as in Fu et al.'s release
_UNPUNCTUATED = 0.12  # the share of items that is also shown without punctuation


@dataclass(frozen=True)
class Recipe:
    architecture: str = "seq2seq"
    size: str = "full"
    variant: str = "standard"
    prior: bool = True
    init: Path | None = None  # a checkpoint that gives the sizes, vocabulary and first weights
    schedule: Schedule = field(default_factory=Schedule)
    classic: bool = field(default=False, repr=False)

    def identity(self, items: Sequence[LabelledItem]) -> str:
        """Stored in resume files, so a new field may show in it only when it is set."""
        described = repr((self, list(items))) + "classic" * self.classic
        return hashlib.sha256(described.encode()).hexdigest()


def augmented(items: Sequence[LabelledItem], seed: int) -> list[LabelledItem]:
    rng = random.Random(seed)
    bare = (item.without_punctuation() for item in items if rng.random() < _UNPUNCTUATED)
    return [*items, *(item for item in bare if item.text.strip())]


def examples_of(items: Sequence[LabelledItem], characters: bool = False) -> list[Example]:
    examples = []
    for item in items:
        words = cut_characters(cut_words(item.text)) if characters else cut_words(item.text)
        examples.append(Example(words, item.word_positions(words), item.kind))
    return examples


def _with_outputs(
    vocabulary: Vocabulary, examples: Sequence[Example], recipe: Recipe
) -> Vocabulary:
    phrases = [[e.words[at].key for at in phrase] for e in examples for phrase in e.phrases]
    most = _CLASSIC_WRITTEN_WORDS if recipe.classic and recipe.size == "full" else _WRITTEN_WORDS
    outputs = commonest(Counter(key for phrase in phrases for key in phrase), most)
    known = set(outputs)
    merges = learn_merges(phrases, _MERGE_FROM) if recipe.variant == "rebalanced" else []
    merges = [(left, right) for left, right in merges if known.issuperset(left + right)]
    return replace(vocabulary, outputs=outputs, merges=merges)


def prepare(
    items: Sequence[LabelledItem], recipe: Recipe
) -> tuple[Tagger | Seq2Seq, list[Example]]:
    """The model as training starts, and what it trains on."""
    start = checkpoint.load_any(recipe.init) if recipe.init else None
    sizes = CLASSIC_SIZES if recipe.classic else SIZES
    config = replace(start.config if start else sizes[recipe.size], prior=recipe.prior)
    if recipe.classic and not config.classic:
        raise ValueError(
            f"{recipe.init} is not a classic model, so --classic cannot start from it."
        )
    if config.classic and recipe.architecture != "seq2seq":
        raise ValueError("Only a seq2seq can be classic.")
    if isinstance(start, Seq2Seq):
        if start.config.prior != recipe.prior or recipe.variant != "standard":
            flag = "without" if start.config.prior else "with"
            raise ValueError(
                f"{recipe.init} keeps its design: train it {flag} --no-prior, and with no --variant."
            )
    else:
        epsilon = _EPSILON if recipe.variant == "self-terminating" else 0.0
        config = replace(config, epsilon=epsilon, characters=recipe.variant == "characters")
    if recipe.architecture == "seq2seq":
        items = [item for item in items if item.kind != "other"]
    if not items:
        raise ValueError("The data holds no item to train on.")
    if long := next((item for item in items if len(item.text) > MAX_ITEM_CHARACTERS), None):
        raise ValueError(f"An item is over {MAX_ITEM_CHARACTERS} characters; split it: {long.text}")
    examples = examples_of(augmented(items, recipe.schedule.seed), config.characters)
    vocabulary = (
        start.vocabulary
        if start
        else Vocabulary.build((e.words for e in examples), _READ_WORDS, _READ_CHARACTERS)
    )
    if recipe.architecture == "seq2seq" and not isinstance(start, Seq2Seq):
        vocabulary = _with_outputs(vocabulary, examples, recipe)
    torch.manual_seed(recipe.schedule.seed)
    model = checkpoint.ARCHITECTURES[recipe.architecture](config, vocabulary)
    if start:
        model.load_state_dict(start.state_dict(), strict=False)
    return model, examples


def train(
    items: Sequence[LabelledItem],
    out: Path,
    recipe: Recipe,
    device: str = "auto",
    stop_after: int | None = None,
    pauses: Sequence[int] = (),
    on_pause: Callable[[int, Tagger | Seq2Seq], None] = lambda step, model: None,
) -> None:
    """Train, or go on with the unfinished run in `out`, and write the checkpoint there."""
    schedule = recipe.schedule
    if stop_after is not None and stop_after < 1:
        raise ValueError("--stop-after must be 1 or more.")
    if (out / checkpoint.CONFIG).exists() and not (out / RESUME_FILE).exists():
        raise ValueError(f"{out} already holds a finished checkpoint. Choose another folder.")
    target = choose_device(device)
    model, examples = prepare(items, recipe)
    model.to(target)
    loss_of = (
        TaggerObjective(model, examples)
        if isinstance(model, Tagger)
        else Seq2SeqObjective(model, examples)
    )
    path, identity = out / RESUME_FILE, recipe.identity(items)
    # Under the bare identity, a run began with the prior on the continue logit and must keep it.
    begun_so = path.exists() and stamp_of(path).get("identity") == identity
    if recipe.variant == "self-terminating" and recipe.prior and not begun_so:
        model.config, identity = replace(model.config, spares_continuing=True), f"{identity} spared"
    run = Run(model, schedule, path, identity)
    last = min(stop_after or schedule.steps, schedule.steps)
    for pause in (step for step in [*pauses, last] if run.step < step <= last):
        run.advance(loss_of, [len(example.words) for example in examples], pause)
        on_pause(pause, model)
    run.take_average()
    checkpoint.save(model, out, asdict(schedule) | {"steps_done": run.step, "items": len(items)})
    if run.step == schedule.steps:
        run.path.unlink()
