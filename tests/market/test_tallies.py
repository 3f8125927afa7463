import pandas as pd
import pytest

from jdsum.market import cards_frame, entities_frame
from jdsum.market.captions import Captions
from jdsum.market.contrast import Standing, contrast
from jdsum.market.digest import digest
from jdsum.market.pile import Filter
from jdsum.market.tallies import CHARTS, tally

JD = "岗位职责：\n1. 开发订单系统；\n任职要求：\n1. 本科及以上学历；\n2. 熟悉python和K8s。"


def bars(selection, chart):
    return {label: list(row) for label, *row in tally(selection, chart).bars.itertuples()}


def test_frames_follow_the_cards_and_keep_their_types_when_empty(summarizer):
    results = summarizer.summarize_many([None, JD])
    cards, entities, (card,) = cards_frame(results), entities_frame(results), results[1].cards
    assert cards[["posting", "degree"]].values.tolist() == [[1, "本科"]]
    assert cards.loc[0, "pay_low"] is pd.NA and (cards["degree"] > "大专").all()
    assert entities["text"].tolist() == list(card.entities)
    assert entities.set_index("text").loc[["python", "K8s"], "name"].tolist() == [
        "Python",
        "Kubernetes",
    ]
    assert cards_frame([]).dtypes.equals(cards.dtypes) and cards["years"].dtype == "Float64"
    assert entities_frame([]).dtypes.equals(entities.dtypes)


def test_a_name_counts_once_a_posting_and_a_must_outranks_a_wish(pile, posting):
    found = pile(
        posting("python? Python语言 C/C++"), posting("Python? Foo"), posting("Python! foo foo")
    ).select()
    assert bars(found, "tools") == {
        "Python": [2, 1, 1], "foo": [2, 2, 0], "C": [1, 1, 0], "C++": [1, 1, 0],
    }  # fmt: skip
    assert tally(found, "tools").behind("Python")["quote"].tolist() == ["Python语言", "Python"]


def test_a_posting_of_two_jobs_counts_once_and_filters_by_job(pile, posting):
    first, second = posting("Excel SAP", "会计"), posting("Excel", "文员")
    both = pile(first._replace(cards=first.cards + second.cards))
    assert bars(both.select(), "tools") == {"Excel": [1, 1, 0], "SAP": [1, 1, 0]}
    assert list(bars(both.select(Filter(["文员"])), "tools")) == ["Excel"]


def test_rates_never_enter_monthly_pay_and_every_reading_is_told(pile, posting):
    pays = [
        "月薪8000-10000元",
        "10-14K",
        "年薪24-36万",
        "200元/天",
        "25元/小时",
        "$5000/月",
        "30-50万",
    ]
    loaded = pile(*(posting(role="电工", pay=pay) for pay in pays))
    assert loaded.cards["pay_low"].tolist() == [8000, 10_000, 20_000, *[pd.NA] * 4]
    captions = Captions(loaded, Filter(), "en")
    assert bars(captions.selection, "pay_by_role") == {"电工": [3, 10_000, 14_000]}
    apart = bars(captions.selection, "other_pay")
    assert list(apart) == ["day", "hour", "foreign", "unclear"] and apart["day"] == [1, 200, 200]
    notes = " ".join(captions.footnotes(tally(captions.selection, "pay_by_role")))
    assert "read as monthly: 1" in notes and "by 12: 1" in notes and "apart: 4" in notes


def test_degrees_and_years_stand_in_their_own_order(pile, posting):
    stated = [("硕士", 10), ("大专", 0), ("硕士", 0.5), ("不限", 3), (None, 4), (None, None)]
    found = pile(*(posting(degree=degree, years=years) for degree, years in stated)).select()
    assert list(bars(found, "degree").items()) == [("不限", [1]), ("大专", [1]), ("硕士", [2])]
    assert list(bars(found, "years").items()) == [
        ("0", [1]),
        ("under_1", [1]),
        ("3", [2]),
        ("10", [1]),
    ]
    assert (tally(found, "degree").postings, found.postings) == (4, 6)


def test_a_repost_may_differ_in_numbering_and_case_but_not_in_a_word(summarizer):
    again = JD.replace("1. ", "（1）").replace("2. ", "（2）").replace("python", "Python")
    same, repost, other = (
        digest(result).wording
        for result in summarizer.summarize_many([JD, again, JD.replace("K8s", "Go")])
    )
    assert same == repost != other


