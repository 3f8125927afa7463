import datetime
import json
import tempfile
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from jdsum.files.reading import read_table
from jdsum.files.table import Table
from jdsum.files.writing import OUTPUT_SUFFIXES, check_output, write_table


@pytest.fixture
def read(tmp_path):
    def read(text, name="in.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return read_table(tmp_path / name)

    return read


@pytest.fixture
def one_row(tmp_path):
    def one_row(*cells):
        names = [f"c{number}" for number in range(len(cells))]
        return Table(tmp_path / "in.csv", names, [list(cells)], names)

    return one_row


def test_csv_keeps_title_header_and_rows(read, tmp_path):
    table = read("三月招聘\nid,,id,职位描述\n007,NA,1.50,负责开发\n\n008,,,负责销售\n")
    write_table(table, {"repetition": [0.5, None, float("nan")]}, tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes().decode() == (
        "\ufeff三月招聘\r\nid,,id,职位描述,repetition\r\n"
        "007,NA,1.50,负责开发,0.5\r\n,,,,\r\n008,,,负责销售,\r\n"
    )


@pytest.mark.parametrize("suffix", OUTPUT_SUFFIXES)
def test_an_input_column_is_never_overwritten(read, tmp_path, suffix):
    table = read("id,Summary,status,jdsum_status\n007,负责开发,open,old\n")
    target = tmp_path / f"out{suffix}"
    names = write_table(table, {"summary": ["开发"], "status": ["ok"], "duties": ["写"]}, target)
    assert names == ["jdsum_summary", "jdsum_jdsum_status", "duties"]
    written = read_table(target)
    assert written.columns == table.columns + names
    assert written.rows == [["007", "负责开发", "open", "old", "开发", "ok", "写"]]


def test_json_lines_come_back_as_they_were(read, tmp_path):
    lines = ['{"id": 1, " jd": "负责\\ud83d", "x": {"a": [null]}}', '{"x": null, "id": 2.0}']
    write_table(read("\n".join(lines), "in.jsonl"), {"s": ["a", None]}, tmp_path / "out.jsonl")
    assert (tmp_path / "out.jsonl").read_text(encoding="utf-8").splitlines() == [
        lines[0][:-1] + ', "s": "a"}',
        lines[1][:-1] + ', "s": null}',
    ]


def test_formulas_stay_text_in_csv(one_row, tmp_path):
    cells = ["=1+1", "+86 138", "- 负责开发", "@x", "-1+1", "\t=1", "-3.5", -2, "-"]
    write_table(one_row(*cells), {}, tmp_path / "out.csv")
    written = pd.read_csv(tmp_path / "out.csv", dtype=str).iloc[0].tolist()
    assert written == [f"'{cell}" for cell in cells[:6]] + ["-3.5", "-2", "-"]


def test_xlsx_keeps_types_and_has_no_formulas(one_row, tmp_path):
    cells = ["=1+1", "#N/A", "- 开发", "007", -2, 1.5, True, datetime.datetime(2026, 3, 1)]
    write_table(one_row(*cells, 10**17 + 1, {"城市": [1]}), {}, tmp_path / "out.xlsx")
    row = openpyxl.load_workbook(tmp_path / "out.xlsx").active[2]
    assert [cell.value for cell in row] == [*cells, "100000000000000001", '{"城市": [1]}']
    assert "".join(cell.data_type for cell in row) == "ssssnnbdss"


def test_xlsx_keeps_characters_that_xml_forbids(one_row, tmp_path):
    text = " 负责\x0b开发\x00\ud83d\uffff _x000B_ 😀"
    write_table(one_row(text), {}, tmp_path / "out.xlsx")
    assert read_table(tmp_path / "out.xlsx").rows == [[text]]


def test_a_cell_too_long_for_excel_is_refused_not_cut(one_row, tmp_path):
    table = one_row("1", "长" * 32_768)
    with pytest.raises(ValueError, match="Row 2, column 2 is longer"):
        check_output(table.source, tmp_path / "out.xlsx", table)
    with pytest.raises(ValueError, match=r"Write .csv or .jsonl"):
        write_table(table, {}, tmp_path / "out.xlsx")
    assert list(tmp_path.iterdir()) == []
    write_table(table, {}, tmp_path / "out.jsonl")
    assert json.loads((tmp_path / "out.jsonl").read_bytes())["c1"] == "长" * 32_768


@pytest.mark.parametrize("suffix", OUTPUT_SUFFIXES)
def test_an_interrupted_write_keeps_the_older_file(one_row, tmp_path, monkeypatch, suffix):
    class Interrupting:
        def __str__(self):
            raise KeyboardInterrupt

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    target = tmp_path / f"out{suffix}"
    target.write_text("older")
    with pytest.raises(KeyboardInterrupt):
        write_table(one_row(Interrupting()), {}, target)
    assert (list(tmp_path.iterdir()), target.read_text()) == ([target], "older")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("out.xls", "use one of .xlsx"),
        ("missing/out.csv", "does not exist"),
        ("folder.csv", "is a folder"),
        ("in.csv", "is the input"),
        ("soft.csv", "is the input"),
        ("hard.csv", "is the input"),
    ],
)
def test_bad_targets(read, tmp_path, name, message):
    table = read("职位描述\n负责开发\n")
    (tmp_path / "folder.csv").mkdir()
    (tmp_path / "soft.csv").symlink_to(table.source)
    (tmp_path / "hard.csv").hardlink_to(table.source)
    with pytest.raises(ValueError, match=message):
        check_output(table.source, tmp_path / name)


