import pytest
from hypothesis import given
from hypothesis import strategies as st

from jdsum.cards.amounts import is_bare_years, parse_degree, parse_pay, parse_years


@pytest.mark.parametrize(
    ("quote", "low", "high", "period"),
    [
        ("1.2万-1.5万", 12000, 15000, None),
        ("16-19K", 16000, 19000, None),
        ("15-25K·14薪", 15000, 25000, "month"),
        ("200元/天", 200, 200, "day"),
        ("月薪8000-1万", 8000, 10000, "month"),
        ("月薪 12,000～15,000 元", 12000, 15000, "month"),
        ("年薪30-50w", 300000, 500000, "year"),
        ("一个月五千五", 5500, 5500, "month"),
        ("420一天", 420, 420, "day"),
        ("22元/小时", 22, 22, "hour"),
        ("月入七八千", 7000, 8000, "month"),
        ("1万2", 12000, 12000, None),
        ("底薪4000元+提成", 4000, None, None),
        ("最高可达2万", None, 20000, None),
        ("薪资面议", None, None, None),
        ("9000-6000", None, None, None),
    ],
)
def test_pay(quote, low, high, period):
    assert parse_pay(quote)[:3] == (low, high, period)


def test_a_period_is_taken_only_from_right_beside_the_quote():
    assert parse_pay("9000元", before="月薪：").period == "month"
    assert parse_pay("260", after="/天，").period == "day"
    assert parse_pay("9000元", before="每天8点，", after="，月休").period is None
    assert parse_pay("HK$18,000/月").currency == "HK$"


@pytest.mark.parametrize(
    ("quote", "years"),
    [
        ("三年", 3), ("3-5年经验", 3), ("两年以上", 2), ("半年", 0.5), ("一年半", 1.5), ("十年", 10),
        ("三四年", 3), ("6个月", 0.5), ("5+ years", 5), ("two years", 2), ("1年以内", 0),
        ("2024年毕业", None), ("电商经验", None),
    ],
)  # fmt: skip
def test_years(quote, years):
    assert parse_years(quote) == years


def test_years_that_name_no_field_are_bare():
    assert is_bare_years("3年以上相关工作经验")
    assert not is_bare_years("3年以上招聘经验") and not is_bare_years("相关经验")


@pytest.mark.parametrize(
    ("quote", "degree"),
    [
        ("中专", "高中"),
        ("大學專科", "大专"),
        ("本硕", "本科"),
        ("博士研究生", "博士"),
        ("Master's", "硕士"),
        ("名校", None),
    ],
)
def test_degrees(quote, degree):
    assert parse_degree(quote) == degree


@given(st.text("0123456789.,-~十百千万一两半kKwW年月天薪元/个 +", max_size=14))
def test_any_quote_parses_to_an_ordered_range(quote):
    low, high, *_ = parse_pay(quote)
    assert low is None or high is None or 0 <= low <= high
    assert 0 <= (parse_years(quote) or 0) < 50
