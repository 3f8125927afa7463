import json

import docx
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
