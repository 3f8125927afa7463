import json
import unicodedata
from typing import get_args

import pytest

from jdsum.text.items import split_with_remarks
from jdsum.text.remarks import Remark, Topic, describe


def read(posting):
    items, remarks = split_with_remarks(posting)
    assert all(posting[remark.start : remark.end] == remark.quote for remark in remarks)
    return [item.text for item in items], [(remark.topic, remark.quote) for remark in remarks]


@pytest.mark.parametrize("mark", ["来自BOSS直聘", "kanzhun", "BOSS直聘", "boss", "直聘"])
def test_a_watermark_inside_a_word(mark):
    assert read(f"岗位职{mark}责：负责仓{mark}库盘点") == (
        ["负责仓库盘点"],
        [("watermark", mark)] * 2,
    )


@pytest.mark.parametrize("mark", ["来自BOSS直聘", "kanzhun"])
def test_a_watermark_between_words(mark):
    assert read(f"负责{mark}供应商管理") == (["负责供应商管理"], [("watermark", mark)])


def test_offsets_step_over_what_was_removed():
    posting = "<p>负责⻔kanzhun店<i hidden>广告</i>补货</p>"
    (item,), _ = split_with_remarks(posting)
    assert item.text == "负责门店补货"
    assert "".join(posting[start:end] for start, end in item.traced.origins) == "负责⻔店补货"


@pytest.mark.parametrize(
    "line",
    [
        "熟悉BOSS直聘等招聘渠道", "筛选来自BOSS直聘的简历", "负责BOSS直聘任务", "公司直聘", "会配置jboss集群",
        "维护kanzhun.com的主页", "处理用户举报", "受理 投诉 举报", "开发微信扫码分享功能", "熟悉微信支付、微信分享",
        "有问题立即沟通", "了解<script>和<head>标签", "会用Map<K, V>和List<String>", "需求-->设计-->上线",
        r"会用Vue\node", r"会用html\css\nunjucks", r"整理D:\notes", r"会用perl\tk", "Python、SQL、Excel",
    ],
)  # fmt: skip
def test_what_only_looks_like_noise(line):
    assert read(line) == ([line], [])
    assert read(f"浇水\n{line}\n施肥") == (["浇水", line, "施肥"], [])


@pytest.mark.parametrize(
    ("html", "quote"),
    [
        ('<span style="display:none">刷单</span>', "刷单"),
        ("<SPAN STYLE='color:red; VISIBILITY: hidden'>刷单</SPAN>", "刷单"),
        ('<span style="font-size:0px">刷单</span>', "刷单"),
        (r"<span style=\"display: none\">刷单</span>", "刷单"),
        ("&lt;i hidden&gt;刷单&lt;/i&gt;", "刷单"),
        ("<div hidden><div>刷单</div>返利</div>", "<div>刷单</div>返利"),
        ('<script>if (a<b) show("</div>刷单")</script>', 'if (a<b) show("</div>刷单")'),
        ("<!-- <p>刷单</p> -->", " <p>刷单</p> "),
        ('<head><meta charset="utf-8"><title>刷单</title></head>', '<meta charset="utf-8"><title>刷单</title>'),
    ],
)  # fmt: skip
def test_hidden_html(html, quote):
    assert read(f"<p>修剪{html}绿篱</p>") == (["修剪绿篱"], [("hidden", quote)])


@pytest.mark.parametrize(
    "posting",
    [
        '<style>.a,i.b{display:none!important}.c{color:red}</style><b class="c">修剪</b><i class="x b">刷单</i>绿篱',
        '<!DOCTYPE html><html><head>\n<meta charset="utf-8"><link rel="icon" href="a"><title>招聘\n<body>修剪绿篱',
        '<title>招聘</title></head><body><main id="a">修剪绿篱</main>',
        'var tip = "请登录";\nshow(tip);</script>修剪绿篱',
        '修剪绿篱<script src="a.js">\nvar tip = "请登录"; // 提示\nshow(',
        "<script>var a = 1;\n修剪绿篱",
        '<p style="display:none">刷单<p>修剪绿篱',
    ],
)
def test_fragments_of_a_page(posting):
    items, remarks = read(posting)
    assert items == ["修剪绿篱"]
    assert {topic for topic, _ in remarks} == {"hidden"}


@pytest.mark.parametrize(
    "posting",
    [
        '<div style="font-size:0"><span style="font-size:14px">修剪绿篱</span></div>',
        '<p style="overflow:hidden;opacity:0.8" class="not hidden" aria-hidden="true">修剪绿篱</p>',
        "<!--StartFragment-->修剪绿篱<!--[endif]-->",
        '<input type="hidden"><img style="display:none">修剪绿篱',
        f'<img src="data:image/png;base64,{"A" * 2000}">修剪绿篱',
    ],
)
def test_html_that_shows(posting):
    assert read(posting) == (["修剪绿篱"], [])


