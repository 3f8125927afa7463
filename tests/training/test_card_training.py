"""Training, labelling and scoring on whole postings."""

import json
import random

import pytest

from jdsum import Summarizer
from jdsum.cli import main
from jdsum.files import write_records
from jdsum.model import checkpoint
from jdsum.model.family import CARDS, HEADLINE
from jdsum.training.card_corpus import ADVERTS, marked_item, read_labels
from jdsum.training.card_variants import Varier
from jdsum.training.evaluation.card_scores import CARD_MEASURES, CardAnswer

TRADES = {
    "园丁": ["修剪草坪", "浇灌花木", "防治虫害"],
    "厨师": ["烹制热菜", "验收食材", "清洁灶台"],
}
TOOLS = ["Excel", "Word", "SAP", "CAD", "Visio"]


@pytest.fixture
def adverts(tmp_path):
    """The text never names the job, so a headline model has to write it."""
    rng, blocks = random.Random(0), []
    for number in range(120):
        role = rng.choice(list(TRADES))
        duties, (must, wish) = rng.sample(TRADES[role], 2), rng.sample(TOOLS, 2)
        lines = [f"D 负责[{duty}|d*]" for duty in duties]
        lines += [f"R 会用[{must}|t]，懂[{wish}|t?]者优先", f"O [月薪{3000 + number}元|p]"]
        blocks.append("\n".join([f"# {role} - - 1", *lines]))
    path = tmp_path / "adverts.txt"
    path.write_text("\n".join(blocks), encoding="utf-8")
    return path


def test_a_tagger_and_a_headline_model_learn_from_labelled_postings(adverts, tmp_path):
    mine = tmp_path / "mine"
    for architecture, folder, steps in (
        ("cards", CARDS, 90),
        ("seq2seq", "trained-prior", 1),
        ("headline", f"trained-prior/{HEADLINE}", 120),
    ):
        options = f"--architecture {architecture} --size small --steps {steps} --batch-size 8"
        command = ["train", str(adverts), *options.split(), "--learning-rate", "0.006"]
        assert main([*command, "-o", str(mine / folder)]) == 0
    text = "负责修剪草坪\n负责防治虫害\n会用SAP，懂Word者优先\n月薪5200元"
    result = Summarizer.load(mine).summarize(text)
    (card,) = result.cards
    assert [(e, e.type, e.need) for e in card.entities] == [
        ("修剪草坪", "duty", "must"),
        ("防治虫害", "duty", "must"),
        ("SAP", "tool", "must"),
        ("Word", "tool", "wish"),
        ("月薪5200元", "pay", "must"),
    ]
    assert result.headline == "园丁：修剪草坪、防治虫害"
    assert (card.role, card.role.written) == ("园丁", True)


def test_a_resumed_card_run_equals_an_unbroken_one(adverts, tmp_path):
    def weights(name, *more):
        options = "--architecture cards --size small --steps 4 --batch-size 2 --device cpu"
        assert (
            main(["train", str(adverts), *options.split(), *more, "-o", str(tmp_path / name)]) == 0
        )
        return (tmp_path / name / checkpoint.WEIGHTS).read_bytes()

    whole = weights("whole")
    assert weights("broken", "--stop-after", "2") != whole
    assert weights("broken") == whole


def test_labelled_cards_can_be_corrected_and_scored(tmp_path, capsys):
    postings, cards = tmp_path / "postings.jsonl", tmp_path / "cards.jsonl"
    write_records(postings, [{"text": "招花艺师，负责制作花束，会用Excel，月薪6000元"}])
    assert main(["label", str(postings), "--cards", "-o", str(cards)]) == 0

    def tools_and_pay():
        capsys.readouterr()
        assert main(["evaluate", str(cards), "--json"]) == 0
        figures = json.loads(capsys.readouterr().out)["cards"]["jdsum"]
        return figures["tool"][0], figures["pay"][0]

    assert tools_and_pay() == (1, 1)
    cards.write_bytes(cards.read_bytes().replace(b'"tool"', b'"skill"'))
    assert tools_and_pay() == (0, 1)


def test_card_measures_count_as_defined():
    def answer(entities, main, jobs=1):
        return CardAnswer(set(entities), main, "焊工", "高中", 2, jobs)

    truth = answer([("焊接钢管", "duty", "must"), ("焊工证", "certificate", "wish")], ["焊接钢管"])
    ours = answer([("焊接钢管", "skill", "must"), ("持焊工证", "certificate", "wish")], ["看图纸"])
    counts = {name: measure(ours, truth) for name, measure in CARD_MEASURES.items()}
    assert counts["entities"] == (0, 4) and counts["main"] == (0, 2)
    assert counts["wish"] == counts["certificate"] == (2, 2)
    assert counts["degree"] == (1, 1)
    assert CARD_MEASURES["degree"](ours, truth._replace(jobs=2)) == (0, 0)


@pytest.mark.parametrize(
    ("entity", "cause"),
    [
        ({"text": "施肥", "type": "duty"}, "施肥"),
        ({"text": "浇水", "type": "chore"}, "type"),
        ({"text": "浇水", "type": "duty", "need": "maybe"}, "need"),
        ({"text": "浇水"}, "type"),
    ],
)
def test_a_bad_entity_is_reported_with_its_line(tmp_path, entity, cause):
    item = {"text": "浇水", "kind": "duty", "entities": [entity]}
    write_records(tmp_path / "bad.jsonl", [{"text": "浇水", "items": [item]}])
    with pytest.raises(ValueError, match=f"line 1.*{cause}"):
        read_labels(tmp_path / "bad.jsonl")


def test_inline_marks():
    item = marked_item("R [男性|S]，有[两年{以上}经验|e?*]优先")
    ((mention,), (note,)) = item.mentions, item.notes
    assert item.text == "男性，有两年以上经验优先"
    assert (mention.text_in(item.text), mention.need, mention.flags) == (
        "两年经验",
        "wish",
        {"top"},
    )
    assert note == ("sex", (0, 2))


def test_a_varied_advert_keeps_its_labels_on_their_words():
    cards = [card for path in sorted(ADVERTS.glob("*.txt")) for card in read_labels(path)[0]]
    known = {text for card in cards for text, _ in card.mentions} | {card.role for card in cards}
    varied = list(map(Varier(cards, 0), cards))
    assert sum(new != old for new, old in zip(varied, cards, strict=True)) > len(cards) / 4
    assert {text for card in varied for text, _ in card.mentions} <= known
