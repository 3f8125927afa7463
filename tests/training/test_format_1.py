"""What users stored with the first release. That release's own code wrote `data/format-1`."""

import json
import shutil
from pathlib import Path

import pytest
import torch

from jdsum import Summarizer
from jdsum.cli import main
from jdsum.model import checkpoint
from jdsum.training.evaluation.report import quality_tables

STORED = Path(__file__).parents[1] / "data" / "format-1"


@pytest.mark.parametrize("strategy", ["greedy", "beam"])
def test_checkpoints_write_what_they_wrote_then_and_gain_a_card(strategy):
    text = "负责合同的维护，以及门店；熟悉设备者优先；月薪九千，双休"
    result = Summarizer.load(STORED / "mine").summarize(text, strategy)
    assert [(item.kind, item.phrases) for item in result.items] == [
        ("duty", ["合同维护", "门店"]),
        ("requirement", ["设备"]),
        ("other", []),
    ]
    assert result.headline is None and result.to_dict()["headline"] is None
    assert result.cards[0].pay.low == 9000


def test_an_unfinished_run_ends_where_it_would_have(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path / "stored"))
    schedule = "--batch-size 8 --learning-rate 0.02 --steps 4 --device cpu"
    assert (
        main(f"train items.jsonl {schedule} --init mine/trained-prior -o unfinished".split()) == 0
    )
    now, then, start = (
        torch.nn.utils.parameters_to_vector(checkpoint.load_any(Path(name)).parameters())
        for name in ("unfinished", "finished", "mine/trained-prior")
    )
    assert (now - then).norm() < 0.2 * (start - then).norm()


def test_results_are_still_tabulated():
    stored = json.loads((STORED / "evaluation.json").read_bytes())
    assert "| beam, prior | 0.667 (0.642–0.689) |" in quality_tables(stored)
