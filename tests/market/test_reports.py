import csv
import subprocess
import sys

import lxml.html
import openpyxl
import pytest

from jdsum.cli import main
from jdsum.market import excel_report
from jdsum.market.captions import Captions
from jdsum.market.pile import SAMPLE, Filter
from jdsum.ui.market_report import write_report
from jdsum.ui.render.contrast_view import contrast_html

TAG, FORMULA = "<img/src=x/onerror=alert(1)>", "=1+1"


@pytest.fixture
def odd(pile, posting):
    return pile(
        posting(f"{TAG} Python", FORMULA, TAG, "月薪8000", "本科", 3, notices=(("age", TAG),)),
        posting(f"{FORMULA} python?", "会计\x0b", "上海", "200元/天", written=True),
    )


@pytest.mark.parametrize("language", ["zh", "en"])
def test_the_html_report_needs_nothing_and_keeps_text_as_text(odd, tmp_path, language):
    write_report(Captions(odd, Filter(), language), tmp_path / "report.html")
    text = (tmp_path / "report.html").read_text(encoding="utf-8")
    page = lxml.html.fromstring(text)
    assert page.xpath("//img | //script | //link | //@src | //@href") == [] and "url(" not in text
    assert page.xpath("//mark/text()").count(TAG) == 2
    python = page.xpath("//details[summary/span='Python']")[0]
    assert python.xpath(".//mark/text()") == ["Python", "python"]
    assert len(page.xpath("//section/p[@class='rests']")) == len(page.xpath("//section")) == 9


def test_the_workbook_holds_the_same_figures_and_no_formula(odd, tmp_path, monkeypatch):
    monkeypatch.setattr(excel_report, "_SHEET_ROWS", 6)
    write_report(Captions(odd, Filter(), "en"), tmp_path / "report.xlsx")
    book = openpyxl.load_workbook(tmp_path / "report.xlsx")
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert {cell.data_type for cell in cells if cell.value == FORMULA} == {"s"}
    tools = list(book["Tools"].values)
    assert (tools[1][0], tools[3]) == ("From 2 of 2 postings", ("Python", 2, 1, 1))
    assert "written by the model" in book["Jobs"]["B3"].value
    assert (book["Quotes"].max_row - 1, book["Quotes1"].max_row - 1) == (6, 4)


def test_a_day_rate_is_not_compared_with_monthly_pay(pile, posting):
    own, other = (
        Captions(pile(one), Filter(), "en")
        for one in (
            posting(f"SQL {TAG}", pay="300元/天", years=5),
            posting("sql?", pay="9K", years=1),
        )
    )
    page = lxml.html.fromstring(contrast_html(own, other, False, False))
    _, years, pay = (tile.text_content() for tile in page.find_class("tile"))
    assert "Yours is higher" in years and "not compared" in pay and "Yours is" not in pay
    assert [ask.text_content() for ask in page.find_class("ask")] == [
        "SQLyours: Must, the other: Wish",
        TAG,
    ]


def test_the_command_filters_and_counts_reposts(tmp_path, capsys):
    with SAMPLE.open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    rows = [row for row in rows if row[0] in ("会计", "电工")]
    source, report = tmp_path / "jobs.csv", tmp_path / "report.xlsx"
    with source.open("w", encoding="gbk", newline="") as file:
        csv.writer(file).writerows([header, *rows, [*rows[0][:5], ""]])
    command = ["market", str(source), "-o", str(report), "--language", "en"]
    assert (
        main([*command, "--role", "会计", "--where", "行业", "零售", "--where", "行业", "金融"])
        == 0
    )
    assert "Postings: 2. Reposts: 1." in capsys.readouterr().out
    overview = [row[0] for row in openpyxl.load_workbook(report)["Overview"].values]
    assert {'Pay comes from the column "薪资".', "Rows that gave no job, left out: 1."} < {
        *overview
    }


@pytest.mark.parametrize(
    ("more", "cause"),
    [(["-o", "report.csv"], ".xlsx, .html"), (["-o", "r.html", "--where", "x", "y"], '"行业"')],
)
def test_the_command_refuses_before_it_works(tmp_path, monkeypatch, capsys, more, cause):
    monkeypatch.chdir(tmp_path)
    assert main(["market", str(SAMPLE), *more]) == 2
    assert cause in capsys.readouterr().err and list(tmp_path.iterdir()) == []


def test_summarising_imports_no_pandas():
    code = (
        "import sys, jdsum.cli; jdsum.Summarizer.load().summarize_many([None, '负责盘点']);"
        "sys.exit('pandas' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
