"""The teacher: a tagger on fine-tuned BERT, which labels the postings for the shipped models."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import torch
from torch import Tensor, nn

from jdsum.model import checkpoint
from jdsum.model.tagger import Tagger
from jdsum.training import bert
from jdsum.training.corpus import LabelledItem
from jdsum.training.labelling import label_items
from jdsum.training.loop import Run, Schedule
from jdsum.training.objectives import TaggerObjective
from jdsum.training.train import RESUME_FILE, examples_of

_BERT_FOLDER = "bert"
_BERT_PACE = 0.05  # BERT's learning rate, as a share of the tagger's


def fit(items: Sequence[LabelledItem], init: Path, out: Path, schedule: Schedule) -> None:
    start, reader, examples = checkpoint.load(init, Tagger), bert.WordBert(), examples_of(items)
    torch.manual_seed(schedule.seed)
    tagger = Tagger(replace(start.config, context_width=bert.WIDTH, dropout=0.2), start.vocabulary)
    tagger.encoder.words, tagger.encoder.characters = start.encoder.words, start.encoder.characters
    objective = TaggerObjective(tagger, examples)
    pieces = [reader.pieces(example.words) for example in examples]

    def loss_of(batch: list[int]) -> Tensor:
        return objective(batch, reader([pieces[index] for index in batch]))

    both = nn.ModuleList([tagger, reader])
    identity = repr((schedule, len(examples)))
    run = Run(both, schedule, out / RESUME_FILE, identity, {tagger: 1.0, reader: _BERT_PACE})
    run.advance(loss_of, [sum(map(len, item)) for item in pieces], schedule.steps)
    run.take_average()
    reader.save(out / _BERT_FOLDER)
    checkpoint.save(tagger, out, asdict(schedule))
    run.path.unlink()


def label(texts: Sequence[str], teacher: Path, others: Sequence[Path]) -> list[LabelledItem]:
    """The teacher and any other taggers of the same vocabulary vote."""
    reader = bert.WordBert(teacher / _BERT_FOLDER).eval()
    reader.quantize()
    taggers = [checkpoint.load(folder, Tagger) for folder in (teacher, *others)]
    return label_items(texts, taggers, lambda items: reader(list(map(reader.pieces, items))))
