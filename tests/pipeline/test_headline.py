"""The headline of a whole posting, and the role that it lends a card."""

import pytest

from jdsum.repetition import excess_repetition

POSTING = """岗位职责：
1、发布招聘信息，筛选简历；
2、组织面试，跟进录用；
3、负责校园招聘。
任职要求：本科以上，两年招聘经验。"""


def test_it_writes_a_role_that_the_text_does_not_state(summarizer):
    result = summarizer.summarize(POSTING)
    headline, (card,) = result.headline, result.cards
    assert headline == f"{headline.role}：{'、'.join(headline.phrases)}"
    assert "招聘" in headline.role and headline.role not in POSTING
    assert 2 <= len(headline.phrases) <= 3 and headline.terminated
    assert (card.role, card.role.written, card.role.offsets) == (headline.role, True, ())
    assert result.to_dict()["headline"]["text"] == headline


def test_a_stated_role_is_quoted_and_not_written(summarizer):
    (card,) = summarizer.summarize("招聘岗位：人事专员\n" + POSTING).cards
    assert (card.role, card.role.written) == ("人事专员", False)


def test_too_little_gives_no_role_and_empty_text_no_headline(summarizer):
    assert summarizer.summarize("本科以上，有责任心").cards[0].role is None
    assert summarizer.summarize(" \n").headline is None


@pytest.mark.parametrize("model", ["trained", "early", "classic"])
@pytest.mark.parametrize("prior", [True, False])
def test_it_follows_the_call_and_the_card_does_not(summarizer, model, prior):
    def run(seed):
        asked = {"model": model, "prior": prior, "seed": seed, "temperature": 2}
        return summarizer.summarize(POSTING, "ancestral", **asked)

    first, again, other = run(1), run(1), run(2)
    assert first.headline == again.headline != other.headline
    assert first.cards == other.cards == summarizer.summarize(POSTING).cards


def test_it_is_the_raw_output(summarizer):
    cut = summarizer.summarize(POSTING, "greedy", max_length=1).headline
    assert not cut.terminated and len(cut.words) == 1
    looped = summarizer.summarize(POSTING, "greedy", prefix=["面试"] * 5).headline
    assert looped.startswith("面试" * 5)
    assert looped.excess_repetition == excess_repetition(looped.output.tokens, looped.read) > 0
