"""Reading findings.json: the page and the docs take their sentences and tables from here.

A text in the file is a key of wording/findings.toml or, from format 1, a text for each language.
"""

from collections.abc import Callable, Iterator
from typing import Any

from jdsum.lab.verdicts import HOLDS, OPPOSITE, UNKNOWN
from jdsum.training.evaluation.report import markdown_table
from jdsum.wording import STRINGS, translate

FORMAT_VERSION = 2
Record = dict[str, Any]
Table = tuple[list[str], list[list[str]]]  # head, rows

_FORMER_VERDICTS = {"holds": HOLDS, "does not hold": OPPOSITE, "too close to call": UNKNOWN}
_FAULTS = ("repeats", "invents", "endless")
_RARE = 0.01
# What a use needs of a choice: the faults that must be rare, and a test of its view.
_USES: dict[str, tuple[tuple[str, ...], Callable[[Record], bool]]] = {
    "closest": ((), lambda view: True),
    "faultless": (_FAULTS, lambda view: True),
    "quick": (_FAULTS, lambda view: view["strategy"] == "greedy"),
    "reuse": (("invents", "endless"), lambda view: view.get("no_repeat_ngram") != 1),
}


def _from_format_1(stored: Record) -> Record:
    """A claim had several comparisons, no margin, and one verdict over those that `counts`."""
    findings = []
    for number, claim in enumerate(stored["claims"], 1):
        results = [
            test | {"task": test["label"], "verdict": _FORMER_VERDICTS[test["verdict"]]}
            for test in claim["tests"]
        ]
        if curves := claim.get("curves"):
            results[0]["curves"] = {"steps": curves["steps"], "arms": list(curves["loss"].values())}
        findings.append(
            {
                "name": str(number),
                "topic": "former",
                "question": claim["title"],
                "verdict": _FORMER_VERDICTS[claim["verdict"]],
                "style": ".3f",
                "arms": [{"label": "A"}, {"label": "B"}],
                "results": results,
            }
        )
    return {"method": {"former": stored["method"]}, "findings": findings, "choices": {}}


def read_findings(stored: Record) -> Record:
    version = stored.get("format_version")
    if version not in range(1, FORMAT_VERSION + 1):
        raise ValueError(
            f"findings.json has format version {version}, and this jdsum reads up to version "
            f"{FORMAT_VERSION}. Upgrade jdsum."
        )
    return _from_format_1(stored) if version == 1 else stored


def text_of(text: str | dict[str, str], language: str) -> str:
    if isinstance(text, dict):
        return text[language]
    return translate(text, language) if text in STRINGS else text


def answer(finding: Record, language: str) -> str:
    """One sentence, made from the verdicts and figures so that it cannot disagree with them."""
    if "verdict" in finding:
        lead = text_of(f"lead_{finding['verdict']}", language)
        return translate("answer_former", language, lead=lead)
    label_a, label_b = (text_of(arm["label"], language) for arm in finding["arms"])
    common = {
        "measure": text_of(finding["measure"], language),
        "label_a": label_a,
        "label_b": label_b,
    }
    sentence = ""
    for result in finding["results"]:
        a, b = (format(value, finding["style"]) for value in result["values"])
        lead, task = (
            text_of(key, language) for key in (f"lead_{result['verdict']}", result["task"])
        )
        if sentence:
            sentence += translate(
                "answer_next", language, lead=lead.lower(), task=task.lower(), a=a, b=b
            )
        else:
            sentence = translate("answer_first", language, lead=lead, a=a, b=b, **common)
    return sentence + translate("answer_end", language)


def difference_text(finding: Record, result: Record) -> str:
    value, low, high = (format(figure, "+" + finding["style"]) for figure in result["difference"])
    return f"{value} [{low}, {high}]"


def margin_text(finding: Record, result: Record) -> str:
    return format(result["margin"], finding["style"]) if "margin" in result else "–"


def method_sentences(report: Record, language: str) -> list[str]:
    return [
        translate(f"method_{task}", language, **facts) for task, facts in report["method"].items()
    ]


def best_choice(choices: list[Record], use: str) -> Record | None:
    """The highest ROUGE-L among the choices that meet the use's needs."""
    faults, suits = _USES[use]
    fit = [c for c in choices if suits(c["view"]) and all(c[fault] < _RARE for fault in faults)]
    return max(fit, key=lambda choice: choice["rouge_l"], default=None)


def uses_table(report: Record, language: str) -> Table:
    def advice(choices: list[Record], use: str) -> str:
        best = best_choice(choices, use)
        return text_of(best["label"] if best else "use_nothing", language)

    tasks = report["choices"]
    head = [text_of(key, language) for key in ("use_when", *(f"task_{task}" for task in tasks))]
    return head, [
        [text_of(f"use_{use}", language), *(advice(choices, use) for choices in tasks.values())]
        for use in _USES
    ]


def choices_table(report: Record, language: str) -> Table:
    """Each cell holds one figure for each task."""
    styles = dict.fromkeys(_FAULTS, ".1%") | {"rouge_l": ".3f"}
    tasks = " / ".join(text_of(f"task_{task}", language) for task in report["choices"])
    return [tasks, *(text_of(f"column_{name}", language) for name in styles)], [
        [
            text_of(alike[0]["label"], language),
            *(" / ".join(format(c[name], style) for c in alike) for name, style in styles.items()),
        ]
        for alike in zip(*report["choices"].values(), strict=True)
    ]


def _markdown_rows(report: Record) -> Iterator[list[str]]:
    for finding in report["findings"]:
        sides = " vs ".join(text_of(arm["label"], "en") for arm in finding["arms"])
        for at, result in enumerate(finding["results"]):
            task = text_of(result["task"], "en")
            yield [
                f"… on {task.lower()}" if at else text_of(finding["question"], "en"),
                "" if at else sides,
                " vs ".join(format(value, finding["style"]) for value in result["values"]),
                difference_text(finding, result),
                margin_text(finding, result),
                result["verdict"],
            ]


def findings_markdown(report: Record) -> str:
    head = ["question", "A vs B", "measured", "A − B", "margin", "verdict"]
    return "\n\n".join(
        [
            " ".join(method_sentences(report, "en")),
            markdown_table(head, _markdown_rows(report)),
            markdown_table(*choices_table(report, "en")),
            markdown_table(*uses_table(report, "en")),
        ]
    )
