from string import Formatter
from urllib.parse import parse_qsl

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jdsum.cards import OutputWord, Phrase
from jdsum.decoding import SETTINGS, STRATEGIES
from jdsum.pipeline import Output
from jdsum.ui.examples import EXAMPLES, MISTAKES, OPENING
from jdsum.ui.render.faults import output_html
from jdsum.ui.render.grid import grid_html
from jdsum.ui.render.html import tag
from jdsum.ui.strings import STRINGS, Say
from jdsum.ui.view import DEFAULTS, View, link_query, read_link


def rows(results):
    return list(
        zip(
            *([item.output.text for item in result.items] for result in results.values()),
            strict=True,
        )
    )


def test_the_opening_example_shows_differences(summarizer):
    with_, without = (
        rows(summarizer.compare(EXAMPLES[OPENING], prior=prior)) for prior in (True, False)
    )
    assert sum(len(set(row)) > 1 for row in with_[:3]) >= 2
    assert with_ != without


def test_the_early_model_fails_on_the_unpunctuated_example(summarizer):
    results = summarizer.compare(EXAMPLES["unpunctuated"], prior=False, model="early")
    page = grid_html(results, True, None, Say("en"))
    assert 'class="invented"' in page.split("legend")[0]
    assert 'class="stutter"' in page.split("legend")[0]


def test_the_mistakes_on_the_about_tab_are_still_made(summarizer):
    items = summarizer.summarize_items(list(MISTAKES)).items
    assert items and [item.text for item in items if item.output.text == MISTAKES[item.text]] == []


def test_a_row_on_which_all_agree_is_one_cell(summarizer):
    page = grid_html(summarizer.compare("熟悉Python", temperature=0), True, None, Say("en"))
    assert page.count('class="cell"') == 1 and "All five agree" in page


@pytest.mark.parametrize(
    ("written", "faults"),
    [
        ("a b、c b", []),
        ("a b a", ["stutter"]),
        ("a b、a b", ["echo"]),
        ("a new", ["invented"]),
        ("a、、b", ["stray"]),
    ],
)
def test_only_real_faults_are_marked(written, faults):
    segments = []
    for part in written.split("、"):
        words = tuple(OutputWord(w, w, None if w == "new" else (0, 1)) for w in part.split())
        segments.append(Phrase(part, words=words))
    page = output_html(Output(tuple(segments)), "", Say("en"))
    assert [
        fault for fault in ("stutter", "echo", "invented", "stray") if f'{fault}"' in page
    ] == faults


def test_both_languages_fill_the_same_blanks():
    for key, texts in STRINGS.items():
        chinese, english = (
            {field for _, field, _, _ in Formatter().parse(text) if field} for text in texts
        )
        assert chinese == english, key


def test_every_strategy_and_setting_has_its_words():
    keys = [f"{kind}_{name}" for name in STRATEGIES for kind in ("strategy", "how")]
    assert {*keys, *SETTINGS, *(f"{name}_info" for name in SETTINGS)} - STRINGS.keys() == set()


def test_text_stays_text_and_markup_stays_markup():
    made = tag("p.a", "<i>", tag("b", "&"), title='"<')
    assert made == '<p class="a" title="&#34;&lt;">&lt;i&gt;<b>&amp;</b></p>'


def test_a_link_round_trips():
    view = View.of({"model": "early", "prior": False, "p": 0.5, "source_only": True, "seed": 9})
    assert read_link(dict(parse_qsl(link_query(view, EXAMPLES["nurse"])))) == ("nurse", view)


VALUES = st.one_of(
    st.text(st.characters()), st.floats().map(str), st.integers().map(str), st.just("9" * 5000)
)


@given(st.dictionaries(st.sampled_from([*DEFAULTS, "example", "text"]), VALUES, max_size=3))
def test_any_link_gives_a_view_or_a_short_error(query):
    try:
        example, view = read_link(query)
    except ValueError as error:
        assert len(str(error)) < 160
    else:
        assert example in EXAMPLES and View.of(view.values()) == view
