import csv
import gzip
import json
import subprocess
import sys

import pytest

from jdsum.batch.job import BatchJob
from jdsum.cards import joined
from jdsum.cli import main
from jdsum.ui.examples import EXAMPLES

JD = EXAMPLES["receptionist"]


def test_standard_input_to_json(summarizer):
    command = [sys.executable, "-m", "jdsum", "summarize", "-", "--json"]
    done = subprocess.run(command, input=JD.encode(), capture_output=True, check=True)
    assert json.loads(done.stdout)["summary"] == summarizer.summarize(JD).summary
    assert done.stderr == b""


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_file_in_any_usual_encoding(summarizer, tmp_path, capsys, encoding):
    path = tmp_path / "jd.txt"
    path.write_text(JD, encoding=encoding, newline="\r\n")
    assert main(["summarize", str(path)]) == 0
    printed = capsys.readouterr().out
    result = summarizer.summarize(JD)
    assert printed.startswith(f"Card: {result.cards[0].line()}")
    assert f"\nSummary: {joined(result.summary)}\n" in printed
    assert f"\nHeadline: {result.headline}\n" in printed
    assert "Please check (found automatically): 年龄20-28岁" in printed


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("字" * 20_001, [], "20,000"),
        ("字" * 90_000, [], "20,000"),
        ("字", ["--p", "2"], "p must"),
        (None, [], "jd.txt"),
    ],
    ids=["long", "far too long", "setting", "no file"],
)
def test_errors_are_one_plain_line(tmp_path, capsys, text, options, cause):
    path = tmp_path / "jd.txt"
    if text:
        path.write_text(text, encoding="utf-8")
    assert main(["summarize", str(path), *options]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_evaluate_never_overwrites_its_input(sample, tmp_path):
    own = tmp_path / "own.jsonl"
    own.write_bytes(sample.read_bytes())
    assert main(["evaluate", str(own), "-o", str(own)]) == 2
    assert own.read_bytes() == sample.read_bytes()


def test_a_truncated_archive_is_named(sample, tmp_path, capsys):
    path = tmp_path / "cut.jsonl.gz"
    path.write_bytes(gzip.compress(sample.read_bytes())[:-100])
    assert main(["evaluate", str(path)]) == 2
    assert "not a whole gzip file" in capsys.readouterr().err


@pytest.fixture
def export(tmp_path):
    path = tmp_path / "jobs.csv"
    with path.open("w", encoding="gbk", newline="") as file:
        rows = [
            ["007", "=1+1", JD],
            ["008", "", ""],
            ["009", "", "字" * 20_001],
            ["010", "", "五险一金，双休"],
        ]
        csv.writer(file, delimiter=";").writerows([["编号", "summary", "职位描述"], *rows])
    return path


def test_a_batch_keeps_every_row_and_goes_on_past_bad_ones(summarizer, export):
    target = export.with_suffix(".jsonl")
    assert main(["batch", str(export), "-o", str(target)]) == 0
    rows = list(map(json.loads, target.read_text(encoding="utf-8").splitlines()))
    assert [row["编号"] for row in rows] == ["007", "008", "009", "010"]
    assert [row["status"][:9] for row in rows] == ["ok", "empty", "error: Th", "no duties"]
    assert (rows[0]["summary"], rows[0]["jdsum_summary"]) == (
        "=1+1",
        joined(summarizer.summarize(JD).summary),
    )
    assert "（优先）" in rows[0]["requirements"]
    assert "限女性" in rows[0]["notices"]


def test_an_interrupted_batch_leaves_nothing_and_the_input_is_safe(export, monkeypatch):
    before = export.read_bytes()
    assert main(["batch", str(export), "-o", str(export)]) == 2

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(BatchJob, "advance", interrupt)
    assert main(["batch", str(export), "-o", str(export.with_suffix(".xlsx"))]) == 130
    assert list(export.parent.iterdir()) == [export]
    assert export.read_bytes() == before


@pytest.mark.parametrize(("strategy", "flag"), [("min_p", "--min-p"), ("typical", "--typical-p")])
def test_a_registered_strategy_brings_its_own_flag(tmp_path, capsys, strategy, flag):
    path = tmp_path / "jd.txt"
    path.write_text(JD, encoding="utf-8")
    assert main(["summarize", str(path), "--json", "--strategy", strategy, flag, "0.4"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["strategy"], printed["settings"][flag[2:].replace("-", "_")]) == (strategy, 0.4)
