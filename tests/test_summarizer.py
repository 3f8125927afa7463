from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from jdsum import Summarizer
from jdsum.decoding import DEFAULT_STRATEGIES, Settings
from jdsum.model.seq2seq import Seq2Seq
from jdsum.pipeline import drafts
from jdsum.text.words import cut_words
from jdsum.training.corpus import read_items
from jdsum.ui.examples import EXAMPLES

JD = EXAMPLES["backend"]


def outputs(result):
    return [item.output.text for item in result.items]


def test_a_posting_from_text_to_summary(summarizer):
    result = summarizer.summarize(JD)
    assert [item.kind for item in result.items] == ["duty"] * 5 + ["requirement"] * 7
    assert 3 <= len(result.summary) == len(set(result.summary)) <= 6
    assert sum(phrase in result.duties for phrase in result.summary) >= 3
    labels = {phrase.label() for phrase in result.requirements}
    assert {"Spring Boot", "MySQL / Oracle（任一）", "C++ / .NET / Node.js（任一，优先）"} <= labels


def test_offsets_point_into_the_text_as_typed(summarizer):
    typed = "<p>任職要求：</p><p>1、熟練使用<b>Ｅｘｃｅｌ</b>、Zxqv9，持有會計證書😀</p>"
    phrases = summarizer.summarize(typed).requirements
    assert phrases == ["Ｅｘｃｅｌ", "Zxqv9", "會計證書"]
    assert [
        "".join(typed[start:end] for start, end in phrase.offsets) for phrase in phrases
    ] == phrases


def test_a_phrase_is_frozen(summarizer):
    phrase = summarizer.summarize(JD).summary[0]
    with pytest.raises(AttributeError, match="frozen"):
        phrase.preferred = True
    with pytest.raises(AttributeError, match="frozen"):
        del phrase.offsets


def test_other_items_are_skipped_and_a_heading_tips_the_kind(summarizer):
    (item,) = summarizer.summarize("五险一金，周末双休，包住宿").items
    assert (item.kind, item.phrases) == ("other", [])
    kinds = [
        summarizer.summarize(f"{h}：\n数据分析").items[0].kind for h in ("岗位职责", "任职要求")
    ]
    assert kinds == ["duty", "requirement"]


@pytest.mark.parametrize("text", ["", " \n", "。；"])
def test_empty_text_gives_an_empty_result(summarizer, text):
    result = summarizer.summarize(text)
    assert (result.items, result.summary, result.repetition) == ([], [], 0)


def test_listed_items_come_back_one_each_however_long(summarizer):
    items = ["", "负责门店销售；整理货架", "负责仓库盘点，" * 40 + "维护Zxqv9系统"]
    result = summarizer.summarize_items(items)
    assert [item.text for item in result.items] == items
    last = result.items[2].phrases[-1]
    assert "Zxqv9" in last
    assert "".join(items[2][start:end] for start, end in last.offsets) == last


def test_a_result_depends_on_the_item_settings_and_seed_only(summarizer):
    fresh = Summarizer.load(device="cpu", cache_size=0)
    together = summarizer.compare(JD, seed=3)
    assert list(together) == list(DEFAULT_STRATEGIES)
    for name, result in together.items():
        alone = [
            outputs(fresh.summarize_items([i.text], name, seed=3))[0] for i in result.items[:5]
        ]
        assert alone == outputs(result)[:5]
    assert outputs(summarizer.summarize(JD, "ancestral", seed=4)) != outputs(together["ancestral"])


def test_the_summary_is_one_answer_whatever_the_settings(summarizer):
    wild = summarizer.summarize(JD, "ancestral", prior=False, seed=5, model="early", temperature=2)
    assert sum(item.output.invented for item in wild.items) > 0
    assert (
        wild.summary
        == summarizer.summarize(JD).summary
        == summarizer.summarize(JD, beam_width=1).summary
    )


def test_source_only_decoding_cannot_invent(summarizer):
    results = summarizer.compare(JD, prior=False, model="early", temperature=2, source_only=True)
    items = [item for result in results.values() for item in result.items]
    assert sum(len(item.phrases) for item in items) > 50
    assert sum(item.output.invented for item in items) == 0


