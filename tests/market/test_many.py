import itertools

import numpy as np
import pandas as pd
import pytest

TEXTS = ["负责仓库盘点\n熟练使用Excel", "接待到店顾客", "熟悉Java，有三年开发经验"]


def test_results_come_in_order_and_equal_single_calls(summarizer):
    series = pd.Series(TEXTS, index=[7, 3, 5])
    many = summarizer.summarize_many(series, "nucleus", seed=4)
    singles = [summarizer.summarize(text, "nucleus", seed=4) for text in TEXTS]
    assert [[(i.text, i.phrases) for i in r.items] for r in many] == [
        [(i.text, i.phrases) for i in r.items] for r in singles
    ]


def test_a_missing_value_gives_an_empty_result(summarizer):
    results = summarizer.summarize_many(iter([None, np.nan, TEXTS[1], pd.NA, pd.NaT]))
    assert [len(result.items) for result in results] == [0, 0, 1, 0, 0]
    assert summarizer.summarize_many([]) == []


def test_postings_share_a_batch_and_only_one_batch_is_read_ahead(summarizer):
    read = itertools.count()
    first = next(summarizer.summarize_each(TEXTS[1] for _ in read))
    assert first.items[0].text == TEXTS[1]
    assert 100 < next(read) <= 1000


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        (TEXTS[0], "not a str"),
        (pd.DataFrame({"text": TEXTS}), "not a DataFrame"),
        ([TEXTS[0], 5], "position 1.*int"),
        (["", "", "字" * 20_001], "position 2.*limit"),
    ],
)
def test_bad_input_is_named(summarizer, texts, cause):
    with pytest.raises(ValueError, match=cause):
        summarizer.summarize_many(texts)
