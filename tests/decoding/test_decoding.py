import math
from collections import Counter
from itertools import product

import numpy as np
import pytest
import torch

from jdsum.decoding import STRATEGIES, Settings
from jdsum.decoding.engine import decode
from jdsum.decoding.filters import adjust
from jdsum.decoding.ranking import rank
from jdsum.decoding.search import distribution

A, B, C, E = range(4)
# The next token after a, b and c, and last the first token.
CHAIN = [[0.1, 0.6, 0.1, 0.2], [0.5, 0, 0.2, 0.3], [0.1, 0.2, 0, 0.7], [0.5, 0.4, 0.1, 0]]


def logs(chances):
    with np.errstate(divide="ignore"):
        return np.log(np.array(chances, float))


class Scripted:
    eos = E

    def __init__(self, table, rows):
        self.spellings = {E: ()}
        self.table, self.last, self.sizes = logs(table), [-1] * rows, []

    def predict(self):
        self.sizes.append(len(self.last))
        return self.table[self.last]

    def advance(self, parents, tokens):
        self.last = tokens
        return np.full(len(tokens), -1)


def run(strategy, table=CHAIN, rows=1, **settings):
    keys = [str(row) for row in range(rows)]
    decoded = decode(
        Scripted(table, rows), keys, [strategy], Settings(**{"max_length": 6} | settings)
    )
    return [outcomes[strategy][0] for outcomes in decoded.outcomes]


def spelt(outcome):
    return "".join("abc"[token] for token in outcome.tokens) + "e" * outcome.terminated


@pytest.mark.parametrize(
    ("strategy", "settings", "expected"),
    [
        ("top_k", {"k": 2}, [0.727273, 0.272727, 0, 0]),
        ("top_k", {"k": 2, "consistent": True}, [0.615385, 0.230769, 0, 0.153846]),
        ("top_k", {"k": 9}, [0.5, 0.1875, 0.1875, 0.125]),
        ("nucleus", {"p": 1}, [0.5, 0.1875, 0.1875, 0.125]),
        ("nucleus", {"p": 0.5}, [1, 0, 0, 0]),
        ("nucleus", {"p": 0.5, "consistent": True}, [0.8, 0, 0, 0.2]),
        ("nucleus", {"p": 0.7}, [0.571429, 0.214286, 0.214286, 0]),
        ("min_p", {"min_p": 0.3}, [0.571429, 0.214286, 0.214286, 0]),
        ("min_p", {"min_p": 1}, [1, 0, 0, 0]),
        ("min_p", {"min_p": 0.5, "consistent": True}, [0.8, 0, 0, 0.2]),
        ("typical", {"typical_p": 0.3}, [0, 0.5, 0.5, 0]),  # The entropy is 1.23 nats.
        ("typical", {"typical_p": 0.1, "consistent": True}, [0, 0.6, 0, 0.4]),
        ("typical", {"typical_p": 1}, [0.5, 0.1875, 0.1875, 0.125]),
        ("ancestral", {"temperature": 0}, [1, 0, 0, 0]),
    ],
)
def test_filter_vectors_and_sampled_frequencies(strategy, settings, expected):
    row = [0.5, 0.1875, 0.1875, 0.125]
    chances = distribution(logs([row]), strategy, Settings(**settings), E)
    assert chances[0] == pytest.approx(expected, abs=1e-6)
    drawn = Counter(map(spelt, run(strategy, [row] * 4, 4000, max_length=1, **settings)))
    assert [drawn[token] / 4000 for token in "abce"] == pytest.approx(expected, abs=0.025)


