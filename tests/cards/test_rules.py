import pytest

from jdsum.cards import OutputWord, Phrase, joined
from jdsum.cards.marks import mark_requirements, mark_waived, mark_wishes_in_duty
from jdsum.cards.select import digest
from jdsum.cards.sensitive import find_sensitive, mark_withheld
from jdsum.text.words import cut_words


def item_of(marked, kind="requirement", offset=0):
    """An item in which [brackets] stand round the phrases that a model might have written."""
    text, phrases = "", []
    for index, part in enumerate(marked.replace("]", "[").split("[")):
        if index % 2:
            words = tuple(
                OutputWord(w.text, w.key, (len(text) + w.start, len(text) + w.end))
                for w in cut_words(part)
            )
            offsets = tuple((offset + w.span[0], offset + w.span[1]) for w in words)
            phrases.append(Phrase(part, words=words, offsets=offsets))
        text += part
    phrases = mark_waived(text, mark_withheld(phrases, find_sensitive(text)))
    if kind == "requirement":
        return kind, mark_requirements(text, phrases, False)
    return kind, mark_wishes_in_duty(text, phrases)


def digest_of(*lines):
    items = [
        item_of(line[1:], {"d": "duty", "r": "requirement"}[line[0]], 100 * n)
        for n, line in enumerate(lines)
    ]
    return digest(items, lambda word: 0.5)


@pytest.mark.parametrize(
    ("marked", "shown"),
    [
        ("会用[Python]，懂[Rust]者优先", "Python、Rust（优先）"),
        ("[本科]以上，[园艺专业]优先", "本科、园艺专业（优先）"),
        ("[本科]（[硕士]优先）", "本科、硕士（优先）"),
        ("懂[盆景]（加分项）", "盆景（优先）"),
        ("持有[电工证]，优先考虑", "电工证（优先）"),
        ("有[苗圃管理]，[大树移植经验]更佳", "苗圃管理（优先）、大树移植经验（优先）"),
        ("有[销售经验]，[本科]优先", "销售经验、本科（优先）"),
        ("优先考虑会[修剪]，会[嫁接]的人", "修剪（优先）、嫁接（优先）"),
        ("懂[會計]者優先", "會計（优先）"),
        ("具备[园艺师]职称，[硕士]更佳", "园艺师、硕士（优先）"),
        ("会[修剪]，有[嫁接经验]更优", "修剪、嫁接经验（优先）"),
        ("有[C1驾照]，[退伍军人]优先", "C1驾照、退伍军人（优先）"),
        ("熟悉[Java]（必须）、[Go]（优先）", "Java、Go（优先）"),
        ("能找出[排班]的最优解", "排班"),
        ("能排定[需求优先级]", "需求优先级"),
        ("了解[运维]最佳实践", "运维"),
        ("熟悉[MySQL]或[Oracle]，会[Linux]", "MySQL / Oracle（任一）、Linux"),
        ("会[Go]、[Java]或者[C++]者优先", "Go / Java / C++（任一，优先）"),
        ("掌握[Go]/[Java]中至少一种", "Go / Java（任一）"),
        ("熟悉[MySQL]或其他数据库", "MySQL（或其他）"),
        ("熟悉[MySQL]、[Oracle]", "MySQL、Oracle"),
        ("[本科]或以上学历", "本科"),
        ("[计算机]或相关专业", "计算机"),
    ],
)
def test_wishes_and_alternatives(marked, shown):
    assert joined(item_of(marked)[1]) == shown


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("r无需[销售经验]，会用[电脑]即可", ["电脑"]),
        ("r不要求有[驾照]但须持有[电工证]", ["电工证"]),
        ("r不限[园艺专业]和[实习经验]，会[修剪]", ["修剪"]),
        ("d不用[上门推销]，只做[售后回访]", ["售后回访"]),
        ("r[销售经验]不限，[英语]不作要求，会[插花]", ["插花"]),
        ("r不接受[应届生]", []),
        ("r能在无需监督的情况下做[月结]", ["月结"]),
        ("r[无需经验]", ["无需经验"]),
        ("r包括但不限于[嫁接]、[扦插]", ["嫁接", "扦插"]),
        ("r专业不限有[苗圃经验]", ["苗圃经验"]),
        ("d减少不必要的[包装损耗]", ["包装损耗"]),
    ],
)
def test_what_a_posting_waives_is_left_out(line, kept):
    lists = digest_of(line)
    assert lists.duties + lists.requirements == kept