def test_reposts_count_once_within_the_filter_and_another_city_is_no_repost(pile, posting):
    loaded = pile(
        *(posting("SAP", wording=b"same") for _ in range(3)),
        城市=["上海", "上海·徐汇区", "北京"],
        来源=["官网", "猎头", "猎头"],
    )
    found = loaded.select()
    assert (found.postings, found.reposts, bars(found, "tools")["SAP"][0]) == (2, 1, 2)
    found = loaded.select(Filter(columns={"来源": ["猎头"]}))
    assert (found.cards["posting"].tolist(), found.reposts) == ([1, 2], 0)


def test_a_typed_filter_matches_inside_values_and_a_listed_one_exactly(pile, posting):
    loaded = pile(*(posting(role=role) for role in ["会计", "成本会计", "Java开发", None]))
    assert loaded.select(Filter(["会计"])).postings == 1
    assert loaded.select(Filter(["java", "成本"])).postings == 2
    nothing = loaded.select(Filter(places=["上海"]))
    assert [tally(nothing, chart).bars.empty for chart in CHARTS] == [True] * len(CHARTS)


def test_own_columns_win_and_are_named(pile, posting):
    loaded = pile(
        posting(role="文员", written=True, place="北京", pay="月薪3000"),
        posting(pay="月薪5000"),
        **{"Job Title": ["高级会计", ""], "城市": ["上海市", None], "薪资": ["8-9K", "面议"]},
    )
    shown = loaded.cards[["role_group", "role_written", "city", "pay_low"]]
    assert shown.iloc[0].tolist() == ["会计", False, "上海", 8000] and shown["pay_low"][1] == 5000
    assert Captions(loaded, Filter(), "en").notes() == [
        'Roles come from the column "Job Title".',
        'Places come from the column "城市".',
        'Pay comes from the column "薪资".',
    ]


@pytest.mark.parametrize(
    ("columns", "basis", "low", "high"),
    [
        ({"年薪(万)": "24-36"}, "year", 20_000, 30_000),
        ({"月薪（K）": 12}, "month", 12_000, 12_000),
        ({"薪资(元/天)": 300}, "day", None, None),
        ({"日薪": 1500}, "day", None, None),
        ({"Salary (USD)": 5000}, "foreign", None, None),
        ({"salary_min": 8000.0, "salary_max": 9000.0}, "unstated", 8000, 9000),
        ({"最低月薪": "8k", "最高月薪": "9k"}, "month", 8000, 9000),
        ({"福利待遇": "五险一金"}, None, None, None),
        ({"salary_id": 5000}, None, None, None),
    ],
)
def test_a_pay_header_gives_period_and_unit(pile, posting, columns, basis, low, high):
    cards = pile(posting(), **{name: [cell] for name, cell in columns.items()}).cards
    found = cards.loc[0, ["pay_basis", "pay_low", "pay_high"]]
    assert [None if pd.isna(value) else value for value in found] == [basis, low, high]


def test_a_column_of_codes_is_no_place(pile, posting):
    assert pile(posting(), city=[101020100], 工作地点=["苏州"]).own_columns == {
        "place": ["工作地点"]
    }


def test_a_posting_against_a_pile(pile, posting):
    own = pile(posting("K8s Foo Rust?", pay="月薪10-14K", degree="本科", years=3)).select()
    others = pile(
        posting("Kubernetes Go", pay="月薪8-10K", degree="大专", years=3),
        posting("foo? Go", pay="月薪20K", degree="硕士"),
        posting("Go SQL", pay="500元/天", degree="硕士"),
    ).select()
    found = contrast(own, others)
    assert set(found.both["name"]) == {"Kubernetes", "foo"}
    assert found.only_own["name"].tolist() == ["Rust"]
    assert found.only_others[["name", "postings"]].values.tolist() == [["Go", 3], ["SQL", 1]]
    assert found.standings == {
        "degree": Standing(4, 5, 1, 0, 2),
        "years": Standing(3, 3, 0, 1, 0),
        "pay": Standing(12_000, 14_500, 1, 0, 1),
    }


def test_postings_that_state_nothing_can_be_compared(pile, posting):
    found = contrast(pile(posting()).select(), pile(posting()).select())
    assert found.asks.empty and set(found.standings.values()) == {Standing(None, None, 0, 0, 0)}
