"""The study's two tasks: what their models train on, and the cases that they are measured on."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from jdsum.lab.laboratory import HEADLINES, ITEMS, Case, Laboratory
from jdsum.lab.subjects import HEADLINE_RECIPES, ITEM_RECIPES, train_subjects
from jdsum.pipeline import split_listed
from jdsum.summarizer import Summarizer
from jdsum.training.card_corpus import LabelledCard
from jdsum.training.corpus import LabelledItem, Posting
from jdsum.training.objectives import Example


class Budget(NamedTuple):
    work: Path
    steps: int
    seeds: int
    device: str = "auto"

    def folders(self, task: str) -> list[Path]:
        return [self.work / f"{task}-steps-{self.steps}-seed-{n}" for n in range(self.seeds)]


def item_cases(dev: Sequence[Posting]) -> list[Case]:
    cases = []
    summarised = ([item for item in posting.items if item.kind != "other"] for posting in dev)
    for number, items in enumerate(filter(None, summarised)):
        for item, cut in zip(items, split_listed([i.text for i in items]).items, strict=True):
            if len(cut.pieces) == 1:  # The models read a longer item in pieces.
                words = cut.pieces[0].words
                example = Example(words, item.word_positions(words), item.kind)
                cases.append(Case(number, cut.pieces[0], item.phrases, example))
    return cases


def headline_cases(dev: Sequence[LabelledCard], summarizer: Summarizer) -> list[Case]:
    """The reference is a posting's role and main points; the source is the tagger's outline."""
    cases: list[Case] = []
    for card in dev:
        if card.jobs == 1 and card.role and (piece := summarizer.piece(card.text, None)):
            main = dict.fromkeys(text for text, mention in card.mentions if "top" in mention.flags)
            cases.append(Case(len(cases), piece, [card.role, *main]))
    return cases


def item_laboratory(
    items: Sequence[LabelledItem], dev: Sequence[Posting], budget: Budget
) -> Laboratory:
    lab = Laboratory(item_cases(dev), budget.folders(ITEMS), budget.steps)
    train_subjects(ITEM_RECIPES, items, (), lab.folders, budget.steps, budget.device)
    return lab


def unseen(cards: Sequence[LabelledCard], dev: Sequence[LabelledCard]) -> list[LabelledCard]:
    held_out = {card.text for card in dev}
    return [card for card in cards if card.text not in held_out]


def headline_laboratory(
    cards: Sequence[LabelledCard], dev: Sequence[LabelledCard], budget: Budget
) -> Laboratory:
    cases = headline_cases(dev, Summarizer.load(device=budget.device))
    lab = Laboratory(cases, budget.folders(HEADLINES), budget.steps)
    train_subjects(
        HEADLINE_RECIPES, (), unseen(cards, dev), lab.folders, budget.steps, budget.device
    )
    return lab
