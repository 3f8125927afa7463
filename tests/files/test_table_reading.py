import csv
import datetime
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from jdsum.files import sizes
from jdsum.files.reading import read_table
from jdsum.files.sizes import MAX_FILE_BYTES, MAX_ROWS

JD = '1、负责后端服务的设计与开发；\n2、熟悉Java, Go，有"高并发"经验者优先。'
OTHER_JD = "负责客户的日常维护，具备良好的沟通能力。"
HEADER = ["编号", "职位描述", "地区"]
ROWS = [["007", JD, "NA"], ["008", OTHER_JD, " 上海 "]]
FIXTURES = Path(__file__).parent / "fixtures"


def problems(table):
    return {row: str(error) for row, error in table.problems.items()}


def delimited(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(text, name="jobs.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_table(tmp_path / name)

    return read


@pytest.fixture
def book():
    book = openpyxl.Workbook()
    for row in [HEADER, *ROWS]:
        book.active.append(row)
    return book


@pytest.fixture
def save(tmp_path):
    def save(book, name="jobs.xlsx"):
        book.save(tmp_path / name)
        return tmp_path / name

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize(
    ("name", "separator"), [("a.CSV", ","), ("a.csv", ";"), ("a.tsv", "\t"), ("a.txt", "\t")]
)
def test_encodings_and_separators(read, encoding, name, separator):
    table = read(delimited([HEADER, *ROWS], separator), name, encoding)
    assert (table.columns, table.rows, table.problems) == (HEADER, ROWS, {})


def test_a_short_first_posting_is_not_taken_for_a_header(read):
    table = read("仓管,上海,仓库盘点与叉车保养\n店员,北京,1、负责门店销售；2、有销售经验\n")
    assert (table.header, len(table.rows)) == (None, 2)


def test_separator_line(read):
    table = read("sep=;\r\n" + delimited([HEADER, *ROWS], ";"))
    assert (table.columns, table.rows, table.title_rows) == (HEADER, ROWS, [])


@pytest.mark.parametrize("header", [HEADER, ["a", "b", "c"]])
@pytest.mark.parametrize(
    "title", [[["招聘汇总"], []], [["职位描述汇总表", "", ""]], [["内部资料，请勿外传。"]]]
)
def test_title_above_the_header(read, title, header):
    table = read(delimited([*title, header, *ROWS]))
    assert (table.title_rows, table.columns, table.rows) == (title, header, ROWS)


def test_no_header(read):
    table = read(delimited(ROWS))
    assert (table.header, table.rows) == (None, ROWS)
    assert table.columns == ["column 1", "column 2", "column 3"]


def test_empty_and_short_rows_keep_their_place(read):
    table = read(delimited([HEADER, [], ROWS[0], ["", "", ""], ["009"], []]))
    assert table.rows == [["", "", ""], ROWS[0], ["", "", ""], ["009", "", ""]]


def test_duplicate_and_blank_headers(read):
    table = read(f"id,,id, 职位描述\n1,2,3,{OTHER_JD}\n")
    assert table.columns == ["id", "column 2", "id (2)", "职位描述"]
    assert table.header == ["id", "", "id", " 职位描述"]


@pytest.mark.parametrize("header", ["description\n", "职位描述\n", "备注\n", ""])
def test_one_column_with_unquoted_commas(read, header):
    lines = ["负责开发,熟悉Java,了解Go", '"双休"岗位,负责销售', "负责招聘;熟悉劳动法"]
    table = read(header + "\n".join(lines) + '\n"负责运营,\n熟悉Excel"\n')
    assert table.rows == [[line] for line in [*lines, "负责运营,\n熟悉Excel"]]
    assert table.problems == {}


def test_one_column_with_a_comma_in_every_row(read):
    table = read("职位描述\n负责开发,熟悉Java\n负责销售,熟悉渠道\n")
    assert table.rows == [["负责开发,熟悉Java"], ["负责销售,熟悉渠道"]]


def test_a_lone_posting_is_not_cut_at_its_commas(read):
    assert read("负责开发,熟悉Java,了解Go\n").rows == [["负责开发,熟悉Java,了解Go"]]


@pytest.mark.parametrize("encoding", ["big5", "gbk"])
def test_big5_and_traditional_gbk_are_told_apart(read, encoding):
    rows = [["編號", "職位描述"], ["1", "負責門市銷售與庫存盤點，具備良好的溝通能力。"]]
    assert read(delimited(rows), encoding=encoding).rows == rows[1:]


def test_gbk_full_of_symbols(read):
    posting = "★★★◆负责开发◆★★★→→■■"
    assert read(f"职位描述\n{posting}\n", encoding="gbk").rows == [[posting]]


def test_extra_fields_are_kept_and_reported(read):
    table = read("id,职位描述\n1,负责开发,熟悉Java\n2,负责销售,\n")
    assert table.rows == [["1", "负责开发", "熟悉Java"], ["2", "负责销售", ""]]
    assert problems(table) == {0: "3 fields where 2 were expected"}


def test_unclosed_quote_does_not_swallow_later_rows(read):
    table = read('id,职位描述\n1,"负责开发\n2,负责销售\n3,"负责招聘,培训"\n')
    assert table.rows == [["1", '"负责开发'], ["2", "负责销售"], ["3", "负责招聘,培训"]]
    assert problems(table) == {0: "a quotation mark is not closed"}


def test_json_lines_keep_values_and_broken_lines(read):
    lines = ['{"id": "007", "n": 1, "tags": {"a": [1]}}', '{"id": ', "", "[1]", '{"n": 2.5},']
    table = read("\n".join([*lines, '{"n": 1, "n": 2}']), "jobs.NDJSON")
    assert table.columns == ["id", "n", "tags", "jdsum_unread_line"]
    assert table.rows == [
        ["007", 1, {"a": [1]}, None],
        [None, None, None, '{"id": '],
        [None, None, None, "[1]"],
        [None, 2.5, None, None],
        [None, None, None, '{"n": 1, "n": 2}'],
    ]
    assert problems(table) == {
        1: "not valid JSON at character 7",
        2: "not a JSON object",
        4: "a key appears twice",
    }


def test_xlsx_values(book, save):
    posted = datetime.datetime(2026, 3, 1, 9, 30)
    book.active.append([9, "=负责销售_x000D_\n", "#N/A", posted, 1.5, True])
    book.active["A4"].number_format = "000"
    assert read_table(save(book)).rows[2] == ["009", "=负责销售\r\n", "#N/A", posted, 1.5, True]


def test_formula_gives_its_stored_result(book, save, tmp_path):
    book.active["C3"] = "=1+1"
    with zipfile.ZipFile(save(book)) as old, zipfile.ZipFile(tmp_path / "new.xlsx", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</f><v", b"</f><v>2</v><v"))
    assert read_table(tmp_path / "new.xlsx").rows == [ROWS[0], ["008", OTHER_JD, 2]]


def test_the_sheet_with_postings_is_found(book, save):
    book.create_sheet("空白", 0)
    notes = book.create_sheet("说明", 0)
    notes.append(["字段", "含义"])
    notes.append(["编号", "本表由招聘系统导出，每周更新一次。"])
    book.copy_worksheet(book["Sheet"]).sheet_state = "hidden"
    book["Sheet Copy"].append(ROWS[0])
    path = save(book)
    table = read_table(path)
    assert (table.sheet, table.rows) == ("Sheet", ROWS)
    assert table.sheets == ["说明", "空白", "Sheet", "Sheet Copy"]
    assert read_table(path, " 说明").columns == ["字段", "含义"]
    with pytest.raises(ValueError, match=r"no sheet .三月.. Choose from: .说明., .空白"):
        read_table(path, "三月")


def test_xls():
    table = read_table(FIXTURES / "jobs.xls")
    assert (table.sheet, table.sheets) == ("职位", ["说明", "职位"])
    assert table.title_rows == [[], [None, "三月招聘"]]
    assert table.columns == ["column 1", "编号", "职位描述", "人数", "日期"]
    assert table.rows == [[None, "007", OTHER_JD, 3, datetime.date(2026, 3, 1)]]


def test_xlsx_named_xls(book, save):
    assert read_table(save(book, "jobs.xls")).rows == ROWS


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.pdf", "x", "use one of .csv"),
        ("a.csv", "", "no rows of data"),
        ("a.csv", "id,职位描述\n", "no rows of data"),
        ("a.xls", "<html><table></table></html>", "web page"),
        ("a.jsonl", '[{"a": 1}]', "not JSON Lines"),
        ("a.csv", "jd\n" + "work\n" * (MAX_ROWS + 1), "more than 100,000 rows"),
        ("a.jsonl", "{}\n" * (MAX_ROWS + 1), "more than 100,000 rows"),
        ("a.csv", "id,jd\n" + "x," * 2000, "more than 1,000 columns"),
        ("a.csv", "id,jd\n" + "x," * 900 + "\n1,x" * 7000, "more than 6,000,000 cells"),
        ("a.csv", "id,jd\n" + 'one","two\n' * 20_000, "quotation marks"),
    ],
    ids=lambda value: value[:12],
)
def test_refusals(read, name, text, message):
    with pytest.raises(ValueError, match=message):
        read(text, name)


def test_the_row_limit_does_not_count_the_header(read):
    assert len(read("jd\n" + "work\n" * MAX_ROWS).rows) == MAX_ROWS


def test_missing_and_oversized_files(tmp_path):
    path = tmp_path / "big.csv"
    with pytest.raises(ValueError, match="no file"):
        read_table(path)
    with path.open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(ValueError, match="over 100 MB"):
        read_table(path)


def test_unpacked_size(book, save, monkeypatch):
    monkeypatch.setattr(sizes, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(ValueError, match="unpacks to more"):
        read_table(save(book))


@pytest.mark.parametrize("cell", ["XFD200000", "ZZ90000"])
def test_one_far_away_cell_is_refused(book, save, cell):
    book.active[cell] = "x"
    with pytest.raises(ValueError, match="too large"):
        read_table(save(book))


def test_one_far_away_cell_in_xls_is_refused():
    with pytest.raises(ValueError, match="too large"):
        read_table(FIXTURES / "far_cell.xls")


def test_a_far_away_format_is_not_data(book, save):
    book.active["XFD200000"].number_format = "0.0"
    assert read_table(save(book)).rows == ROWS