@pytest.mark.parametrize(
    ("text", "topic", "quote"),
    [
        ("年龄20-28岁，会开车", "age", "年龄20-28岁"),
        ("35周岁以下", "age", "35周岁以下"),
        ("年龄不超过40", "age", "年龄不超过40"),
        ("男女不限，18至45岁", "age", "18至45岁"),
        ("四十五岁以内男女不限", "age", "四十五岁以内"),
        ("35岁以下有客户资源者", "age", "35岁以下"),
        ("90后优先", "age", "90后"),
        ("限女性", "sex", "限女性"),
        ("男，会开车", "sex", "男"),
        ("男性优先", "sex", "男性优先"),
        ("性別：女", "sex", "性別：女"),
        ("已婚已育者优先", "marital", "已婚已育者优先"),
        ("形象气质佳", "looks", "形象气质佳"),
        ("身高170cm以上", "looks", "身高170cm以上"),
        ("本地户口优先", "origin", "本地户口优先"),
        ("湖南人优先，会做湘菜", "origin", "湖南人优先"),
        ("广东籍优先", "origin", "广东籍优先"),
        ("限女性、年龄不限", "sex", "限女性"),
        ("未婚 经验不限", "marital", "未婚"),
        ("本公司只招男性", "sex", "只招男性"),
        ("必须是女性", "sex", "须是女性"),
        ("35岁以下市场营销专业", "age", "35岁以下"),
    ],
)
def test_demands_are_quoted(text, topic, quote):
    assert find_sensitive(text).notices == ((topic, quote),)


@pytest.mark.parametrize(
    "text",
    [
        "性别不限", "男女不限", "男女均可", "年龄不限", "户籍不限", "为6-18岁儿童授课",
        "照护60岁以上老人", "团队平均年龄26岁",
        "负责女装销售", "研究25-35岁女性用户", "维护良好的品牌形象", "办理员工户籍手续", "3年以上经验",
        "开拓本地人才渠道", "可解决北京户口", "子女教育补贴", "开发90后台系统",
        "教中小学生（6-16岁）编程", "覆盖时尚、女性、母婴", "户籍：无要求", "团队90后云集",
        "熟悉本地人文历史", "熟悉95后、00后用户喜好", "已婚未婚均可", "男性女性均可", "开拓北京人才市场",
    ],
)  # fmt: skip
def test_what_demands_nothing_gets_no_notice(text):
    assert find_sensitive(text).notices == ()


def test_personal_traits_and_contacts_stay_out():
    found = digest_of(
        "r[女性]，[28岁以下]，[形象好]，会[插花]",
        "r[性别不限]",
        "d[花束包装]，简历发[hr@example.com]",
    )
    assert found == (["花束包装", "插花"], ["花束包装"], ["插花"])


@pytest.mark.parametrize(
    "contact",
    [
        "[微信abc123]",
        "[QQ群87654321]",
        "发[hr#abc.com]",
        "加[V hr_wang]",
        "[详询刘老师]",
        "0912-345-678[陳小姐]",
    ],
)
def test_contacts_in_any_spelling_stay_out(contact):
    assert digest_of(f"d[微信H5开发]，{contact}").duties == ["微信H5开发"]


def test_a_wish_inside_a_duty_is_a_preferred_requirement():
    found = digest_of("d优先[处理急件]，有[叉车证]者优先")
    assert (joined(found.duties), joined(found.requirements)) == ("处理急件", "叉车证（优先）")


def test_near_duplicates_merge_and_boilerplate_is_left_out():
    found = digest_of(
        "d[客户关系维护]、[维护客户关系]", "r[沟通能力]、[本科]、[Java]、[JavaScript]"
    )
    assert found.summary == ["客户关系维护", "Java", "JavaScript"]
    assert found.requirements == ["沟通能力", "本科", "Java", "JavaScript"]


def test_a_must_outlives_the_same_wish():
    assert joined(digest_of("r懂[Rust]者优先", "r会[Rust]").requirements) == "Rust"
    found = digest_of("r有[三年销售经验]", "r有[三年汽车销售经验]者优先")
    assert joined(found.requirements) == "三年销售经验、三年汽车销售经验（优先）"


def test_an_invented_word_never_reaches_the_summary():
    kind, (first, second) = item_of("[门店销售]、[库存盘点]", "duty")
    first = first.but(words=(*first.words, OutputWord("策略", "策略", None)))
    assert digest([(kind, [first, second])], lambda word: 0.5).summary == ["库存盘点"]


def test_to_dict_says_what_was_withheld_and_why():
    _, phrases = item_of("[形象好]，[性别不限]，无需[销售经验]，会[Excel]，电话[13800000000]")
    reasons = [phrase.to_dict()["withheld"] for phrase in phrases]
    assert reasons == ["looks", "waived", "waived", None, "contact"]
