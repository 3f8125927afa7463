import pytest

from jdsum.decoding import STRATEGIES
from jdsum.lab import END, inspect
from jdsum.pipeline import split_listed
from jdsum.ui.render.cycle import chance, loop_html
from jdsum.ui.render.sides import outcome_html
from jdsum.ui.stories import STORIES, telling_lines
from jdsum.ui.strings import Say
from jdsum.ui.view import View

TEXT = "负责订单系统的设计、开发和维护"


def inspected(summarizer, text, view):
    return inspect(
        summarizer, split_listed([text]).items[0].pieces[0], view.request([view.strategy])
    )


def results_of(summarizer, text, views):
    return [summarizer.run([text], v.request([v.strategy]))[0][v.strategy] for v in views]


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_inspection_explains_the_very_output_that_is_shown(summarizer, strategy):
    view = View.of({"model": "classic", "strategy": strategy, "seed": 2, "k": 2})
    found = inspected(summarizer, TEXT, view)
    assert found.output.text == results_of(summarizer, TEXT, [view])[0].items[0].output.text
    assert len(found.steps) > 2
    for step in found.steps:
        assert sum(step.attention) == pytest.approx(1, abs=1e-5)
        assert step.taken.after > 0
        assert strategy != "top_k" or sum(option.after > 0 for option in step.options) == 2
    assert (bool(found.chains), bool(found.branches)) == (strategy != "beam", strategy == "beam")


def test_every_step_shows_the_end_token_and_adds_up(summarizer):
    story = STORIES["endless"]
    for step in inspected(summarizer, story.text, story.views[1]).steps:
        assert [option.after > 0 for option in step.options if option.word == END] == [True]
        assert sum(o.before for o in step.options) + step.rest[0] == pytest.approx(1, abs=1e-4)
        assert sum(o.after for o in step.options) + step.rest[1] == pytest.approx(1)


@pytest.mark.parametrize("model", ["classic", "early"])
def test_the_boxed_loop_is_the_one_that_the_output_runs_into(summarizer, model):
    view = View.of({"model": model, "strategy": "greedy", "prior": False})
    texts = [STORIES["endless"].text, STORIES["loops"].text, "制定销售计划拜访重点客户跟进销售回款"]
    capped = [f for text in texts if not (f := inspected(summarizer, text, view)).output.terminated]
    assert capped
    for found in capped:
        loop = [found.names[then] for _, then in found.cycle.edges]
        written = [step.taken.word for step in found.steps]
        assert any(written[-2 * len(loop) :] == (loop[n:] + loop[:n]) * 2 for n in range(len(loop)))
        assert loop_html(found, Say("en")).count('class="boxed"') == len(set(found.cycle.edges))
        assert (found.cycle.decoded, found.cycle.predicted in (0, 1)) == (1, True)


def test_only_the_impossible_reads_as_zero():
    values = 0, 1e-9, 0.0004, 0.034, 0.5, 0.9999, 1
    assert " ".join(map(chance, values)) == "0% <0.01% 0.04% 3.4% 50% >99% 100%"


@pytest.mark.parametrize("story", STORIES.values(), ids=STORIES)
def test_each_story_shows_its_failure_and_says_what_became_of_the_cure(summarizer, story):
    a, b = results_of(summarizer, story.text, story.views)
    for pair, said in (
        ([a, b], "cure worked"),
        ([a, a], "cure failed"),
        ([b, b], "does not bring"),
    ):
        assert said in outcome_html(story.fault, pair, Say("en"))


def test_a_findings_example_begins_with_a_line_that_shows_its_fault(summarizer):
    story = STORIES["invents"]
    a, b = results_of(summarizer, f"熟悉Python\n{STORIES['loops'].text}\n{story.text}", story.views)
    assert telling_lines(a.items, b.items, "measure_invents")[0] == story.text