@pytest.mark.parametrize(
    ("strategy", "settings", "text", "score"),
    [
        ("greedy", {}, "ababab", -3.611918),
        ("top_k", {"k": 1}, "ababab", -3.611918),
        ("beam", {"beam_width": 1}, "ababab", -3.611918),
        ("beam", {"beam_width": 2}, "ababab", -3.611918),
        ("beam", {"temperature": 0}, "ababab", -3.611918),
        ("beam", {"beam_width": 3, "length_penalty": 0}, "be", -2.120264),
        ("beam", {"beam_width": 3, "length_penalty": 1}, "ababe", -0.722384),
        ("beam", {"beam_width": 32, "length_penalty": 1}, "ababe", -0.722384),
    ],
)
def test_chain_vectors(strategy, settings, text, score):
    (outcome,) = run(strategy, **settings)
    assert (spelt(outcome), outcome.score) == (text, pytest.approx(score, abs=1e-6))


@pytest.mark.parametrize("depth", [1, 5, 70, None])
def test_a_ranking_is_the_start_of_a_stable_sort(depth):
    chances = np.random.default_rng(0).integers(0, 9, (6, 100)) / 9
    log_probs = logs(chances).astype(np.float32)
    before, ranking = log_probs.copy(), rank(log_probs, depth)
    assert (ranking.tokens == np.argsort(-log_probs, kind="stable")[:, :depth]).all()
    assert (ranking.log_probs == -np.sort(-log_probs)[:, :depth]).all()
    assert (log_probs == before).all()


@pytest.mark.parametrize("consistent", [False, True])
@pytest.mark.parametrize("strategy", ["ancestral", "top_k", "nucleus", "min_p", "typical"])
def test_draws_past_the_usual_depth_follow_the_distribution(strategy, consistent):
    row = np.linspace(3, 1, 24)
    row[E] = 0.9
    row, keys = row / row.sum(), list(map(str, range(3000)))
    settings = Settings(max_length=1, k=15, p=0.8, min_p=0.5, consistent=consistent)

    def drawn(*others):
        model = Scripted([row], len(keys))
        outcomes = decode(model, keys, [strategy, *others], settings).outcomes
        return [(*own[strategy][0].tokens, E)[0] for own in outcomes]

    tokens, expected = drawn(), distribution(logs([row]), strategy, settings, E)[0]
    assert set(tokens) == set(expected.nonzero()[0])
    assert np.bincount(tokens, minlength=24) / 3000 == pytest.approx(expected, abs=0.02)
    assert drawn("top_k") == tokens  # which reads further down the ranking


def test_ancestral_non_termination_ratio():
    stuck = sum(not outcome.terminated for outcome in run("ancestral", rows=6000))
    assert stuck / 6000 == pytest.approx(0.139137, abs=0.015)


@pytest.mark.parametrize("seed", range(5))
def test_a_wide_beam_equals_exhaustive_search(seed):
    table = (
        torch.randn(4, 4, generator=torch.Generator().manual_seed(seed))
        .double()
        .softmax(1)
        .tolist()
    )
    paths = [(*words, E) for length in range(4) for words in product((A, B, C), repeat=length)]
    scores = [
        sum(math.log(table[u][v]) for u, v in zip((-1, *p), p, strict=False)) / len(p)
        for p in paths
    ]
    (outcome,) = run("beam", table, beam_width=32, max_length=4, length_penalty=1)
    assert outcome.score == pytest.approx(max(scores), abs=1e-6)


def run_to_the_cap(table, width, penalty, cap):
    """The best finished score of a beam that never stops early."""
    live, best = [(0.0, (-1,))], -math.inf
    for length in range(1, cap + 1):
        grown = [(s + math.log(p), (*y, v)) for s, y in live for v, p in enumerate(table[y[-1]])]
        grown.sort(key=lambda hypothesis: -hypothesis[0])
        best = max([best, *(s / length**penalty for s, y in grown[:width] if y[-1] == E)])
        live = [(s, y) for s, y in grown if y[-1] != E][:width]
    return best