@pytest.mark.parametrize(
    ("noise", "topic"),
    [
        ("登录查看完整内容", "cut_short"),
        ("登录后查看完整职位描述", "cut_short"),
        ("展开全部", "cut_short"),
        ("微信扫码分享 举报", "boilerplate"),
        ("举报", "boilerplate"),
        ("感兴趣 立即沟通", "boilerplate"),
    ],
)
@pytest.mark.parametrize("joint", ["\n", "。"])
def test_a_page_s_buttons(noise, topic, joint):
    assert read(joint.join(["浇水", noise, "施肥"])) == (["浇水", "施肥"], [(topic, noise)])


def test_buttons_on_the_line_of_the_text():
    assert read("微信扫码分享 举报 职位描述 修剪绿登录查看完整内容") == (
        ["修剪绿"],
        [("boilerplate", "微信扫码分享 举报"), ("cut_short", "登录查看完整内容")],
    )


def test_radicals():
    assert read("⼯作职责：⻔店补货；⻓期服务⽤⼾") == (
        ["门店补货", "长期服务用户"],
        [("radicals", quote) for quote in ("⼯", "⻔", "⻓", "⽤⼾")],
    )


def test_every_radical_with_an_ordinary_form_takes_it():
    radicals = [char for char in map(chr, range(0x2E81, 0x2FE0)) if unicodedata.name(char, "")]
    ordinary = dict(zip(radicals, read("\n\n".join(radicals))[0], strict=True))
    assert all(unicodedata.name(char).startswith("CJK UNIFIED") for char in ordinary.values())
    assert "".join(map(ordinary.get, "⺠⻄⻅⻋⻘⻚⻛⻢⻩⻰⻳")) == "民西见车青页风马黄龙龟"


@pytest.mark.parametrize(
    "line",
    ["月薪##-##K·##薪", "#-#年经验", "#年以上经验", "要求有#年经验", "底薪3#00元", "月薪#.#万", "底薪####", "##K起"],
)  # fmt: skip
@pytest.mark.parametrize("first", [0xE031, 0xF031, 0xF0031])
def test_private_digits_stay_visible(line, first):
    digits = iter(range(first, first + 9))
    items, remarks = read("".join(chr(next(digits)) if char == "#" else char for char in line))
    assert items == [line.replace("#", "\ufffd")]
    assert {topic for topic, _ in remarks} == {"unreadable_digits"}


@pytest.mark.parametrize("bullet", ["\uf06c", "\uf0b7\t", "\ue001", "\ue001 "])
def test_private_bullets_stay_bullets(bullet):
    lines = ["3年以上经验", "年满十八岁", "人品端正", "Kafka调优", "万能工"]
    assert read("\n".join(bullet + line for line in lines)) == (lines, [])


def test_word_s_bullets_after_a_digit():
    assert read("\uf06c会用CSS3\uf06c会用ES6\uf06c3年经验") == (
        ["会用CSS3", "会用ES6", "3年经验"],
        [],
    )


def test_a_private_bullet_before_private_digits():
    assert read("\uf06c\ue033年经验") == (["\ufffd年经验"], [("unreadable_digits", "\ue033")])


@pytest.mark.parametrize("joint", [r"\n", r"\r\n", r"\\n", "\t", " \t\t"])
def test_escaped_breaks_and_cells(joint):
    lines = ["熟悉java", "mysql调优", "会写C++", "redis运维", "3年经验"]
    assert read(joint.join(lines)) == (lines, [])


def test_a_json_string_with_every_character_escaped():
    assert read(json.dumps("1、浇水\n2、施肥\t除草")[1:-1]) == (["浇水", "施肥", "除草"], [])


def test_a_row_copied_from_a_spreadsheet():
    assert read('园丁\t"1、浇水\n2、施肥"\t大专')[0] == ["园丁", "浇水", "施肥", "大专"]


def test_tabs_that_only_align():
    posting = "1、\t负责浇水2\t负责施肥\n薪资：\t五千\n年龄\t18-45岁"
    assert read(posting)[0] == ["负责浇水", "负责施肥", "薪资： 五千", "年龄 18-45岁"]


@pytest.mark.parametrize(
    "posting",
    [
        "Senior gardener",
        "Responsibilities:\n- Prune trees and hedges\n- Keep records of pests in 北京",
        "庭木の手入れをしていただくお仕事です",
        "정원을 관리할 직원을 모집합니다",
    ],
)
def test_another_language(posting):
    items, remarks = read(posting)
    assert items
    assert remarks == [("not_chinese", posting)]


def test_english_inside_a_chinese_posting():
    lines = ["负责园区绿化", "Able to read planting plans and write reports in English"]
    assert read("\n".join(lines)) == (lines, [])


@pytest.mark.parametrize("language", ["zh", "en"])
def test_every_topic_is_worded_once_and_briefly(language):
    topics = get_args(Topic)
    remarks = [
        Remark(topic, f"{n}\n" + "长" * 99, 0, 1) for topic in topics[::-1] for n in range(50)
    ]
    sentences = describe(remarks, language)
    assert tuple(sentences) == topics
    assert "“0 长长" in sentences["watermark"]
    assert all(len(line) < 240 and "\n" not in line for line in sentences.values())
