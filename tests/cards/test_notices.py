import pytest

from jdsum.cards.sensitive import find_sensitive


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
def test_demands_are_quoted(summarizer, text, topic, quote):
    assert find_sensitive(text).notices == ((topic, quote),)
    assert summarizer.summarize(text).notices == [(topic, quote)]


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
def test_what_demands_nothing_gets_no_notice(summarizer, text):
    assert summarizer.summarize(text).notices == []


@pytest.mark.parametrize(
    ("text", "topics", "private"),
    [
        ("本公司招聘35岁以下员工", {"age"}, ["35"]),
        ("22-30岁学生或应届生", {"age"}, ["22", "30"]),
        ("男55以下，女50以下", {"age"}, ["55", "50", "男", "女"]),
        ("165以上，体重不过百", {"looks"}, ["165", "体重"]),
        (
            "招花店店员，女性，28岁以下，形象好，会插花",
            {"sex", "age", "looks"},
            ["女", "28", "形象"],
        ),
    ],
)
def test_a_personal_trait_gives_a_notice_and_nothing_in_the_card(summarizer, text, topics, private):
    result = summarizer.summarize(text)
    assert topics <= {notice.topic for notice in result.notices}
    said = [*result.requirements, *(entity for card in result.cards for entity in card.entities)]
    assert [entity for entity in said if any(word in entity for word in private)] == []


@pytest.mark.parametrize(
    "contact",
    ["微信abc123", "QQ群87654321", "发hr#abc.com", "加V hr_wang", "详询刘老师", "发hr@example.com"],
)
def test_contacts_in_any_spelling_stay_out(summarizer, contact):
    (card,) = summarizer.summarize(f"岗位职责：负责微信H5开发，{contact}").cards
    assert "".join(card.entities) == "微信H5开发"


def test_to_dict_says_what_was_withheld_and_why(summarizer):
    text = "形象好，性别不限，无需经验，会Excel，电话13800000000"
    (item,) = summarizer.summarize_items([text]).to_dict()["items"]
    assert [entry["reason"] for entry in item["withheld"]] == [
        "looks",
        "waived",
        "waived",
        "contact",
    ]
    (item,) = summarizer.summarize(text, prefix=["形象"]).to_dict()["items"]
    assert item["details"][0]["withheld"] == "looks"
