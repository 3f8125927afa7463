import pytest
from hypothesis import given
from hypothesis import strategies as st

from jdsum.text.items import MAX_ITEM_CHARACTERS, split_items, split_with_remarks
from jdsum.text.words import cut_words
from jdsum.training.corpus import read_postings

THREE = ["负责园区绿化养护", "修剪乔木和绿篱", "记录病虫害情况"]


def texts(posting):
    return [item.text for item in split_items(posting)]


@pytest.mark.parametrize("joint", ["\n", "\r\n", " ", "；", "。", ""])
@pytest.mark.parametrize(
    "markers",
    [
        "1、 2、 3、",
        "1. 2. 3.",
        "１． ２． ３．",
        "（1） （2） （3）",
        "1) 2) 3)",
        "① ② ③",
        "• • •",
        "● ● ●",
        "· · ·",
        "1️⃣ 2️⃣ 3️⃣",
    ],
)
def test_numbering_of_every_kind(markers, joint):
    assert texts(joint.join(map(str.__add__, markers.split(), THREE))) == THREE


@pytest.mark.parametrize("joint", ["\n", " ", "；"])
@pytest.mark.parametrize(
    "markers",
    [
        "一、|二、|三、",
        "（一）|（二）|（三）",
        "1 |2 |3 ",
        "- |- |- ",
        "* |* |* ",
        "a.|b.|c.",
        "1.1 |1.2 |1.3 ",
    ],
)
def test_markers_that_need_a_break_before_them(markers, joint):
    assert texts(joint.join(map(str.__add__, markers.split("|"), THREE))) == THREE


def test_chinese_numerals_with_no_break():
    assert texts("".join(map(str.__add__, ["一、", "二、", "三、"], THREE))) == THREE


@pytest.mark.parametrize(
    "line",
    [
        "3年以上园林经验", "2-3年苗圃经验", "1.5吨叉车驾驶熟练", "会用Node.js写脚本", "5 年以上带班经验",
        ".NET开发经验", "会写HTML5、CSS3、ES6", "有1、2年经验即可", "周一、周二值班", "会用List<String>和C#",
        "-18℃冷库作业", "能看图纸（平面图；剖面图）", "符合岗位要求", "统一、规范地记录", "10 kV配电柜巡检",
    ],
)  # fmt: skip
def test_what_is_not_numbering(line):
    assert texts(line) == [line]
    assert texts(f"1、会浇水 2、{line} 3、会施肥") == ["会浇水", line, "会施肥"]


def test_a_number_straight_after_the_numbering():
    assert texts("1.3年以上经验\n2.1.5吨叉车\n3.会用CAD4.熟悉苗木") == [
        "3年以上经验",
        "1.5吨叉车",
        "会用CAD",
        "熟悉苗木",
    ]


def test_headings_go_and_name_the_section():
    posting = "职位描述岗位职责：1、浇水2、施肥任职要求1、会开车2、加分项：懂盆景3、能早起【福利待遇】包午餐"
    assert [(item.text, item.section) for item in split_items(posting)] == [
        ("浇水", "duty"),
        ("施肥", "duty"),
        ("会开车", "requirement"),
        ("懂盆景", "preferred"),
        ("能早起", "requirement"),
        ("包午餐", "other"),
    ]


@pytest.mark.parametrize(
    "posting",
    [
        "<p><b>岗位职责</b></p><ul><li>{}</li><li>{}&nbsp;</li><li><span style='x'>{}</span></li></ul>",
        "&lt;p&gt;{}&lt;br/&gt;{}&lt;br&gt;{}",
        "## 岗位职责\n\n- **{}**\n- `{}`\n- [{}](https://example.com)\n---",
        "<center>{}</center><mark>{}</mark><br><st1:chmetcnv w:st='on'>{}</st1:chmetcnv>",
        "['{}', '{}', '{}']",
        "\ufeff{}\\n{}\u200b\\n{}",
    ],
)
def test_markup_is_removed(posting):
    assert texts(posting.format(*THREE)) == THREE


@pytest.mark.parametrize("markers", [("1、", "2、"), ("", "")])
def test_wrapped_lines_are_rejoined(markers):
    items = [
        "负责园区内全部乔木和灌木的修剪整形，按季节安排浇水施肥并记录",
        "编写病虫害防治方案，指导工人安全使用农药和器械",
    ]
    lines = [f"{marker}{item}；" for marker, item in zip(markers, items, strict=True)]
    wrapped = "\n".join(line[at : at + 18] for line in lines for at in range(0, len(line), 18))
    assert texts(wrapped) == items


