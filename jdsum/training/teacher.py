"""The teacher: a card tagger on fine-tuned BERT, which labels postings for the bundled one."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from torch import nn

from jdsum.model import checkpoint
from jdsum.model.card_tagger import CardTagger
from jdsum.training import bert
from jdsum.training.card_corpus import LabelledCard
from jdsum.training.card_examples import posting_examples
from jdsum.training.card_objective import CardObjective
from jdsum.training.corpus import LabelledItem
from jdsum.training.loop import Run, Schedule
from jdsum.training.starts import Recipe, card_tagger
from jdsum.training.train import RESUME_FILE

_BERT_FOLDER = "bert"
_BERT_PACE = 0.06  # BERT's learning rate, as a share of the tagger's


def fit(
    cards: Sequence[LabelledCard],
    items: Sequence[LabelledItem],
    init: Path,
    out: Path,
    schedule: Schedule,
) -> None:
    recipe, reader = Recipe("cards", init=init, schedule=schedule), bert.WordBert()
    tagger = card_tagger(cards, items, recipe, bert.WIDTH)
    objective = CardObjective(tagger, posting_examples(cards, items, schedule.seed), reader)
    both, paces = nn.ModuleList([tagger, reader]), {tagger: 1.0, reader: _BERT_PACE}
    run = Run(both, schedule, out / RESUME_FILE, recipe.identity(items, cards), paces)
    run.advance(objective, objective.lengths, schedule.steps)
    run.take_average()
    reader.save(out / _BERT_FOLDER)
    checkpoint.save(tagger, out, asdict(schedule))
    run.path.unlink()


def load(folder: Path) -> tuple[CardTagger, bert.WordBert]:
    return checkpoint.load(folder, CardTagger), bert.WordBert(folder / _BERT_FOLDER).eval()
