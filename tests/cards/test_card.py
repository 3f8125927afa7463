"""From labels to cards, with no model: the labels are given inline."""

import json

import pytest

from jdsum.cards import Phrase
from jdsum.cards.entities import Found, entities_of
from jdsum.cards.jobs import cards_of, lists_of, with_written_role
from jdsum.cards.outline import MOST_WORDS, outline
from jdsum.text.hints import cut_spans
from jdsum.text.items import SourceItem
from jdsum.text.labels import Mention
from jdsum.text.traced import Traced
from jdsum.training.card_corpus import marked_item


def cards(*lines):
    text, found = "", []
    for number, item in enumerate(map(marked_item, lines)):
        for mention in (*item.mentions, *(Mention((span,), topic) for topic, span in item.notes)):
            spans = [(start + len(text), end + len(text)) for start, end in mention.spans]
            found.append(
                Found(mention, list(cut_spans(text + item.text, spans)), number, item.kind)
            )
        text += item.text + "\n"
    return cards_of(entities_of(found, SourceItem(Traced.of(text))))


BACKEND = (
    "O [Java后端工程师|j] [深圳福田|w] [16-19K|p]",
    "R [本科|g]及以上，[4年以上{工作}经验|e]，[沟通能力|s]好，会[SpringCloud|t*]、[Oracle|t*]",
    "R 做过[信贷核心|k?]优先，有[外包经历|e!]的不要",
)


def test_the_line():
    (card,) = cards(*BACKEND)
    assert card.line() == (
        "Java后端工程师｜深圳福田｜16-19K｜本科及以上｜4年以上｜必须：SpringCloud、Oracle｜优先：信贷核心｜不要：外包经历"
    )
    assert "bachelor's or above | 4+ years | Must: SpringCloud, Oracle" in card.line("en")
    with pytest.raises(ValueError, match="zh or en"):
        card.line("fr")


def test_every_fact_leads_back_to_its_quote():
    (card,) = cards(*BACKEND)
    text = "\n".join(marked_item(line).text for line in BACKEND)
    quotes = ["".join(text[s:e] for s, e in fact.quote.offsets) for fact in card.facts()]
    assert quotes == ["Java后端工程师", "深圳福田", "16-19K", "本科", "4年以上经验"]
    stored = json.loads(json.dumps(card.to_dict()))
    assert (stored["pay"]["low"], stored["pay"]["period"], stored["years"]) == (16000, None, 4)


@pytest.mark.parametrize(
    ("line", "degree", "years"),
    [
        ("[大专|g]以上，[硕士|g?]优先，[3年{的}经验|e?]更好", "大专", None),
        ("[5年经验|e]，其中[2年管理经验|e]", None, 5),
        ("[5年会计经验|e]或[3年审计经验|eo]", None, 3),
        ("[学历不限|G]，[无需经验|Y]，会[插花|k]", "不限", 0),
    ],
)
def test_degree_and_years(line, degree, years):
    (card,) = cards("R " + line)
    assert (card.degree, card.years, card.role, card.pay) == (degree, years, None, None)


def test_jobs_share_what_is_said_of_all():
    found = cards(
        "O [长沙|w]新店",
        "O 招[面点师|j]，[6500/月|p]",
        "O [洗碗工|j]、[传菜员|j]，[18元/小时|p]",
        "R [面点师|j=]要会[起酥|k]",
        "R 都要[健康证|c@]",
    )
    assert [card.line() for card in found] == [
        "面点师｜长沙｜6500/月｜必须：起酥、健康证",
        "洗碗工｜长沙｜18元/小时｜必须：健康证",
        "传菜员｜长沙｜18元/小时｜必须：健康证",
    ]


def test_near_duplicates_merge_and_a_must_outlives_the_same_wish():
    (card,) = cards(
        "D [客户关系维护|d*]、[维护客户关系|d*]",
        "R [沟通能力|s]、[Java|t*]、[JavaScript|t*]，懂[Java|t?]者优先，[应届生|x!]不要",
    )
    assert lists_of([card], card.entities) == (
        ["客户关系维护", "Java", "JavaScript"], ["客户关系维护"], ["沟通能力", "Java", "JavaScript"],
    )  # fmt: skip


def test_a_role_is_written_only_where_none_is_named_and_there_is_enough_to_go_on():
    def role(*lines):
        return with_written_role(*cards(*lines), Phrase("仓管员")).role

    written = role("D [收货|d*]、[盘点|d*]")
    assert (written, written.written, written.offsets) == ("仓管员", True, ())
    assert role("D 招[库管|j]，[收货|d*]、[盘点|d*]") == "库管"
    assert role("R [本科|g]，[责任心|s]强，会[Excel|t]") is None


def test_an_outline_puts_the_job_and_main_points_first_and_has_a_limit():
    many = [f"D [整理{number}号货架|d]" for number in range(40)]
    (card,) = cards(*many, "R 会[开叉车|k*]，[细心|s]", "O [仓管员|j]")
    words, points = outline(card.entities)
    assert "".join(word.text for word in words).startswith("仓管员整理0号货架")
    assert points[-1][0] == "开叉车" == "".join(words[at].text for at in points[-1][1])
    assert MOST_WORDS - 4 < len(words) <= MOST_WORDS and "细心" not in [w.text for w in words]
