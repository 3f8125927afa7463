import pytest

from jdsum.decoding import STRATEGIES
from jdsum.pipeline.forcing import END

TEXT = "负责门店销售管理，维护客户资料，会用ZigZag系统"


def written(summarizer, *arguments, text=TEXT, **options):
    return summarizer.summarize_items([text], *arguments, **options).items[0].output


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_an_output_begins_with_the_prefix_and_goes_on(summarizer, strategy):
    output = written(summarizer, strategy, prefix=["zigzag", "、", "门店"], source_only=True)
    assert output.text.startswith("ZigZag、门店") and len(output.tokens) > 3
    assert output.forced == 3
    assert written(summarizer, strategy, source_only=True).forced == 0


@pytest.mark.parametrize("strategy", ["greedy", "ancestral"])
def test_forcing_what_was_written_anyway_changes_nothing(summarizer, strategy):
    for seed in range(5):
        options = {"seed": seed, "temperature": 1.5}
        free = written(summarizer, strategy, **options)
        assert written(summarizer, strategy, prefix=free.tokens[:2], **options).text == free.text


@pytest.mark.parametrize("strategy", ["greedy", "beam"])
def test_a_prefix_outranks_blocking_and_can_end_the_output(summarizer, strategy):
    output = written(summarizer, strategy, prefix=["客户", "客户", END], no_repeat_ngram=1)
    assert (output.text, output.terminated) == ("客户客户", True)


@pytest.mark.parametrize("model", ["trained", "classic", "characters", "rebalanced"])
def test_a_phrase_is_cut_into_each_models_own_units(summarizer, model):
    assert written(summarizer, model=model, prefix=["客户资料"]).text.startswith("客户资料")


def test_it_leaves_the_summary_alone_and_outputs_that_cannot_take_it(summarizer):
    text = "1、负责门店销售管理；2、会用ZigZag系统"
    free, forced = (summarizer.summarize(text, prefix=words) for words in ([], ["ZigZag"]))
    assert [item["forced"] for item in forced.to_dict()["items"]] == [0, 1]
    assert forced.items[0].output.text == free.items[0].output.text
    assert forced.requirements == free.requirements
    assert summarizer.summarize("", prefix=["门店"]).items == free.items[:0]


@pytest.mark.parametrize(
    ("prefix", "cause"),
    [
        ("门店", "list of words"),
        ([1], "list of words"),
        (["门店"] * 41, "up to 40 words"),
        (["门店销售" * 11] * 2, "up to 40 words"),
        ([END, "门店"], "can follow"),
        (["Xylophone"], "cannot write"),
        ([""], "cannot write"),
    ],
)
def test_a_bad_prefix_is_refused(summarizer, prefix, cause):
    with pytest.raises(ValueError, match=cause):
        written(summarizer, prefix=prefix)
