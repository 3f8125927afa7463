import json
import random

import pytest

from jdsum import Summarizer
from jdsum.cli import main
from jdsum.model import checkpoint
from jdsum.training.corpus import by_turns, parse_item, read_items, unseen
from jdsum.training.loop import Schedule
from jdsum.training.starts import Recipe
from jdsum.training.train import RESUME_FILE, train

THINGS = [
    "仓库",
    "门店",
    "车辆",
    "合同",
    "订单",
    "设备",
    "档案",
    "预算",
    "网站",
    "客房",
    "食堂",
    "花园",
]
ACTIONS = ["管理", "维护", "检查", "清洁"]


def toy_records(count):
    rng = random.Random(0)
    for number in range(count):
        (one, other), action, tool = rng.sample(THINGS, 2), rng.choice(ACTIONS), f"Tool{number}"
        yield {
            "text": f"负责{one}的{action}，以及{other}",
            "kind": "duty",
            "phrases": [one + action, other],
        }
        yield {"text": f"熟悉{tool}者优先", "kind": "requirement", "phrases": [tool]}
        yield {"text": f"月薪{number}千，双休", "kind": "other", "phrases": []}


@pytest.fixture
def data(tmp_path):
    path = tmp_path / "items.jsonl"
    path.write_text("\n".join(map(json.dumps, toy_records(150))))
    return path


def test_tiny_models_learn_and_copy_words_that_they_never_saw(data, tmp_path):
    common = [
        "train",
        str(data),
        "--size",
        "small",
        "--batch-size",
        "16",
        "--learning-rate",
        "0.006",
    ]
    assert (
        main([*common, "--steps", "60", "--architecture", "tagger", "-o", str(tmp_path / "tagger")])
        == 0
    )
    assert main([*common, "--steps", "250", "-o", str(tmp_path / "trained-prior")]) == 0
    result = Summarizer.load(tmp_path).summarize(
        "负责锅炉的检查，以及食堂；熟悉ZigZag者优先；月薪9千，双休"
    )
    assert [(item.kind, item.phrases) for item in result.items] == [
        ("duty", ["锅炉检查", "食堂"]),
        ("requirement", ["ZigZag"]),
        ("other", []),
    ]


def test_a_resumed_run_equals_an_unbroken_one_and_the_seed_matters(data, tmp_path):
    items = read_items([data])

    def weights(name, seed=0, stop_after=None):
        train(
            items,
            tmp_path / name,
            Recipe(size="small", schedule=Schedule(8, 8, seed=seed)),
            "cpu",
            stop_after,
        )
        return (tmp_path / name / checkpoint.WEIGHTS).read_bytes()

    whole = weights("whole")
    assert weights("broken", stop_after=3) != whole
    with pytest.raises(ValueError, match="other data or settings"):
        weights("broken", seed=1)
    assert weights("broken") == whole
    assert not (tmp_path / "broken" / RESUME_FILE).exists()
    assert weights("other", seed=1) != whole
    with pytest.raises(ValueError, match="already holds"):
        weights("whole")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{", "not JSON"),
        ('{"kind": "duty", "phrases": []}', "text"),
        ('{"text": "浇水", "kind": "job", "phrases": []}', "kind"),
        ('{"text": "浇水", "kind": "duty", "phrases": "浇水"}', "list"),
        ('{"text": "浇水", "kind": "duty", "phrases": ["施肥"]}', "施肥"),
    ],
)
def test_a_bad_label_is_reported_with_its_line(tmp_path, line, cause):
    path = tmp_path / "bad.jsonl"
    path.write_text("\n" + line, encoding="utf-8")
    with pytest.raises(ValueError, match=f"line 2.*{cause}"):
        read_items([path])


def test_phrases_are_located_tightly_and_outrank_stale_spans():
    record = {
        "text": "产品经理负责产品的推广",
        "kind": "duty",
        "phrases": ["产品推广"],
        "spans": [[[0, 4]]],
    }
    item = parse_item(record, "here")
    assert item.phrases == ["产品推广"]
    assert item.spans[0][0] == (6, 7)


def test_selection_balances_trades_and_skips_what_is_held_out():
    postings = [{"occupation": "tech", "text": f"开发第{n}个模块"} for n in range(50)]
    farm = ["每天早晚各喂一次鸡，记下饲料用量", "1、捡蛋装箱，把破蛋挑出来另放；2、扫鸡舍"]
    postings += [{"occupation": "farm", "text": text} for text in farm]
    chosen = list(by_turns(unseen(postings, ["捡蛋装箱、把破蛋挑出来另放。"])))
    assert len(chosen) == 51
    assert [p["text"] for p in chosen[:4] if p["occupation"] == "farm"] == farm[:1]


def test_fine_tuning_from_the_bundled_checkpoints(tmp_path):
    postings, items = tmp_path / "postings.jsonl", tmp_path / "items.jsonl"
    postings.write_text(json.dumps({"text": "1、负责苗圃浇水施肥 2、持有园艺师证书"}))
    assert main(["label", str(postings), "-o", str(items)]) == 0
    assert [item.kind for item in read_items([items])] == ["duty", "requirement"]
    tune = ["train", str(items), "--steps", "2", "--learning-rate", "0.0001", "--init"]
    assert main([*tune, "trained-prior", "-o", str(tmp_path / "trained-prior")]) == 0
    assert main([*tune, "tagger", "--architecture", "tagger", "-o", str(tmp_path / "tagger")]) == 0
    assert Summarizer.load(tmp_path).summarize("熟练使用Python、SQL").summary == ["Python", "SQL"]
