import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from jdsum.files import sizes
from jdsum.files.columns import choose_columns
from jdsum.files.documents import read_document
from jdsum.files.reading import read_input
from jdsum.pipeline import MAX_CHARACTERS

LINES = [
    "岗位职责：",
    "1、负责仓库盘点与货物收发。",
    "任职要求：",
    "1、会用Excel，有叉车证者优先。",
]
JD = "\n".join(LINES)
OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


def pdf(*pages, trailer=""):
    """Pages of lines in a standard Chinese font. None is a page that holds only a picture."""
    font = """<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts
        [<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light
        /CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>>>]>>"""
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for lines in pages:
        shown = "".join(f"<{line.encode('utf-16-be').hex()}> Tj T* " for line in lines or ())
        picture = "500 0 0 700 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI"
        content = f"BT /F 12 Tf 20 TL 50 700 Td {shown}ET" if lines else picture
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents {len(objects) + 2} 0 R"
            f"/Resources<</Font<</F {font}>>>>>>",
            f"<</Length {len(content)}>>stream\n{content}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{part}\nendobj\n" for number, part in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode()


def word(path, *tables, lines=()):
    document = docx.Document()
    for line in lines:
        document.add_paragraph(line)
    for rows in tables:
        table = document.add_table(len(rows), len(rows[0]))
        for row, texts in zip(table.rows, rows, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.text = text
    document.save(path)
    return path


def lines_of(text):
    return [line for line in text.split("\n") if line]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "三月").mkdir()
    word(tmp_path / "a.docx", lines=LINES)
    (tmp_path / "b.PDF").write_bytes(pdf(LINES[:2], LINES[2:], None))
    body = "".join(
        f"<p>{line[:3]}<b>{line[3:]}</b><i style='DISPLAY: none'>水印</i>" for line in LINES
    )
    page = f"<title>招聘网</title><script>a<b</script><nav>首页</nav><!-- 注 -->{body}"
    (tmp_path / "c.html").write_text(page, encoding="gbk")
    (tmp_path / "三月/d.txt").write_text(JD, encoding="utf-16", newline="\r\n")
    return tmp_path


def test_every_kind_gives_the_same_text_and_a_bad_file_loses_no_other(folder):
    for name in ("bad.docx", "~$a.docx", ".hidden.txt", "out.xlsx"):
        (folder / name).write_bytes(b"x")
    table = read_input([folder])
    assert [(name, lines_of(text)) for name, text in table.rows] == [
        ("a.docx", LINES), ("b.PDF", LINES), ("bad.docx", []), ("c.html", LINES), ("三月/d.txt", LINES),
    ]  # fmt: skip
    assert list(table.problems) == [2] and "bad.docx: It is damaged" in str(table.problems[2])
    assert choose_columns(table).columns == ["text"]


def test_one_file_or_several(folder):
    assert read_input([folder / "a.docx"]).rows == [["a.docx", JD]]
    (folder / "jobs.csv").write_text(JD, encoding="utf-8")
    table = read_input([folder / "三月/d.txt", folder / "jobs.csv"])
    assert table.rows == [["d.txt", JD], ["jobs.csv", ""]]
    assert "spreadsheet on its own" in str(table.problems[1])


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (JD, 1),
        (JD.replace("\n", "\r"), 1),
        ("仓管员\n岗位职责：盘点,收发\n任职要求：会用Excel", 1),
        ("岗位职责：盘点。任职要求：细心\n岗位职责：收银。任职要求：耐心", 2),
        ("岗位职责\n负责盘点，收发货物\n负责收银，整理货架", 2),
        ("三月\n编号\t岗位职责\n1\t负责盘点，收发货物\n2\t负责收银，整理货架", 2),
    ],
)
def test_a_lone_text_file_is_one_posting_or_a_list_of_them(tmp_path, text, rows):
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    assert len(read_input([tmp_path / "a.txt"]).rows) == rows


def test_word_tables_keep_each_value_with_its_label(tmp_path):
    form = [["职位", "仓管员", "薪资：", "6000元"], ["岗位职责", "负责盘点；\n负责收发", "", ""]]
    listed = [["岗位", "任职要求"], ["厨师", "有健康证"], ["司机", "有C1驾照"]]
    assert lines_of(read_document(word(tmp_path / "a.docx", form, listed, lines=["招聘"]))) == [
        "招聘", "职位：仓管员", "薪资：6000元", "岗位职责：负责盘点；", "负责收发",
        "岗位：厨师", "任职要求：有健康证", "岗位：司机", "任职要求：有C1驾照",
    ]  # fmt: skip


def test_word_text_is_what_its_reader_sees(tmp_path):
    box = "<w:txbxContent><w:p><w:r><w:t>包吃住</w:t></w:r></w:p></w:txbxContent>"
    content = f"""<w:sdt {nsdecls("w")} xmlns:mc="mc"><w:sdtContent>
        <w:p><w:pPr><w:numPr/></w:pPr><w:r><w:t>负责</w:t></w:r><w:del><w:r><w:t>收银</w:t></w:r></w:del>
        <w:r><w:rPr><w:vanish/></w:rPr><w:t>水印</w:t></w:r><w:ins><w:r><w:t>盘点</w:t></w:r></w:ins></w:p>
        <w:p><w:r><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></w:r></w:p>
        </w:sdtContent></w:sdt>"""
    document = docx.Document()
    document.element.body.insert(0, parse_xml(content))
    document.save(tmp_path / "a.docx")
    assert lines_of(read_document(tmp_path / "a.docx")) == ["• 负责盘点", "包吃住"]


LOCK = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'00' * 32}>/U<{'00' * 32}>>>"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("scan.pdf", pdf(None), "a scan"),
        ("mostly.pdf", pdf(LINES, None, None), "a scan"),
        ("photo.jpg", b"x", "a scan"),
        ("old.doc", OFFICE, "old Word"),
        ("renamed.docx", OFFICE, "old Word"),
        ("locked.docx", OFFICE + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        ("locked.pdf", pdf(LINES, trailer=LOCK), "encrypted"),
        ("cut.pdf", b"%PDF-1.4", "damaged"),
        ("long.pdf", pdf(*[LINES] * (sizes.MAX_PAGES + 1)), "30 pages"),
        ("long.html", "字".encode() * (MAX_CHARACTERS + 1), f"{MAX_CHARACTERS:,} characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_file_and_the_cause(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ValueError, match=f"{name}: .*{message}"):
        read_input([tmp_path / name])


@pytest.mark.parametrize(
    ("limit", "value", "path", "message"),
    [
        ("MAX_DOCUMENTS", 3, "", "more than 3 documents"),
        ("MAX_DOCUMENT_BYTES", 100, "b.PDF", "over the limit"),
        ("MAX_DOCUMENT_BYTES", 100_000, "a.docx", "unpacks"),
    ],
)
def test_limits(folder, monkeypatch, limit, value, path, message):
    monkeypatch.setattr(sizes, limit, value)
    with pytest.raises(ValueError, match=message):
        read_input([folder / path])
