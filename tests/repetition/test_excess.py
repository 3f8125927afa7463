import pytest

from jdsum.repetition import excess_repetition


@pytest.mark.parametrize(
    ("output", "source", "score"),
    [
        ("绩效 考核 指标 考核 指标", "绩效 考核 指标", 0.4),
        ("维护 客户 关系 、 收集 客户 需求", "维护 客户 关系 ， 收集 客户 需求", 0),
        ("客户 、 客户 、 客户", "客户 客户", 0.2),
        ("编造 编造", "客户", 0.5),
        ("、 、 、", "甲 、 乙 、 丙 、 丁", 1),
        ("厨师 ： 、 炒菜 、", "炒菜", 0.2),
        ("", "客户", 0),
    ],
)
def test_only_what_the_source_does_not_call_for_is_counted(output, source, score):
    assert excess_repetition(output.split(), source.split()) == pytest.approx(score)
