import re
import tomllib
from collections import Counter
from pathlib import Path
from string import Formatter
from types import SimpleNamespace
from urllib.parse import parse_qsl

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jdsum import wording
from jdsum.cards import Card, Entity, OutputWord, Phrase
from jdsum.decoding import SETTINGS, STRATEGIES
from jdsum.pipeline import Output
from jdsum.repetition import excess_marks
from jdsum.ui.corrections import corrected_cards
from jdsum.ui.examples import EXAMPLES, MISTAKES, OPENING
from jdsum.ui.render.faults import output_html
from jdsum.ui.render.grid import grid_html
from jdsum.ui.render.html import tag
from jdsum.ui.render.job_card import cards_html
from jdsum.ui.strings import STRINGS, Say
from jdsum.ui.view import DEFAULTS, View, link_query, read_link


def classes(html):
    return {name for names in re.findall(r'class="(.*?)"', html) for name in names.split()}


def test_the_opening_example_shows_what_decoding_and_the_prior_do(summarizer):
    with_, without = (summarizer.compare(EXAMPLES[OPENING], prior=prior) for prior in (True, False))
    headlines = [result.headline for result in with_.values()]
    assert len(set(headlines)) >= 4
    assert any(headline.excess_repetition for headline in headlines)
    assert with_["beam"].headline.terminated and not with_["beam"].headline.excess_repetition
    assert sum(with_[name].headline != without[name].headline for name in with_) >= 3
    (card,) = with_["beam"].cards
    assert len(card.facts()) == 5 and card.groups()["musts"] and card.groups()["wishes"]


def test_the_early_model_fails_on_the_unpunctuated_example(summarizer):
    results = summarizer.compare(EXAMPLES["unpunctuated"], prior=False, model="early")
    grid = grid_html(results, Say("en")).split("legend")[0]
    assert "invented" in classes(grid) and "excess" in classes(grid)


def test_the_mistakes_on_the_about_tab_are_still_made(summarizer):
    items = summarizer.summarize_items(list(MISTAKES)).items
    assert items and [item.text for item in items if item.output.text == MISTAKES[item.text]] == []


def test_a_row_on_which_all_agree_is_one_cell(summarizer):
    page = grid_html(summarizer.compare("熟悉Python", temperature=0), Say("en"))
    assert page.count('class="cell"') == 1 and "All five agree" in page


def output_of(written, source):
    segments = [
        Phrase(part, words=tuple(OutputWord(w, w, (0, 1) if w in source else None) for w in part))
        for part in written.split("、")
    ]
    marks = excess_marks(Output(tuple(segments)).tokens, list(source))
    return Output(tuple(segments), excess=tuple(at for at, mark in enumerate(marks) if mark))


def marked(html):
    return re.findall(r'<span class="([a-z ]+)" title="[^"]*">(.)</span>', html)


@pytest.mark.parametrize(
    ("written", "source", "marks"),
    [
        ("甲乙、丙乙", "甲乙丙乙", []),
        ("甲乙、丙乙", "甲乙丙", [("excess", "乙")]),
        ("甲、、乙", "甲乙", [("excess", "、")]),
        ("甲丁丁", "甲", [("invented", "丁"), ("invented excess", "丁")]),
    ],
)
def test_the_marks_are_what_the_score_counts(written, source, marks):
    assert marked(output_html(output_of(written, source), "", Say("en"))) == marks


def test_only_the_words_that_a_flip_brought_are_new():
    before, after = (output_of(text, "甲乙丙丁") for text in ("甲乙、丁", "甲丙、丁"))
    assert marked(output_html(after, "", Say("en"), before=before)) == [("new", "丙")]


def test_corrections_reach_the_line_and_let_the_next_tag_in():
    role = Entity("焊工", type="job", written=True)
    skills = [Entity(name) for name in "甲乙丙丁戊己"]
    either = [Entity(name, need="wish", alternatives=("庚", "辛")) for name in "庚辛"]
    card = Card(role, entities=[role, *skills, *either])
    assert corrected_cards([card], {})[0].line() == card.line()
    corrections = {
        "0:role:焊工": "电焊工",
        "0:entity:乙": "",
        "0:entity:庚/辛": "壬",
        "1:entity:甲": "",
    }
    assert (
        corrected_cards([card], corrections)[0].line()
        == "电焊工｜必须：甲、丙、丁、戊、己｜优先：壬"
    )


def test_a_written_role_is_marked_until_it_is_corrected():
    card = Card(Entity("焊工", type="job", written=True))
    result, say = SimpleNamespace(cards=[card], notices=[]), Say("en")
    assert "not quoted" in cards_html(result, "", {}, say)
    assert "not quoted" not in cards_html(result, "", {"0:role:焊工": "电焊工"}, say)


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
        assert example in (None, *EXAMPLES) and View.of(view.values()) == view


def test_no_two_wording_files_share_a_key():
    paths = Path(wording.__file__).parent.glob("*.toml")
    keys = Counter(key for path in paths for key in tomllib.loads(path.read_text(encoding="utf-8")))
    assert [key for key, count in keys.items() if count > 1] == []
