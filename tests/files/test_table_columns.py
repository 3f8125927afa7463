from pathlib import Path

import pytest

from jdsum.files.columns import choose_columns
from jdsum.files.postings import posting_texts
from jdsum.files.table import Table

DUTIES = "1、负责后端服务的设计与开发；2、参与代码评审，维护线上系统。"
REQUIREMENTS = "1、本科及以上学历；2、熟悉Java，有高并发经验者优先。"
JD = f"岗位职责：{DUTIES}任职要求：{REQUIREMENTS}"
OTHER_JD = "负责客户的日常维护，完成销售目标。具备沟通能力，有两年以上经验，熟悉办公软件。"
COMPANY = "公司成立于2005年，具有多年行业经验，是国内领先的物流服务商，业务遍及全国。" * 5


def table_of(cells):
    return Table(Path("jobs.csv"), list(cells), [list(cells.values())], list(cells))


@pytest.mark.parametrize(
    "name",
    [
        "职位描述",
        "岗位需求",
        "职位描述或任职要求",
        "summary",
        "Job Description",
        "職位描述",
        "备注",
    ],
)
def test_the_posting_is_found_among_fifty_columns(name):
    cells = {f"字段{number}": "北京" for number in range(45)}
    cells |= {
        "公司介绍": COMPANY,
        "福利": "五险一金，双休",
        "学历要求": "本科及以上",
        "jd_id": "a1",
    }
    assert choose_columns(table_of(cells | {name: JD})).columns == [name]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ({"任职要求": REQUIREMENTS, "岗位职责": DUTIES}, ["岗位职责", "任职要求"]),
        ({"职位描述": DUTIES, "任职资格": REQUIREMENTS}, ["职位描述", "任职资格"]),
        ({"职位描述": JD, "岗位职责": DUTIES, "任职要求": REQUIREMENTS}, ["职位描述"]),
        ({"column 1": "7", "column 2": DUTIES, "column 3": REQUIREMENTS}, ["column 2", "column 3"]),
        ({"column 1": COMPANY, "column 2": JD}, ["column 2"]),
        ({"加分项": "会Go", "职位描述": JD, "学历要求": "本科"}, ["职位描述", "加分项"]),
        (
            {"岗位职责": DUTIES, "技能要求": "Go", "年龄要求": "25-35"},
            ["岗位职责", "技能要求", "年龄要求"],
        ),
        ({"text": JD, "items": [{"text": OTHER_JD}]}, ["text"]),
        ({"职位描述": "", "正文": JD}, ["正文"]),
        ({"岗位要求": "本科", "summary": JD}, ["summary"]),
        ({"Company Description": COMPANY, "description": JD}, ["description"]),
        ({"职位描述": JD, "职位描述 (2)": JD}, ["职位描述"]),
    ],
)
def test_choices(cells, expected):
    assert choose_columns(table_of(cells)).columns == expected


@pytest.mark.parametrize("posting", [JD, DUTIES])
@pytest.mark.parametrize(
    "industry", ["互联网", "具备3年以上金融行业经验优先", "Experience in retail"]
)
@pytest.mark.parametrize("flag", ["yes", "False", "否", True])
def test_short_and_yes_or_no_columns_are_not_the_posting(posting, industry, flag):
    cells = {"industry_requirement": industry, "has_language_requirement": flag, "语言要求": flag}
    table = table_of(cells | {"job_description_language": "zh", "job_description": posting})
    assert choose_columns(table).columns == ["job_description"]


def test_requirements_join_where_their_name_or_their_length_says_so():
    for cells in ({"任职要求": "会Go"}, {"skill_requirements": REQUIREMENTS}):
        table = table_of({"岗位职责": DUTIES} | cells)
        assert choose_columns(table).columns == table.columns


def test_earlier_results_are_not_taken_for_postings():
    results = {"duties": DUTIES, "requirements": REQUIREMENTS, "notices": "", "repetition": 0}
    cells = {"summary": OTHER_JD, "jdsum_summary": JD, **results, "status": "ok"}
    assert choose_columns(table_of(cells)).columns == ["summary"]


def test_the_reason_is_given_in_both_languages():
    choice = choose_columns(table_of({"id": "1", "职位描述": JD}))
    assert (
        choice.reason()
        == 'Using the column "职位描述", whose name says that it holds the postings.'
    )
    assert choice.reason("zh") == '使用 "职位描述" 列：列名表明它是职位描述。'


def test_ambiguity_names_the_candidates():
    with pytest.raises(ValueError, match='"旧职位描述", "新职位描述" look equally'):
        choose_columns(table_of({"id": "1", "旧职位描述": JD, "新职位描述": OTHER_JD}))


def test_nothing_fits():
    with pytest.raises(ValueError, match=r'No column looks like.*"城市", "公司介绍"'):
        choose_columns(table_of({"城市": "北京", "公司介绍": COMPANY}))


def test_named_columns():
    table = table_of({"Body": JD, "id": "1", "ID": "2"})
    assert choose_columns(table, [" body ", "ID", "Body"]).columns == ["Body", "ID"]
    with pytest.raises(ValueError, match=r'no column "jd". Choose from: "Body"'):
        choose_columns(table, ["jd"])
    with pytest.raises(ValueError, match="match the case"):
        choose_columns(table, ["Id"])


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("['负责开发', '', '熟悉Java\\xa0']", "负责开发\n熟悉Java"),
        ('["负责开发", null, "\\u719f\\u6089Go"]', "负责开发\n熟悉Go"),
        (["负责开发", ["熟悉Go"]], "负责开发\n熟悉Go"),
        ("[岗位职责]负责开发[急招]", "[岗位职责]负责开发[急招]"),
        ("['负责开发', 熟悉]", "['负责开发', 熟悉]"),
        ("<p>负责开发</p>", "<p>负责开发</p>"),
        ("负责\ud83d", "负责?"),
        ("[]", ""),
        ("NaN", ""),
        (None, ""),
    ],
    ids=ascii,
)
def test_cell_texts(cell, text):
    assert list(posting_texts(table_of({"岗位职责": cell}), ["岗位职责"])) == [text]


def test_wishes_and_bare_values_keep_their_meaning():
    table = table_of({"年龄要求": "25-35", "优先条件": "会Go"})
    assert list(posting_texts(table, table.columns)) == [
        "任职要求：\n年龄要求：25-35\n加分项：\n会Go"
    ]


def test_several_columns_get_headings():
    table = table_of({"Duties": "写代码", "任职资格": "会Go", "岗位要求": " ", "备注": "急招"})
    assert list(posting_texts(table, table.columns)) == [
        "岗位职责：\n写代码\n任职要求：\n会Go\n急招"
    ]
