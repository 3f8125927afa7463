import pytest
from hypothesis import given
from hypothesis import strategies as st

from jdsum.text import rebalance
from jdsum.text.fold import fold
from jdsum.text.words import cut_characters, cut_words


@pytest.mark.parametrize(
    "name",
    [
        "C++",
        "C#",
        ".NET",
        "ASP.NET",
        "CI/CD",
        "Spring Boot",
        "Node.js",
        "Objective-C",
        "Ｊａｖａ",
        "2-3",
        "1.5",
    ],
)
def test_names_stay_whole_and_as_typed(name):
    assert [word.text for word in cut_words(f"熟悉{name}开发")] == ["熟悉", name, "开发"]


def test_a_slash_or_space_otherwise_separates():
    assert [word.key for word in cut_words("Java/Go Rust")] == ["java", "/", "go", "rust"]


def test_traditional_is_cut_like_simplified():
    words = cut_words("負責後端系統開發")
    assert [word.key for word in words] == ["负责", "后端", "系统", "开发"]
    assert [word.text for word in words] == ["負責", "後端", "系統", "開發"]


def test_compounds_are_split_so_that_half_can_be_kept():
    assert [word.key for word in cut_words("本科学历")] == ["本科", "学历"]


@given(st.text(st.characters()))
def test_every_character_is_kept_with_its_offset(text):
    assert len(fold(text)) == len(text)
    for units in (cut_words(text), cut_characters(cut_words(text))):
        assert all(text[unit.start : unit.end] == unit.text for unit in units)
        assert "".join("".join(unit.key for unit in units).split()) == "".join(fold(text).split())


TARGETS = ["abc", "abc", "abc", "abd", "ac", "bd"]


@pytest.mark.parametrize(
    ("threshold", "rounds", "min_count", "expected"),
    [
        (0.5, 3, 2, ["abc", "ab d", "a c", "b d"]),
        (0.5, 1, 2, ["ab c", "ab d", "a c", "b d"]),
        (0.5, 3, 4, ["ab c", "ab d", "a c", "b d"]),
        (0.8, 3, 2, ["a b c", "a b d", "a c", "b d"]),
    ],
)
def test_rebalancing_vectors(threshold, rounds, min_count, expected):
    merges = rebalance.learn_merges(TARGETS, threshold, rounds, min_count)
    assert [" ".join(map("".join, rebalance.encode(t, merges))) for t in TARGETS[2:]] == expected


@given(st.lists(st.lists(st.sampled_from(["a", "b", "c++", "+"]), max_size=6), max_size=10))
def test_rebalancing_is_reversible(targets):
    merges = rebalance.learn_merges(targets, 0.1, min_count=1)
    assert [rebalance.decode(rebalance.encode(target, merges)) for target in targets] == targets
