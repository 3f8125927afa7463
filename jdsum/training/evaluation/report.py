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
    ours = overall[headline]["phrase_f1"][0]
    parts += [
        f"The {name} beats the seq2seq ({headline}) on phrase F1: {theirs:.3f} against {ours:.3f}."
        for name, figures in overall.items()
        if "," not in name and name != "references" and (theirs := figures["phrase_f1"][0]) > ours
    ]
    return "\n\n".join(parts)
