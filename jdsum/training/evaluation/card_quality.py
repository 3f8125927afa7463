"""Score the cards, and every strategy's headlines, on postings that are labelled whole."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from jdsum.decoding import DEFAULT_STRATEGIES, DEFAULT_STRATEGY, Settings
from jdsum.pipeline import Request
from jdsum.summarizer import Summarizer
from jdsum.training.card_corpus import LabelledCard, read_labels
from jdsum.training.evaluation.bootstrap import difference, estimate
from jdsum.training.evaluation.card_scores import CARD_MEASURES, HEADLINE_MEASURES, CardAnswer

FORMAT_VERSION = 1
Sums = dict[str, dict[str, np.ndarray]]  # by system, then by measure: [postings, 2]


def _given(path: Path, references: Sequence[LabelledCard]) -> list[CardAnswer]:
    cards = read_labels(path)[0]
    if [card.text for card in cards] != [card.text for card in references]:
        raise ValueError(f"{path} does not label the same postings in the same order.")
    return list(map(CardAnswer.of_label, cards))


def _estimates(sums: Sums) -> dict[str, dict[str, list[float]]]:
    """A measure that nothing counted towards is left out."""
    return {
        system: {name: estimate(own) for name, own in measures.items() if own[:, 1].any()}
        for system, measures in sums.items()
    }


def evaluate_cards(
    summarizer: Summarizer,
    path: Path,
    references: Sequence[LabelledCard],
    model: str,
    settings: Settings,
    others: Mapping[str, Path],
) -> dict[str, Any]:
    """`others` names files with further systems' labels for the same postings."""
    truths, texts = list(map(CardAnswer.of_label, references)), [card.text for card in references]
    headlines: Sums = {}
    for prior in (False, True) if summarizer.describe(model).has_twin else (True,):
        runs = summarizer.run(
            texts, Request(DEFAULT_STRATEGIES, model, prior, settings, items=False)
        )
        suffix = "prior" if runs[0][DEFAULT_STRATEGY].prior else "no prior"
        for strategy in DEFAULT_STRATEGIES:
            pairs = [
                (headline, truth)
                for run, truth in zip(runs, truths, strict=True)
                if truth.jobs == 1 and (headline := run[strategy].headline) is not None
            ]
            if pairs:
                headlines[f"{strategy}, {suffix}"] = {
                    name: np.array([measure(*pair) for pair in pairs], float)
                    for name, measure in HEADLINE_MEASURES.items()
                }
    systems = {"jdsum": [CardAnswer.of_result(run[DEFAULT_STRATEGY]) for run in runs]}
    systems |= {name: _given(file, references) for name, file in others.items()}
    cards = {
        system: {n: np.array(list(map(f, own, truths)), float) for n, f in CARD_MEASURES.items()}
        for system, own in systems.items()
    }
    beam, greedy = (headlines.get(f"{strategy}, {suffix}", {}) for strategy in ("beam", "greedy"))
    return {
        "format_version": FORMAT_VERSION,
        "data": {"file": path.name, "postings": len(references)},
        "model": model,
        "settings": dict(settings),
        "cards": _estimates(cards),
        "headlines": _estimates(headlines),
        "beam_less_greedy": {name: difference(beam[name], greedy[name]) for name in beam},
    }
