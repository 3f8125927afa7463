"""The quality figures as Markdown, for the terminal and the docs."""

from collections.abc import Iterable, Sequence
from typing import Any

from jdsum.training.evaluation.bootstrap import RESAMPLES

_COLUMNS = {
    "phrase_f1": ("phrase F1", ".3f"),
    "rouge_l": ("ROUGE-L", ".3f"),
    "invented": ("invented", ".1%"),
    "repetition": ("rep-w", ".3f"),
    "unterminated": ("not stopped", ".1%"),
    "empty": ("empty", ".1%"),
    "length": ("words", ".1f"),
}
_RATES = {
    "summary_f1": ("Posting's summary against `top`, phrase F1", ".3f"),
    "strategies_differ": ("Items on which the five strategies differ", ".1%"),
    "prior_changes_row": ("Items on which the prior changes any strategy's output", ".1%"),
    "prior_changes_beam": ("Items on which the prior changes beam's output", ".1%"),
}
_CARD_ROWS = {
    "entities": ("entity F1, exact text and type", ".3f"),
    "main": ("main points F1", ".3f"),
    "wish": ("wishes F1", ".3f"),
    "tool": ("tools F1", ".3f"),
    "pay": ("pay F1", ".3f"),
    "place": ("place F1", ".3f"),
    "certificate": ("certificates F1", ".3f"),
    "excluded": ("exclusions F1", ".3f"),
    "degree": ("degree right", ".3f"),
    "years": ("years right", ".3f"),
    "jobs": ("number of jobs right", ".3f"),
    "role": ("role ROUGE-L", ".3f"),
}
_HEADLINE_COLUMNS = {
    "role": ("role ROUGE-L", ".3f"),
    "phrases": ("phrases", ".2f"),
    "near_main": ("near a main point", ".1%"),
    "repeats": ("repeats", ".1%"),
    "invented": ("invents in a phrase", ".1%"),
    "unterminated": ("not stopped", ".1%"),
}


def markdown_table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def _figure(estimate: Sequence[float], style: str) -> str:
    value, low, high = (format(number, style) for number in estimate)
    return value if low == high else f"{value} ({low}–{high})"


def quality_tables(report: dict[str, Any]) -> str:
    data, headline, overall = report["data"], report["headline"], report["groups"]["all"]
    parts = [
        f"{data['file']}: {data['items']} items of {data['postings']} postings. Model "
        f"{report['model']}, predicted kinds, seed {report['settings']['seed']}, length cap "
        f"{report['settings']['max_length']}. In brackets, 95% intervals from {RESAMPLES} "
        "resamples of the postings."
    ]
    for group, systems in report["groups"].items():
        rows = (
            [name, *(_figure(figures[metric], style) for metric, (_, style) in _COLUMNS.items())]
            for name, figures in systems.items()
        )
        parts.append(
            markdown_table([f"{group} postings", *(n for n, _ in _COLUMNS.values())], rows)
        )
    rates = [["Kind accuracy", _figure(overall[headline]["kind_accuracy"], ".3f")]]
    rates += [
        [n, _figure(report["rates"][k], s)] for k, (n, s) in _RATES.items() if k in report["rates"]
    ]
    parts.append(markdown_table(["measure", "value"], rates))
    parts += [
        f"The {name} beats the seq2seq ({headline}) on phrase F1, by {_figure(gap, '.3f')}, paired."
        for name, gap in report.get("leads", {}).items()
        if gap[1] > 0
    ]
    return "\n\n".join(parts)


def _cells(figures: dict[str, Sequence[float]], columns: dict[str, tuple[str, str]]) -> list[str]:
    return [_figure(figures[m], style) if m in figures else "" for m, (_, style) in columns.items()]


def card_tables(report: dict[str, Any]) -> str:
    data, cards = report["data"], report["cards"]
    columns = (_cells(figures, _CARD_ROWS) for figures in cards.values())
    rows = zip((name for name, _ in _CARD_ROWS.values()), *columns, strict=True)
    parts = [
        f"{data['file']}: {data['postings']} postings, from their raw text. In brackets, 95% "
        f"intervals from {RESAMPLES} resamples of the postings.",
        markdown_table(["card", *cards], rows),
    ]
    if headlines := report["headlines"]:
        gaps = {"beam less greedy, paired": report["beam_less_greedy"]}
        head = [f"headline, {report['model']}", *(n for n, _ in _HEADLINE_COLUMNS.values())]
        lines = (
            [name, *_cells(own, _HEADLINE_COLUMNS)] for name, own in (headlines | gaps).items()
        )
        parts.append(markdown_table(head, lines))
    return "\n\n".join(parts)


def figures_table(real: dict[str, Any], written: dict[str, Any], items: dict[str, Any]) -> str:
    """The model card's one table, from the three results files."""
    sets, usual = (real, written), items["headline"]
    columns = [
        _cells(own["cards"]["jdsum"], _CARD_ROWS)
        + _cells(own["headlines"][usual], _HEADLINE_COLUMNS)
        for own in sets
    ]
    names = [name for name, _ in _CARD_ROWS.values()]
    names += [f"headline: {name}" for name, _ in _HEADLINE_COLUMNS.values()]
    rows = [list(row) for row in zip(names, *columns, strict=True)]
    rows += [
        [f"item phrase F1: {name}", _figure(figures["phrase_f1"], ".3f"), ""]
        for name, figures in items["groups"]["all"].items()
        if name in (usual, "TF-IDF", *items["leads"])
    ]
    return markdown_table(["figure", "real", "written"], rows)