def test_bare_lines_of_equal_length_stay_apart():
    lines = [
        "负责园区内全部乔木灌木的修剪整形",
        "按季节安排草坪浇水施肥并做好记录",
        "指导工人安全使用各类农药和器械",
    ]
    assert texts("\n".join(lines)) == lines


@pytest.mark.parametrize(
    "lines",
    [
        ["工作地点：城北植物园东门苗圃二号温室", "园区绿化养护。"],
        [
            "熟悉常见乔木灌木的习性与修剪方法",
            "熟悉草坪病虫害的识别与药剂防治",
            "有园林工程经验者优先。",
        ],
    ],
)
def test_full_lines_that_are_items_of_their_own_stay_apart(lines):
    assert texts("\n".join(lines)) == [line.rstrip("。") for line in lines]


@pytest.mark.parametrize(
    "wishes",
    [
        "加分点：\n1、懂盆景\n必备技能：\n1、",
        "加分项（非必须）：\n懂盆景\n学历要求：\n",
        "如果你还具备这些会更佳：\n懂盆景\n硬性要求：",
        "具备下列条件者优先，但不是必须：\n1、懂盆景\n必备技能：",
        "Preferred Qualification\n懂盆景\nRequirement\n",
        "- 加分项：懂盆景\n- ",
        "②加分项：懂盆景③",
    ],
)
def test_wishes_begin_and_end(wishes):
    items = split_items(f"任职要求：\n会开车\n{wishes}大专")
    assert [item.section for item in items] == ["requirement", "preferred", "requirement"]


@pytest.mark.parametrize("joint", ["\n", ""])
def test_a_lead_in_that_turns_people_away_stays(joint):
    posting = joint.join(["有以下情况之一者不予录用：", "1、酒后上岗", "2、伪造证件"])
    assert texts(posting) == ["有以下情况之一者不予录用", "酒后上岗", "伪造证件"]


def test_two_jobs_on_one_line():
    assert texts("①招厨师1名，要厨师证 ②招收银2名") == ["招厨师1名，要厨师证", "招收银2名"]


@pytest.mark.parametrize(
    "headings",
    [
        ("Responsibility\n", "Requirement\n"),
        ("Job Responsibility: ", "QUALIFICATION："),
        ("Duties and Responsibilities\n", "Job Requirements\n"),
        ("岗位职责Responsibility：", "【任职要求 (Requirement)】"),
    ],
)
def test_english_headings(headings):
    items = split_items("{}浇水\n{}会开车".format(*headings))
    assert [(item.text, item.section) for item in items] == [
        ("浇水", "duty"),
        ("会开车", "requirement"),
    ]


def test_english_lines_stay_items():
    lines = ["会开车", "A sense of responsibility", "CAD preferred", "Gather requirements", "大专"]
    items = split_items("任职要求：\n" + "\n".join(lines))
    assert [(item.text, item.section) for item in items] == [(x, "requirement") for x in lines]


@pytest.mark.parametrize("long", ["修剪乔木和绿篱，" * 60 + "完", "的" * 8000, "a" * 500])
def test_a_long_item_is_split_and_loses_nothing(long):
    pieces = texts(long)
    assert "".join(pieces) == long
    assert max(map(len, pieces)) <= MAX_ITEM_CHARACTERS


def test_the_sample_is_cut_as_it_was_labelled(sample):
    pairs = [(item.text, texts(p.text)) for p in read_postings(sample) for item in p.items]
    assert sum(text in found for text, found in pairs) / len(pairs) > 0.96


FRAGMENTS = st.sampled_from(
    [*"12.、()；\n -•<>&的a①\ud83d\x00\t\ue031年⻔", "岗位职责：", "<br>", "加分项", "😀", "负责", "kanzhun", "举报",
     "<script>", "</script>", "<i hidden>", "</i>", "<!--", "-->", "<title>", "x=1;", "\\n"]
)  # fmt: skip


@given(st.one_of(st.text(st.characters()), st.lists(FRAGMENTS, max_size=60).map("".join)))
def test_any_text_gives_items_that_point_back_into_it(posting):
    items, remarks = split_with_remarks(posting)
    assert all(posting[remark.start : remark.end] == remark.quote != "" for remark in remarks)
    for item in items:
        assert 0 < len(item.text) <= MAX_ITEM_CHARACTERS
        assert item.traced.origins == sorted(item.traced.origins)
        for char, (start, end) in zip(item.text, item.traced.origins, strict=True):
            typed = posting[start:end]
            assert typed == char or char in " \ufffd" or typed[0] in "&\\" or "⺀" <= typed <= "⿕"
        assert "".join(word.text for word in cut_words(item.text)).split() != []
