import csv
import json

import docx
import openpyxl
import pytest

from jdsum import cli
from jdsum.batch.job import BatchJob

POSTINGS = [f"负责第{number}号仓库的盘点，会用Excel" for number in range(5)]


@pytest.fixture
def batch(summarizer, tmp_path, monkeypatch):
    """Runs the command two rows at a time. Gives its status and the row that each chunk began at."""
    monkeypatch.setattr(cli.Summarizer, "load", lambda *_: summarizer)
    monkeypatch.setattr(cli, "_BATCH_CHUNK", 2)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.csv").write_text("\n".join(["职位描述", *POSTINGS]), encoding="utf-8")
    advance = BatchJob.advance

    def batch(output="out[1].csv", stop_at=None, source="in.csv"):
        starts = []

        def watched(job, rows):
            if job.done == stop_at:
                raise KeyboardInterrupt
            starts.append(job.done)
            advance(job, rows)

        monkeypatch.setattr(BatchJob, "advance", watched)
        return cli.main(["batch", source, "-o", output]), starts

    return batch


def test_an_interrupted_run_goes_on_to_the_same_file_and_tidies_up(batch, tmp_path):
    assert batch("whole.csv") == (0, [0, 2, 4])
    assert batch(stop_at=2) == (130, [0])
    (resume,) = tmp_path.glob("*.resume")
    assert json.loads(resume.read_text().splitlines()[0]) == {"format": 1}
    resume.write_text(resume.read_text() + '["cut sh')
    (tmp_path / "out[1].csv.partial").write_text("left by a kill")
    assert batch(stop_at=4) == (130, [2])
    assert batch() == (0, [4])
    assert (tmp_path / "out[1].csv").read_bytes() == (tmp_path / "whole.csv").read_bytes()
    assert {path.name for path in tmp_path.iterdir()} == {"in.csv", "whole.csv", "out[1].csv"}


def test_other_postings_do_not_resume(batch, tmp_path):
    batch(stop_at=2)
    (tmp_path / "in.csv").write_text("\n".join(["职位描述", *POSTINGS[::-1]]), encoding="utf-8")
    assert batch() == (0, [0, 2, 4])
    assert list(tmp_path.glob("*.resume")) == []


def test_a_newer_resume_file_is_refused_and_kept(batch, tmp_path, capsys):
    batch(stop_at=2)
    (resume,) = tmp_path.glob("*.resume")
    resume.write_text('{"format": 2}\n')
    assert batch() == (2, [])
    assert "unknown format" in capsys.readouterr().err and resume.read_text() == '{"format": 2}\n'


def test_documents_in_a_folder_and_alone(batch, tmp_path, capsys):
    (tmp_path / "pile").mkdir()
    document = docx.Document()
    document.add_paragraph(POSTINGS[0])
    document.save(tmp_path / "pile/a.docx")
    (tmp_path / "pile/b.doc").write_text("old")
    assert batch("out.jsonl", source="pile")[0] == 0
    good, bad = map(json.loads, (tmp_path / "out.jsonl").read_bytes().splitlines())
    assert (good["file"], good["text"], good["status"]) == ("a.docx", POSTINGS[0], "ok")
    assert bad["status"] == "error: b.doc: It is in an old Word format. Save it as .docx."
    capsys.readouterr()
    assert cli.main(["summarize", "pile/a.docx", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["marked"]["duties"] == good["duties"] != ""


def test_the_card_follows_the_status_with_its_numbers_as_numbers(batch, summarizer, tmp_path):
    texts = [
        "招聘会计\n月薪：9000-11000元\n任职要求：本科及以上学历，3年以上财务工作经验，熟悉用友者优先",
        "①招厨师1名，要厨师证\n②招收银2名，会用收银机\n③招保安1名，要保安证",
        "负责仓库盘点\n登录查看完整内容",
    ]
    with (tmp_path / "in.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["正文", "pay"], *([text, "面议"] for text in texts)])
    assert batch("out.xlsx")[0] == 0
    header, *rows = openpyxl.load_workbook(tmp_path / "out.xlsx").active.values
    assert header[2:11] == (
        "summary", "duties", "requirements", "notices", "repetition", "status",
        "headline", "card", "jobs",
    )  # fmt: skip
    one, three, cut = (dict(zip(header, row, strict=True)) for row in rows)
    facts = "role", "role_written", "pay", "pay_low", "pay_high", "pay_period", "degree", "years"
    assert [one[name] for name in facts] == ["会计", False, "面议", 9000, 11000, "month", "本科", 3]
    assert "9000-11000" in one["jdsum_pay"] and one["wishes"] == "用友"
    assert one["headline"] == summarizer.summarize(texts[0]).headline is not None
    assert (three["jobs"], three["role"], three["pay_low"]) == (3, "厨师", None)
    assert three["card"].split("\n") == [c.line() for c in summarizer.summarize(texts[1]).cards]
    assert "可能不完整" in cut["remarks"] and one["remarks"] is None

    assert batch("again.xlsx", source="out.xlsx")[0] == 0
    _, *again = openpyxl.load_workbook(tmp_path / "again.xlsx").active.values
    assert [row[len(header) :] for row in again] == [row[2:] for row in rows]


def test_a_chunk_goes_through_the_pipeline_in_one_call(batch, summarizer, monkeypatch):
    sizes, run = [], summarizer.run
    monkeypatch.setattr(summarizer, "run", lambda p, *rest: sizes.append(len(p)) or run(p, *rest))
    assert batch()[0] == 0 and sizes == [2, 2, 1]
