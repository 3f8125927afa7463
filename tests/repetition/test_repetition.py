import math

import numpy as np
import pytest
import torch

from jdsum.decoding.settings import Settings
from jdsum.lab.chains import under_strategy
from jdsum.repetition import markov_r, rep_n, rep_r, rep_w
from jdsum.repetition.markov import analyse
from jdsum.text.vocab import EOS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("绩效 考核 指标 考核 指标", (0.4, 0.25, 0, 0.8)),
        ("绩效 考核 指标 考核 指标 目标 指标", (0.428571, 0.166667, 0, 0.571429)),
        ("业务 发展 策略 公司 发展", (0.2, 0, 0, 0)),
        ("a a a", (0.666667, 0.5, 0, 1)),
        ("", (0, 0, 0, 0)),
    ],
)
def test_observed_vectors(text, expected):
    words = text.split()
    assert (rep_w(words), rep_n(words, 2), rep_n(words, 3), rep_r(words)) == pytest.approx(
        expected, abs=1e-6
    )


def test_rep_w_looks_back_sixteen_words():
    assert rep_w([*range(16), 0]) == 1 / 17
    assert rep_w([*range(17), 0]) == 0


def chain_under(strategy, **settings):
    words = [EOS + 1, EOS + 2, EOS + 3]
    rows = torch.zeros(3, EOS + 4, dtype=torch.float64)
    rows[:, [*words, EOS]] = rows.new_tensor(
        [[0.1, 0.6, 0.1, 0.2], [0.5, 0, 0.2, 0.3], [0.1, 0.2, 0, 0.7]]
    )
    return under_strategy(rows.log().numpy(), strategy, Settings(**settings))[:, words]


@pytest.mark.parametrize(
    ("strategy", "settings", "expected"),
    [
        ("ancestral", {}, (2.333333, 0.309077, 0.216112, 1.342016, 0.101493)),
        ("ancestral", {"temperature": 0.5}, (2.333333, 0.564254, 0.934421, 3.884742, 0.256674)),
        ("top_k", {"k": 2}, (1, 0.468750, 0.563204, 2.647059, 1.126408)),
        ("nucleus", {"p": 0.55}, (0.666667, 0.625, 1.282051, 5, 29.032258)),
        ("greedy", {}, (0.666667, 1, math.inf, math.inf, math.inf)),
    ],
)
def test_chain_vectors(strategy, settings, expected):
    found = analyse(chain_under(strategy, **settings))
    figures = found.density * 3, found.radius, found.r, found.upper_bound, found.estimate
    assert figures == pytest.approx(expected, abs=1e-6)
    assert sorted(found.loop) == [0, 1]


def test_row_sums_inflow_and_loop():
    found = analyse(chain_under("ancestral"))
    assert found.radius_bounds == pytest.approx((0.05, 0.38))
    assert found.inflow == pytest.approx([0.5, 0.48, 0.23])
    assert found.loop_chance == pytest.approx(0.3)


@pytest.mark.parametrize(
    ("matrix", "r"),
    [
        ([[0.9]], 4.263158),
        ([[0, 0.9], [0.9, 0]], 3.815644),
        (0.5 * np.eye(2), 0.666667),
        (np.full((2, 2), 1 / 3), 0.285714),
        (0.9 * np.roll(np.eye(3), 1, 1), 3.402609),
        ([[0, 1], [0, 0]], 0),
        ([[0, 1], [1, 0]], math.inf),
        (np.zeros((0, 0)), 0),
    ],
)
def test_r_vectors(matrix, r):
    assert markov_r(np.array(matrix)) == pytest.approx(r, abs=1e-6)


@pytest.mark.parametrize("seed", range(10))
def test_closed_form_equals_the_series_and_lies_within_its_bounds(seed):
    rng = np.random.default_rng(seed)
    p = rng.dirichlet(np.ones(6), 5)[:, :5] * (rng.random((5, 5)) < 0.7)
    found = analyse(p)
    assert found.r == pytest.approx(
        sum(np.trace(np.linalg.matrix_power(p**2, k)) for k in range(1, 200))
    )
    assert 0 < found.lower_bound <= found.r <= found.upper_bound
    assert found.radius_bounds[0] <= found.radius <= found.radius_bounds[1]


@pytest.mark.parametrize("matrix", [[[0.5, 0.5]], [[-0.1]], [[math.nan]], [[0.8, 0.8], [0, 0]]])
def test_what_is_no_transition_matrix_is_refused(matrix):
    with pytest.raises(ValueError, match="P must"):
        markov_r(np.array(matrix))
