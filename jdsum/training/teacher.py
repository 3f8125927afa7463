"""The teacher: taggers on frozen BERT features, which label the postings for the shipped models."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import torch
from torch import Tensor

from jdsum.model import checkpoint
from jdsum.model.tagger import Tagger
from jdsum.text.words import Word, cut_words
from jdsum.training import bert
from jdsum.training.corpus import LabelledItem
from jdsum.training.labelling import label_items
from jdsum.training.loop import Run, Schedule
from jdsum.training.objectives import TaggerObjective
from jdsum.training.train import RESUME_FILE, examples_of


def _pooled(characters: Tensor, words: Sequence[Word]) -> Tensor:
    shares = torch.zeros(len(words), len(characters))
    for row, word in enumerate(words):
        shares[row, word.start : word.end] = 1 / len(word.key)
    return (shares @ characters.float()).half()


def fit(
    files: Sequence[Sequence[LabelledItem]], init: Path, out: Path, cache: Path, schedule: Schedule
) -> None:
    examples = [
        example._replace(context=_pooled(characters, example.words))
        for items in files
        for example, characters in zip(
            examples_of(items), bert.character_features([i.text for i in items], cache), strict=True
        )
    ]
    start = checkpoint.load(init, Tagger)
    torch.manual_seed(schedule.seed)
    model = Tagger(replace(start.config, context_width=bert.WIDTH, dropout=0.3), start.vocabulary)
    model.encoder.words, model.encoder.characters = start.encoder.words, start.encoder.characters
    run = Run(model, schedule, out / RESUME_FILE, repr((schedule, len(examples))))
    run.advance(TaggerObjective(model, examples), [len(e.words) for e in examples], schedule.steps)
    run.take_average()
    checkpoint.save(model, out, asdict(schedule))
    run.path.unlink()


def label(texts: Sequence[str], teachers: Sequence[Path], cache: Path) -> list[LabelledItem]:
    taggers = [checkpoint.load(folder, Tagger) for folder in teachers]
    labelled: list[LabelledItem] = []
    for first in range(0, len(texts), bert.SHARD):
        shard = texts[first : first + bert.SHARD]
        features = bert.character_features(shard, cache)
        contexts = [_pooled(f, cut_words(text)) for f, text in zip(features, shard, strict=True)]
        labelled += label_items(shard, taggers, contexts)
    return labelled
