import pytest

from jdsum.decoding import STRATEGIES, Settings
from jdsum.lab import inspect
from jdsum.pipeline import Request, split_listed
from jdsum.ui.examples import STORIES


def inspected(summarizer, text, strategy, **settings):
    request = Request([strategy], "early", settings=Settings(**settings))
    return inspect(summarizer, split_listed([text]).items[0], request)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_inspection_explains_the_very_output_that_is_shown(summarizer, strategy):
    text = "负责订单系统的设计、开发和维护"
    found = inspected(summarizer, text, strategy, seed=2, k=2)
    shown = summarizer.summarize_items([text], strategy, seed=2, model="early", k=2)
    assert found.output.text == shown.items[0].output.text
    assert len(found.steps) > 2
    for step in found.steps:
        assert sum(step.attention) == pytest.approx(1, abs=1e-5)
        assert [option.after > 0 for option in step.options if option.chosen] == [True]
        assert strategy != "top_k" or sum(option.after > 0 for option in step.options) == 2
    assert (bool(found.chains), bool(found.branches)) == (strategy != "beam", strategy == "beam")


def test_the_boxed_loop_is_the_one_that_the_story_runs_into(summarizer):
    found = inspected(summarizer, STORIES["loops"].text, "greedy")
    chain = found.chains[-1]
    loop = "".join(chain.words[at] for at in chain.analysis.loop)
    assert loop and loop * 3 in found.output.text