@pytest.mark.parametrize(("width", "penalty"), list(product((2, 3, 4), (0, 0.8, 1, 2))))
def test_the_beam_stops_only_when_nothing_live_can_win(width, penalty):
    for seed in range(25):
        logits = 2 * torch.randn(4, 4, generator=torch.Generator().manual_seed(seed)).double()
        table = logits.softmax(1).tolist()
        (found,) = run("beam", table, beam_width=width, length_penalty=penalty, max_length=12)
        score = found.score if found.terminated else -math.inf
        assert score == pytest.approx(run_to_the_cap(table, width, penalty, 12), abs=1e-5), seed


def test_the_beam_stops_well_before_the_cap_and_a_beam_of_one_is_greedy():
    model = Scripted([[0.01, 0.01, 0.01, 0.97]] * 3 + [[0.7, 0.1, 0.1, 0.1]], 1)
    decode(model, ["x"], ["beam"], Settings())
    assert len(model.sizes) < 5
    table = [[0.01, 0.01, 0.01, 0.97]] * 3 + [[0.48, 0.01, 0.01, 0.5]]
    assert [spelt(run("beam", table, beam_width=width)[0]) for width in (1, 2)] == ["e", "ae"]


def test_an_unknown_strategy_is_refused():
    with pytest.raises(ValueError, match="no strategy 'best'"):
        run("best")


def test_unlikely_short_endings_do_not_stop_the_beam():
    rest = 0.001
    table = [
        [rest, 0.99, rest, 0.008],
        [rest, rest, 0.99, 0.008],
        [rest, rest, rest, 0.997],
        [0.99, rest, rest, 0.008],
    ]
    assert spelt(run("beam", table, beam_width=2)[0]) == "abce"


@pytest.mark.parametrize(("strategy", "cut"), [("top_k", {"k": 2}), ("nucleus", {"p": 0.8})])
def test_consistent_sampling_stops_a_model_that_never_ranks_eos(strategy, cut):
    table = [[0.45, 0.4, 0.08, 0.07]] * 4
    assert not any(o.terminated for o in run(strategy, table, 30, max_length=200, **cut))
    assert all(
        o.terminated for o in run(strategy, table, 30, max_length=200, consistent=True, **cut)
    )


def test_everyday_cures():
    assert spelt(run("greedy", no_repeat_ngram=1)[0]) == "abe"
    assert spelt(run("greedy", no_repeat_ngram=2)[0]) == "abae"
    assert spelt(run("greedy", repetition_penalty=2)[0]) == "abe"


def test_blocking_reads_merged_tokens_as_their_words():
    flat = np.full((1, 6), -math.log(6))
    spellings = {E: (), 4: (A, B), 5: (C, A)}
    blocked = np.isinf(adjust(flat, [[4, E, A]], spellings, Settings(no_repeat_ngram=2))[0])
    assert blocked.tolist() == [False, True, False, False, True, False]


def test_blocking_ends_a_run_of_separators():
    flat = np.full((2, 4), -math.log(4))
    blocked = np.isinf(adjust(flat, [[A, C], [C, A]], {E: (), C: ()}, Settings(no_repeat_ngram=2)))
    assert blocked[:, C].tolist() == [True, False]


def test_strategies_share_rows_and_finished_rows_leave():
    model = Scripted([[0, 0, 0, 1]] * 3 + [[0.5, 0, 0, 0.5]], 40)
    decode(model, list(map(str, range(40))), ["ancestral"], Settings())
    assert model.sizes[0] == 40 and 0 < model.sizes[1] < 40 and len(model.sizes) == 2
    model = Scripted([[0, 1, 0, 0], [0, 0, 0, 1], [0, 0, 0, 1], [1, 0, 0, 0]], 1)
    decode(model, ["x"], STRATEGIES, Settings())
    assert model.sizes == [1, 1, 1]


@pytest.mark.parametrize(
    "bad", [{"k": 0}, {"k": 2.5}, {"k": True}, {"p": 0}, {"p": math.nan}, {"beam_width": 33}, {"seed": None},
            {"temperature": -1}, {"max_length": 201}, {"source_only": "yes"}, {"width": 3}],
)  # fmt: skip
def test_bad_settings_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        Settings(**bad)
