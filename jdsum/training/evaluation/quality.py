"""Score every strategy, the taggers and jieba's extractors on labelled postings."""

import logging
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from jdsum.decoding import DEFAULT_STRATEGIES, DEFAULT_STRATEGY, Settings
from jdsum.pipeline import DEFAULT_REQUEST, Request, Result, split_listed
from jdsum.summarizer import Summarizer
from jdsum.training.corpus import LabelledItem, read_items, read_postings
from jdsum.training.evaluation.answers import METRICS, Answer
from jdsum.training.evaluation.bootstrap import by_posting, difference, estimate
from jdsum.training.evaluation.overlap import Ratio, phrase_f1
from jdsum.training.labelling import label_items

FORMAT_VERSION = 1
_TOP_WORDS = 5


def _answers(result: Result) -> list[Answer]:
    return [Answer.of_output(item.kind, item.output) for item in result.items]


def _extracted(result: Result, extract: Callable[[str, int], list[str]]) -> list[Answer]:
    """An extractor's top words in the item's order. It is lent our kinds, having none."""
    answers = []
    for item in result.items:
        words = [] if item.kind == "other" else extract(item.text, _TOP_WORDS)
        words.sort(key=item.text.find)
        answers.append(Answer(item.kind, words, words))
    return answers


def _baselines(result: Result) -> dict[str, list[Answer]]:
    import jieba.analyse

    jieba.setLogLevel(logging.WARNING)
    return {
        "TF-IDF": _extracted(result, jieba.analyse.extract_tags),
        "TextRank": _extracted(result, jieba.analyse.textrank),
    }


def _differing(*systems: Sequence[Answer]) -> list[Ratio]:
    return [
        (len({tuple(answer.phrases) for answer in answers}) > 1, answers[0].summarised)
        for answers in zip(*systems, strict=True)
    ]


def _given(path: Path, references: Sequence[LabelledItem]) -> list[Answer]:
    items = read_items([path])
    if [item.text for item in items] != [item.text for item in references]:
        raise ValueError(f"{path} does not label the same items in the same order.")
    return list(map(Answer.of_label, items))


def evaluate(
    summarizer: Summarizer, path: Path, model: str, settings: Settings, others: Mapping[str, Path]
) -> dict[str, Any]:
    """`others` names files with further systems' labels for the same items."""
    postings = read_postings(path)
    references = [item for posting in postings for item in posting.items]
    if not references:
        raise ValueError(f"{path} holds no labelled item.")
    owners = [number for number, posting in enumerate(postings) for _ in posting.items]
    texts = [item.text for item in references]
    systems: dict[str, list[Answer]] = {}
    twins, listed = summarizer.describe(model).has_twin, split_listed(texts)
    for prior in (False, True) if twins else (True,):
        results = summarizer.run([listed], Request(DEFAULT_STRATEGIES, model, prior, settings))[0]
        suffix = "prior" if results[DEFAULT_STRATEGY].prior else "no prior"
        systems |= {f"{name}, {suffix}": _answers(result) for name, result in results.items()}
    headline = f"{DEFAULT_STRATEGY}, {suffix}"
    bare = split_listed([item.without_punctuation().text for item in references])
    usual = Request([DEFAULT_STRATEGY], model, True, settings)
    unpunctuated = summarizer.run([bare], usual)[0][DEFAULT_STRATEGY]
    systems[f"{headline}, punctuation stripped"] = _answers(unpunctuated)
    systems["tagger"] = list(
        map(
            Answer.of_label,
            label_items(texts, summarizer.family.item_tagger or summarizer.family.tagger),
        )
    )
    systems |= {name: _given(file, references) for name, file in others.items()}
    systems |= _baselines(results[DEFAULT_STRATEGY])
    systems["references"] = list(map(Answer.of_label, references))

    tech = np.array([posting.occupation == "tech" for posting in postings])
    groups = {"all": tech | ~tech} | ({"tech": tech, "other": ~tech} if 0 < tech.mean() < 1 else {})
    sums = {
        name: {m: by_posting(map(f, answers, references), owners) for m, f in METRICS.items()}
        for name, answers in systems.items()
    }
    shown = {
        "strategies_differ": _differing(*(systems[f"{s}, {suffix}"] for s in DEFAULT_STRATEGIES))
    }
    if twins:
        changes = [
            _differing(systems[f"{s}, prior"], systems[f"{s}, no prior"])
            for s in DEFAULT_STRATEGIES
        ]
        shown["prior_changes_row"] = [max(cells) for cells in zip(*changes, strict=True)]
        shown["prior_changes_beam"] = _differing(systems["beam, prior"], systems["beam, no prior"])
    rates = {name: estimate(by_posting(ratios, owners)) for name, ratios in shown.items()}
    # A posting's summary always comes from the default model, so it says nothing of another.
    if model == DEFAULT_REQUEST.model and (topped := [p for p in postings if p.top]):
        whole = summarizer.run([posting.text for posting in topped])
        pairs = zip(whole, topped, strict=True)
        rates["summary_f1"] = estimate(
            np.array([phrase_f1(r[DEFAULT_STRATEGY].summary, p.top) for r, p in pairs])
        )
    return {
        "format_version": FORMAT_VERSION,
        "data": {"file": path.name, "postings": len(postings), "items": len(references)},
        "model": model,
        "settings": dict(settings),
        "headline": headline,
        "groups": {
            group: {
                name: {m: estimate(s[rows]) for m, s in of.items()} for name, of in sums.items()
            }
            for group, rows in groups.items()
        },
        "rates": rates,
        "leads": {
            name: difference(sums[name]["phrase_f1"], sums[headline]["phrase_f1"])
            for name in ("tagger", *others)
        },
    }
