import pytest
from hypothesis import given
from hypothesis import strategies as st

from jdsum.repetition.loops import find_loop


@pytest.mark.parametrize(
    ("tokens", "cut_off", "loop"),
    [
        ("", False, None),
        ("abcab", True, None),
        ("xababy", False, (1, 2, 5)),
        ("aaaa", False, (0, 1, 4)),
        ("xaabaabaa", False, (1, 3, 9)),
        ("abababxcdcd", False, (0, 2, 6)),
        ("abababxcdcd", True, (7, 2, 11)),
    ],
)
def test_the_longest_loop_is_found_or_the_one_that_lasts_to_the_cap(tokens, cut_off, loop):
    assert find_loop(tokens, cut_off) == loop


@given(st.text("abc", max_size=8), st.text("abc", min_size=1, max_size=5))
def test_an_output_that_cycles_to_the_cap_is_given_that_cycle(start, cycle):
    tokens = (start + cycle * 40)[:40]
    loop = find_loop(tokens, cut_off=True)
    assert loop.start <= len(start) and loop.end == 40 and len(cycle) % loop.period == 0
