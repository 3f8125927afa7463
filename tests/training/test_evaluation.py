import re
from pathlib import Path

import numpy as np
import pytest

from jdsum.decoding.settings import Settings
from jdsum.training.evaluation.bootstrap import estimate
from jdsum.training.evaluation.overlap import phrase_f1, rouge_l
from jdsum.training.evaluation.quality import evaluate
from jdsum.training.evaluation.report import figures_table, quality_tables

DOCS = Path(__file__).parents[2] / "docs"


def test_overlap_counts():
    assert phrase_f1(["Spring Boot", "a", "a"], ["springboot", "a"]) == (4, 5)
    assert rouge_l(["绩效", "考核表"], ["绩效考评表"]) == (8, 10)
    assert phrase_f1([], []) == rouge_l([], []) == (0, 0)


def test_the_interval_matches_the_binomial_one():
    sums = np.array([[n % 2, 1] for n in range(400)], dtype=float)
    assert estimate(sums) == pytest.approx([0.5, 0.451, 0.549], abs=0.006)


@pytest.fixture(scope="module")
def report(summarizer, sample):
    return evaluate(summarizer, sample, "trained", Settings(), {})


def test_quality_on_unseen_trades_does_not_drop(report):
    systems = report["groups"]["all"]
    beam = {metric: figure[0] for metric, figure in systems["beam, prior"].items()}
    assert beam["phrase_f1"] >= 0.67
    assert beam["rouge_l"] >= 0.885
    assert beam["kind_accuracy"] >= 0.98
    assert beam["invented"] < 0.01
    assert report["rates"]["summary_f1"][0] >= 0.35
    assert beam["rouge_l"] - systems["beam, prior, punctuation stripped"]["rouge_l"][0] < 0.04
    assert (
        systems["ancestral, prior"]["invented"][0] < systems["ancestral, no prior"]["invented"][0]
    )
    assert systems["references"]["phrase_f1"] == [1, 1, 1]
    assert 0 < systems["TF-IDF"]["phrase_f1"][0] < 0.3


def test_another_model_is_not_credited_with_the_default_summary(summarizer, sample, tmp_path):
    path = tmp_path / "two.jsonl"
    path.write_bytes(b"\n".join(sample.read_bytes().splitlines()[:2]))
    for model in ("trained", "early"):
        rates = evaluate(summarizer, path, model, Settings(), {})["rates"]
        assert ("summary_f1" in rates) == (model == "trained")


def test_the_table_says_beats_only_with_a_paired_interval_above_zero(report):
    for lead, said in (([0.03, 0.01, 0.05], True), ([0.03, -0.01, 0.07], False)):
        tables = quality_tables(report | {"leads": {"tagger": lead}})
        assert ("The tagger beats the seq2seq" in tables) == said


def test_the_docs_hold_the_figures_of_the_results_files(summarizer):
    real, written, items = map(summarizer.measured, ("cards-real", "cards-written", "evaluation"))
    table = figures_table(real, written, items)
    assert table in (DOCS / "model-card.md").read_text(encoding="utf-8")
    readme = (DOCS.parent / "README.md").read_text(encoding="utf-8")
    rows = readme.split("## How good")[1].split("##")[0].splitlines()
    quoted = [row for row in rows if row.startswith("| ") and "0." in row]
    assert quoted and set(quoted) <= set(re.sub(r" \(\d.*?\)", "", table).splitlines())


def test_the_readme_opens_with_the_models_own_output(summarizer):
    readme = (DOCS.parent / "README.md").read_text(encoding="utf-8")
    result = summarizer.summarize(readme.split("```text\n")[1].split("```")[0])
    assert f"`{result.headline}`" in readme and f"`{result.cards[0].line()}`" in readme