def test_the_input_is_never_written_to(read):
    table = read("职位描述\n负责开发\n")
    with pytest.raises(ValueError, match="is the input"):
        write_table(table, {}, table.source)


def test_a_read_only_output_is_refused(one_row, tmp_path):
    (target := tmp_path / "out.csv").write_text("older")
    target.chmod(0o444)
    with pytest.raises(ValueError, match="is read-only"):
        check_output(one_row("a").source, target)


@pytest.mark.parametrize("obstacle", ["open in Excel", "made read-only meanwhile"])
def test_a_finished_draft_is_kept(one_row, tmp_path, monkeypatch, obstacle):
    def locked(*_):
        raise PermissionError

    for name in ("out.csv", "out (2).csv"):
        (tmp_path / name).write_text("older")
    if obstacle == "open in Excel":
        monkeypatch.setattr(Path, "replace", locked)
    else:
        (tmp_path / "out.csv").chmod(0o444)
    with pytest.raises(ValueError, match=r"kept as .*out \(3\).csv"):
        write_table(one_row("a"), {}, tmp_path / "out.csv")
    assert {path.name: path.read_text("utf-8-sig") for path in tmp_path.iterdir()} == {
        "out.csv": "older", "out (2).csv": "older", "out (3).csv": "c0\na\n",
    }  # fmt: skip


@pytest.mark.parametrize(
    "head", [[["三月"], ["日期", "提成", "薪", "网址", "详见", "职位描述"]], []]
)
def test_dates_percentages_and_links_come_back(tmp_path, head):
    book = openpyxl.Workbook()
    formula = '=HYPERLINK("https://example.com/b","乙")'
    cells = [datetime.date(2024, 1, 2), 0.15, 8000, "甲", formula, "负责开发，熟悉Java。"]
    for row in [*head, cells]:
        book.active.append(row)
    typed = book.active[len(head) + 1]
    formats = ['yyyy"年"m"月"d"日"', "0%", "#,##0"]
    for cell, number_format in zip(typed, formats, strict=False):
        cell.number_format = number_format
    typed[3].hyperlink = "https://example.com/a?b=1&c=2"
    book.save(tmp_path / "in.xlsx")
    table = read_table(tmp_path / "in.xlsx")
    for suffix in OUTPUT_SUFFIXES:
        write_table(table, {}, tmp_path / f"out{suffix}")
    row = list(openpyxl.load_workbook(tmp_path / "out.xlsx").active.rows)[-1]
    assert [cell.number_format for cell in row[:3]] == formats
    assert [cell.value for cell in row[1:5]] == [0.15, 8000, "甲", "乙"]
    assert [cell.hyperlink and cell.hyperlink.target for cell in row[2:]] == [
        None, "https://example.com/a?b=1&c=2", "https://example.com/b", None,
    ]  # fmt: skip
    assert read_table(tmp_path / "out.csv").rows[0][:3] == ["2024-01-02", "15%", "8000"]
    assert read_table(tmp_path / "out.jsonl").rows[0][:3] == ["2024-01-02", "15%", 8000]