def test_beam_gives_its_top_three_and_the_cap_is_reported(summarizer):
    item = summarizer.summarize(JD).items[0]
    scores = [output.score for output in item.best]
    assert (
        len(scores) == 3 and scores == sorted(scores, reverse=True) and item.best[0] == item.output
    )
    capped = summarizer.summarize(JD, "greedy", max_length=2).items[0]
    assert item.terminated and not capped.terminated and len(capped.output.words) == 2


@pytest.mark.parametrize("name", ["baseline", "self-terminating", "rebalanced", "characters"])
def test_every_laboratory_model_summarises(summarizer, name):
    result = summarizer.summarize("具备良好的沟通能力，熟悉Python", model=name)
    repeated = ["Python"] * (name == "characters")  # the fault that this model is there to show
    assert result.items[0].phrases == ["沟通能力", "Python", *repeated]
    assert result.prior == (name == "baseline")


def test_self_terminating_models_stop_by_their_guaranteed_step(summarizer, sample):
    trained = summarizer.family.get("self-terminating", False)
    torch.manual_seed(0)
    items = [cut_words(item.text) for item in read_items([sample])]
    for model in (trained, Seq2Seq(trained.config, trained.vocabulary).eval()):
        written = drafts.write_drafts(model, items, ["greedy"], Settings(max_length=69))
        assert {draft["greedy"][0].terminated for draft in written} == {True}


def test_an_edit_decodes_one_item_and_the_cache_holds_no_text(monkeypatch):
    summarizer, decoded = Summarizer.load(device="cpu", cache_size=20), []
    summarizer.compare(JD)

    def counting(model, items, **rest):
        decoded.extend([len(items)] * (not model.config.headline))
        return drafts.write_drafts(model, items, **rest)

    monkeypatch.setattr("jdsum.pipeline.generate.write_drafts", counting)
    summarizer.compare(JD.replace("初级", "实习"))
    assert decoded == [1]
    for text in EXAMPLES.values():
        summarizer.compare(text)
    kept = summarizer._drafts._values
    assert len(kept) == 20
    assert repr([(key[1], value) for key, value in kept.items()]).isascii()


def test_threads_do_not_mix_results():
    summarizer = Summarizer.load(device="cpu", cache_size=0)
    texts = list(EXAMPLES.values()) * 2

    def sampled(text):
        return outputs(summarizer.summarize(text, "nucleus"))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(sampled, texts)) == list(map(sampled, texts))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"text": "字" * 20_001}, "20,000"),
        ({"text": "a\n" * 2001}, "2,001 items"),
        ({"text": None}, "string"),
        ({"strategy": "best"}, "strategy"),
        ({"prior": "no"}, "prior"),
        ({"model": "../tagger"}, "no model"),
        ({"k": 0}, "k must"),
    ],
)
def test_bad_input_names_its_cause(summarizer, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        summarizer.summarize(**{"text": ""} | arguments)


def test_an_unknown_device_is_refused():
    with pytest.raises(ValueError, match="device"):
        Summarizer.load(device="tpu")


@settings(max_examples=40)
@given(st.text(st.characters(), max_size=200))
def test_any_text_gives_a_result(summarizer, text):
    for result in (summarizer.summarize(text, "ancestral"), summarizer.summarize_items([text])):
        assert all(
            0 <= s < e <= len(text) for i in result.items for p in i.phrases for s, e in p.offsets
        )


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")
def test_cuda_agrees_with_the_cpu(summarizer, sample):
    texts = [item.text for item in read_items([sample])]
    ours, theirs = (
        outputs(s.summarize_items(texts)) for s in (summarizer, Summarizer.load(device="cuda"))
    )
    assert sum(a == b for a, b in zip(ours, theirs, strict=True)) >= 0.98 * len(texts)


def test_remarks_reach_the_result_and_point_into_the_text_as_typed(summarizer):
    text = "负责仓来自BOSS直聘库盘点\n登录查看完整内容"
    for result in summarizer.compare(text, ["beam", "greedy"]).values():
        assert [item.text for item in result.items] == ["负责仓库盘点"]
        assert list(result.remark_lines("en")) == ["cut_short", "watermark"]
        assert result.to_dict()["remarks"][0] == {
            "topic": "watermark",
            "quote": "来自BOSS直聘",
            "start": 3,
            "end": 11,
        }
    assert summarizer.summarize("负责仓库盘点").remarks == ()
