"""What the bundled tagger makes of wordings that recruiters use. It was trained on their kinds,
but on none of these sentences.
"""

import pytest


@pytest.fixture
def card_of(summarizer):
    def only(text):
        (card,) = summarizer.summarize(text).cards
        return card

    return only


def having(card, label):
    return [entity for entity in card.entities if label in (entity.type, entity.need)]


def test_a_chat_advert(card_of):
    card = card_of("招保洁阿姨3名，打扫写字楼走廊和卫生间，月薪4200，地点南京鼓楼，月休4天")
    assert (card.role, card.place, card.degree, card.years) == ("保洁阿姨", "南京鼓楼", None, None)
    assert (card.pay, card.pay.low, card.pay.period) == ("月薪4200", 4200, "month")
    assert "打扫" in having(card, "duty")[0]


@pytest.mark.parametrize(("text", "role"), [("急招电焊工，包吃住", "电焊工"), ("招聘出纳", "出纳")])
def test_a_job_alone(card_of, text, role):
    card = card_of(text)
    assert (card.entities, card.line(), card.role.written) == ([role], role, False)


@pytest.mark.parametrize("gap", ["\n", " ", ""])
def test_several_jobs_each_keep_their_own_demand(summarizer, gap):
    lines = ["①招厨师1名，要厨师证", "②招收银2名，会用收银机", "③招保安1名，要保安证"]
    cards = summarizer.summarize(gap.join(lines)).cards
    assert [card.entities for card in cards] == [
        ["厨师", "厨师证"], ["收银", "收银机"], ["保安", "保安证"],
    ]  # fmt: skip


@pytest.mark.parametrize(
    "text",
    [
        "今天下午三点停水，请各位住户提前储水。",
        "出租两室一厅，近地铁，月租3200，押一付三",
        "红烧肉先焯水，再小火炖一个小时",
    ],
)
def test_text_that_is_no_posting_has_no_card(summarizer, text):
    result = summarizer.summarize(text)
    assert (result.cards, result.summary) == ([], [])


@pytest.mark.parametrize(
    ("text", "excluded", "musts"),
    [
        ("有以下情况之一者不予录用：1、有酒驾记录；2、被原单位开除", ["酒驾记录", "开除"], []),
        ("有两年护理经验，应届生不要", ["应届生"], ["两年护理经验"]),
        ("不得有犯罪记录", ["犯罪记录"], []),
    ],
)
def test_exclusions(card_of, text, excluded, musts):
    card = card_of(text)
    assert all(w in e for w, e in zip(excluded, having(card, "excluded"), strict=True))
    assert having(card, "must") == musts
    assert "不要：" in card.line()


@pytest.mark.parametrize(
    ("text", "wishes"),
    [
        ("有压力容器证的每月多给500", ["压力容器证"]),
        ("会用Figma（非必须）", ["Figma"]),
        ("具备下列条件者优先，但不是必须：\n1、会用SAP\n2、持有CPA", ["SAP", "CPA"]),
        ("kafka+redis 做过支付清算的优先", ["支付清算"]),
        ("能为客户提供最佳解决方案", []),
        ("具备客户优先的服务意识", []),
        ("会用Python，懂Rust者优先", ["Rust"]),
        ("本科以上，园艺专业优先", ["园艺专业"]),
        ("持有电工证，优先考虑", ["电工证"]),
        ("熟悉Java（必须）、Go（优先）", ["Go"]),
        ("能排定需求优先级", []),
        ("优先处理急件，有叉车证者优先", ["叉车证"]),
    ],
)
def test_wishes(card_of, text, wishes):
    card = card_of(text)
    assert card.entities and card.pay is None
    assert all(w in e for w, e in zip(wishes, having(card, "wish"), strict=True))


@pytest.mark.parametrize(
    "waiver",
    ["有无餐饮经验均可", "无餐饮经验要求", "无需餐饮经验", "餐饮经验不限", "不要求有餐饮经验"],
)
def test_a_waiver_is_no_demand(summarizer, card_of, waiver):
    assert summarizer.summarize(waiver).requirements == []
    card = card_of(f"招传菜员，{waiver}，要有健康证")
    assert (card.entities, card.years) == (["传菜员", "健康证"], 0)


@pytest.mark.parametrize(
    ("text", "choice"),
    [
        ("至少掌握一门编程语言，如Java、Python、Go", ["Java", "Python", "Go"]),
        ("会计、财务或审计相关专业", ["会计", "财务", "审计"]),
        ("有互联网或金融行业经验", ["互联网", "金融"]),
        ("满足以下任一条件：\n1、持有CPA\n2、持有ACCA\n3、持有税务师证", ["CPA", "ACCA", "税务师"]),
        ("熟悉MySQL或Oracle，会Linux", ["MySQL", "Oracle"]),
        ("熟悉MySQL、Oracle", []),
    ],
)
def test_alternatives(card_of, text, choice):
    card = card_of(text)
    (found,) = {entity.alternatives for entity in card.entities if entity.alternatives} or [()]
    assert all(word in entity for word, entity in zip(choice, found, strict=True))
    assert "或".join(found) in card.line()


def test_facts(card_of):
    card = card_of("本科毕业满3年 学信网能查 会写Vue")
    assert (card.degree, card.years, having(card, "tool")) == ("本科", 3, ["Vue"])
    assert "学信网" in having(card, "condition")[0]
    card = card_of("全日制统招的本科或更高")
    assert (card.degree, "".join(having(card, "condition"))) == ("本科", "全日制统招")
    card = card_of("工作地：东莞长安 月薪：9000-11000元")
    pay = card.pay
    assert (card.place, pay.low, pay.high, pay.period) == ("东莞长安", 9000, 11000, "month")


def test_english_lines_of_a_chinese_posting(card_of):
    card = card_of("任职要求：\n1、机械专业本科\n2、TOEIC 750 or above\n3、CATIA is a plus")
    needs = {entity.type: (entity.split()[0], entity.need) for entity in card.entities}
    assert (needs["language"], needs["tool"]) == (("TOEIC", "must"), ("CATIA", "wish"))


def test_a_decisive_must_is_a_main_point_after_routine_duties(card_of):
    duties = "1、接听电话\n2、收发邮件\n3、整理文件\n4、预订会议室\n5、安排差旅\n"
    assert "日语N1" in card_of(duties + "必须日语N1，5年以上总裁秘书经验").main


@pytest.mark.parametrize("duty", ["人力成本核算", "人才梯队建设"])
def test_an_entity_may_begin_inside_one_of_jiebas_words(summarizer, duty):
    result = summarizer.summarize(f"负责{duty}")
    assert result.duties == result.items[0].phrases == [duty]


def test_a_title_interview_steps_and_boilerplate_are_no_points(summarizer):
    text = "高级成本会计\n1、负责成本核算\n2、遵纪守法，熟悉金蝶\n面试流程：初试、复试、终面"
    result = summarizer.summarize(text)
    assert "成本会计" in result.cards[0].role
    assert result.summary == [*result.duties, *result.requirements] == ["成本核算", "金蝶"]


def test_digits_that_cannot_be_read_give_no_pay_or_years(card_of):
    card = card_of("招会计，月薪\ue0315-2\ue032K，1\ue033年以上做账经验，本科")
    assert (card.pay, card.years, card.degree) == (None, None, "本科")
