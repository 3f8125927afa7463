import json
from pathlib import Path

import numpy as np
import pytest

from jdsum.decoding.settings import Settings
from jdsum.training.evaluation.bootstrap import estimate
from jdsum.training.evaluation.overlap import phrase_f1, rouge_l
from jdsum.training.evaluation.quality import evaluate
from jdsum.training.evaluation.report import quality_tables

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


def test_the_table_says_when_a_tagger_wins(report):
    changed = json.loads(json.dumps(report))
    for score, said in ((0.99, True), (0.01, False)):
        changed["groups"]["all"]["tagger"]["phrase_f1"][0] = score
        assert ("The tagger beats the seq2seq" in quality_tables(changed)) == said


def test_the_docs_hold_the_figures_of_the_results_file(summarizer):
    text = (DOCS / "model-card.md").read_text(encoding="utf-8")
    lines = quality_tables(summarizer.measured("evaluation")).splitlines()
    figures = [line for line in lines if line.startswith(("|", "**"))]
    assert figures and [line for line in figures if line not in text] == []
