import json
from pathlib import Path

import pytest
from markupsafe import escape

from jdsum.lab.findings import best_choice, findings_markdown, read_findings
from jdsum.lab.hypotheses import HYPOTHESES
from jdsum.ui.render.questions import findings_html
from jdsum.ui.strings import Say

TESTS = Path(__file__).parents[1]


def test_advice_is_the_best_of_what_meets_the_need():
    def choice(rouge_l, repeats=0, invents=0, **view):
        faults = {"repeats": repeats, "invents": invents, "endless": 0}
        return faults | {"rouge_l": rouge_l, "view": {"strategy": "greedy"} | view}

    choices = [
        choice(0.9, invents=0.1),
        choice(0.8, strategy="beam", no_repeat_ngram=1),
        choice(0.7, no_repeat_ngram=1),
        choice(0.6, repeats=0.1),
    ]
    uses = "closest", "faultless", "quick", "reuse"
    assert [best_choice(choices, use) for use in uses] == choices
    assert best_choice(choices[:1], "faultless") is None


def test_a_file_of_format_1_opens_whole():
    stored = json.loads((TESTS / "data/findings-format-1.json").read_bytes())
    cards = findings_html(read_findings(stored), (), Say("en")).split("<article")[1:]
    for claim, card in zip(stored["claims"], cards, strict=True):
        assert claim["title"]["en"] in card
        for test in claim["tests"]:
            assert escape(test["label"]["en"]) in card
            assert f"{test['difference'][1]:+.3f}" in card
            assert all(f"{value:.3f}" in card for value in test["values"])
    assert [cards[n].split('"answer">')[1][:3] for n in (0, 1, 6)] == ["Too", "Yes", "No,"]
    assert cards[5].count("<polyline") == 6


def test_a_later_format_is_refused():
    with pytest.raises(ValueError, match="format version 3"):
        read_findings({"format_version": 3})


def test_the_docs_and_the_tab_come_from_one_file(summarizer):
    report = read_findings(summarizer.measured("findings"))
    assert findings_markdown(report) in (TESTS.parent / "docs/findings.md").read_text("utf-8")
    assert [finding["name"] for finding in report["findings"]] == [h.name for h in HYPOTHESES]
