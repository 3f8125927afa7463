"""The study's machinery, on made-up outputs whose verdict is known."""

import json
import random

import numpy as np
import pytest

from jdsum.cli import main
from jdsum.lab import measures
from jdsum.lab.findings import answer
from jdsum.lab.hypotheses import Claim
from jdsum.lab.laboratory import ITEMS, Arm, Case, Laboratory, Trial
from jdsum.lab.study import finding
from jdsum.lab.tasks import headline_cases, item_cases, unseen
from jdsum.lab.verdicts import HOLDS, NO_EFFECT, OPPOSITE, UNKNOWN, compare, verdict
from jdsum.model import checkpoint
from jdsum.model.config import ModelConfig
from jdsum.model.seq2seq import Seq2Seq
from jdsum.pipeline import split_listed
from jdsum.pipeline.drafts import BREAK, Draft
from jdsum.pipeline.spelling import spell
from jdsum.text.vocab import FIRST_WORD, Vocabulary
from jdsum.training.card_corpus import read_labels
from jdsum.training.corpus import read_postings

PIECE = split_listed(["客户关系客户需求"]).items[0].pieces[0]
MODEL = Seq2Seq(ModelConfig(8, 8, 16, 1), Vocabulary([], [], ["编造"]))


def output(*steps, terminated=True):
    draft = Draft(steps, (0.0,) * len(steps), terminated, 0.0)
    return spell(draft, PIECE, MODEL)


CLEAN, REPEATING, INVENTING = output(0, 1, BREAK, 2, 3), output(1, 1), output(-FIRST_WORD)


def trial_of(outputs, cases=None):
    trial = Trial(
        None, cases or [Case(0, PIECE, ["客户关系", "客户需求"])] * len(outputs), "", None
    )
    trial.outputs = outputs
    return trial


class MadeUp(Laboratory):
    """Each model is a function that says whether it repeats, given a seed and a case's number."""

    def __init__(self, postings=60, items=10, **models):
        cases = [Case(n // items, PIECE, []) for n in range(postings * items)]
        super().__init__(cases, range(5), 1)
        self.models = models

    def trials(self, arm):
        repeats, numbers = self.models[arm.model], range(len(self.cases))
        return [
            trial_of([REPEATING if repeats(seed, n) else CLEAN for n in numbers], self.cases)
            for seed in self.folders
        ]


def at_rate(rate, salt=""):
    return lambda seed, case: random.Random(f"{salt}/{seed}/{case}").random() < rate


def found(lab, a="a", b="b", margin=0.03):
    arms = (arm if isinstance(arm, Arm) else Arm(arm, arm) for arm in (a, b))
    claim = Claim("greedy", "loops", measures.REPEATS, *arms, {ITEMS: margin})
    return finding(claim, {ITEMS: lab})


def result(*arguments, **options):
    return found(*arguments, **options)["results"][0]


def test_a_known_effect_holds_and_is_the_opposite_with_the_arms_swapped():
    lab = MadeUp(greedy=at_rate(0.3, "x"), sampling=at_rate(0.1, "y"))
    one, swapped = found(lab, "greedy", "sampling"), found(lab, "sampling", "greedy")
    (forward,), (backward,) = one["results"], swapped["results"]
    assert (forward["verdict"], backward["verdict"]) == (HOLDS, OPPOSITE)
    assert forward["values"] == backward["values"][::-1] == pytest.approx([0.3, 0.1], abs=0.02)
    difference, low, high = forward["difference"]
    assert 0.14 < low < difference < high < 0.26
    assert backward["difference"] == pytest.approx([-difference, -high, -low])
    assert forward["per_seed"] == pytest.approx([0.2] * 5, abs=0.06)
    a, b = (f"{value:.1%}" for value in forward["values"])
    said = f"the share of outputs that repeat is {a} for greedy and {b} for sampling."
    assert answer(one, "en") == f"Yes: {said}"
    assert answer(swapped, "en").startswith("No, the opposite")


def test_equal_arms_show_no_effect_only_given_enough_data():
    models = {"a": at_rate(0.1, "x"), "b": at_rate(0.1, "y")}
    assert result(MadeUp(**models), margin=0.05)["verdict"] == NO_EFFECT
    assert result(MadeUp(4, 5, **models), margin=0.05)["verdict"] == UNKNOWN


def test_postings_are_resampled_and_not_their_items():
    # Fifty items agree, but they are two postings of twenty.
    lab = MadeUp(20, 25, a=lambda seed, case: case < 50, b=lambda seed, case: False)
    assert result(lab)["verdict"] == UNKNOWN
    lab = MadeUp(20, 25, a=lambda seed, case: case % 10 == 0, b=lambda seed, case: False)
    assert result(lab)["verdict"] == HOLDS


def test_one_odd_seed_makes_no_finding():
    lab = MadeUp(a=lambda seed, case: seed == 3, b=lambda seed, case: False)
    assert (result(lab)["verdict"], result(lab)["per_seed"]) == (UNKNOWN, [0, 0, 0, 1, 0])


def test_arms_are_paired_by_posting():
    lab = MadeUp(a=lambda seed, case: case < 300 or case % 10 == 0, b=lambda seed, case: case < 300)
    assert result(lab)["verdict"] == HOLDS


def test_the_interval_is_a_95_percent_one():
    a = np.array([[[n % 2, 1] for n in range(400)]], dtype=float)
    assert compare(a, a * [0, 1], 0.1)["difference"] == pytest.approx(
        [0.5, 0.451, 0.549], abs=0.005
    )


def test_an_arm_can_be_a_part_of_the_cases():
    def early(trial):
        return [n % 10 < 4 for n in range(len(trial.cases))]

    lab = MadeUp(a=lambda seed, case: case % 10 in (0, 1, 2, 9))
    parts = [Arm("a", "a", among=(early, wanted)) for wanted in (True, False)]
    assert result(lab, *parts)["values"] == pytest.approx([3 / 4, 1 / 6], abs=1e-4)
    nothing = Arm("a", "a", among=(early, None))
    assert result(lab, parts[0], nothing)["verdict"] == UNKNOWN


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        (0.01, 0.05, HOLDS),
        (-0.05, -0.01, OPPOSITE),
        (0.01, 0.02, NO_EFFECT),
        (-0.02, 0.02, NO_EFFECT),
        (-0.04, 0.02, UNKNOWN),
        (-0.02, 0.04, UNKNOWN),
        (0, 0.04, UNKNOWN),
    ],
)
def test_verdicts(low, high, expected):
    assert verdict(low, high, 0.03) == expected


def test_the_verdict_comes_before_rounding():
    a = np.full((2, 3, 2), [1e-5, 1])
    compared = compare(a, a * [0, 1], margin=1e-6)
    assert (compared["difference"], compared["verdict"]) == ([0, 0, 0], HOLDS)


def test_each_measure_counts_its_own_fault():
    trial = trial_of([CLEAN, REPEATING, INVENTING, output(0, terminated=False), output(BREAK)])
    for measure, expected in {
        measures.REPEATS: [0, 1, 0, 0, 1],
        measures.REPEATS_CHARACTERS: [0, 1, 0, 0, 1],
        measures.INVENTS: [0, 0, 1, 0, 0],
        measures.ENDLESS: [0, 0, 0, 1, 0],
        measures.FAULTY: [0, 1, 1, 1, 1],
    }.items():
        assert measure.score(trial) == [(count, 1) for count in expected], measure.name
    assert measures.ROUGE_L.score(trial)[:2] == [(16, 16), (4, 12)]


def test_a_headlines_role_is_no_invention():
    outputs = [output(-FIRST_WORD, BREAK, 0), output(0, BREAK, -FIRST_WORD)]
    trial = trial_of(outputs, [Case(0, PIECE._replace(is_whole=True), [])] * 2)
    assert measures.INVENTS.score(trial) == measures.FAULTY.score(trial) == [(0, 1), (1, 1)]


def test_risk_is_high_where_the_matrix_has_a_loop():
    trial = trial_of([CLEAN] * 3)
    matrices = [np.zeros((0, 0)), np.array([[0, 1], [1, 0]]), np.array([[0.5]])]
    trial._known[measures._matrices] = matrices
    assert [risk for risk, _ in measures.RISK.score(trial)] == pytest.approx([0, 1, 0.25])
    assert measures.risk_above_median(trial) == [False, True, False]
    assert measures.ROW_SPREAD.score(trial) == [(0, 0), (0.5, 1), (0, 1)]


def test_a_decoder_without_memory_is_at_no_distance_from_p(untrained):
    model, piece = untrained(classic=True), split_listed(["门店销售管理"]).items[0].pieces[0]
    written = spell(Draft((0, 1, 2), (0.0,) * 3, True, 0.0), piece, model)

    def distance():
        trial = trial_of([written], [Case(0, piece, [])])
        trial.model = model
        return measures.DISTANCE_FROM_P.score(trial)[0][0]

    assert distance() > 1e-3
    model.decoder.weight_hh_l0.data.zero_()
    model.decoder.bias_ih_l0.data[16:32] = -50  # The forget gate is shut.
    assert distance() == pytest.approx(0, abs=1e-6)


def test_an_arm_runs_each_seeds_own_model_with_its_own_settings(untrained, tmp_path):
    folders = [tmp_path / "first", tmp_path / "second"]
    for seed, folder in enumerate(folders):
        for mark, name in enumerate(["model", "model@2"]):
            model = untrained(classic=True)
            model.bias.data[0] = 10 * seed + mark
            checkpoint.save(model, folder / name, {})
    lab, arm = Laboratory([Case(0, PIECE, [])], folders, 8), Arm("", "model", "top_k").but(k=3)
    ran = [*lab.trials(arm), *lab.trials(arm._replace(snapshot=4))]
    assert [trial.model.bias[0] for trial in ran] == [0, 10, 1, 11]
    assert [(t.strategy, t.settings.k, t.settings.seed) for t in ran[:2]] == [
        ("top_k", 3, 0),
        ("top_k", 3, 1),
    ]


def test_cases_keep_their_posting(sample):
    postings = read_postings(sample)[:3]
    assert [(case.posting, case.reference) for case in item_cases(postings)] == [
        (number, item.phrases)
        for number, posting in enumerate(postings)
        for item in posting.items
        if item.kind != "other"
    ]


@pytest.fixture
def adverts(tmp_path):
    path = tmp_path / "adverts.txt"
    path.write_text(
        "# 店长 - - 1\nD 负责[门店管理|d*]和[排班|d]\n"
        "# - - - 0\nO 今天天气很好\n"
        "# 会计 - - 1\nD 负责[纳税申报|d*]\nR 会用[Excel|t*]\n",
        encoding="utf-8",
    )
    return path


def test_headlines_are_measured_on_single_jobs_that_training_lacks(adverts, summarizer):
    cards = read_labels(adverts)[0]
    cases = headline_cases(cards, summarizer)
    assert [(case.posting, case.piece.is_whole, case.reference) for case in cases] == [
        (0, True, ["店长", "门店管理"]),
        (1, True, ["会计", "纳税申报", "Excel"]),
    ]
    assert unseen(cards, cards[1:]) == cards[:1]


def test_the_study_runs_from_one_command(sample, adverts, tmp_path, capsys):
    held_out = tmp_path / "held-out.txt"
    held_out.write_text("# 厨师 - - 1\nD 负责[热菜制作|d*]\n", encoding="utf-8")
    dev, output = tmp_path / "dev.jsonl", tmp_path / "findings.json"
    dev.write_bytes(b"\n".join(sample.read_bytes().splitlines()[:2]))
    options = ["--steps", "2", "--seeds", "2", "--work", str(tmp_path), "-o", str(output)]
    options += ["--cards", str(adverts), "--dev-cards", str(held_out)]
    assert main(["experiments", str(dev), str(dev), "--dev", str(dev), *options]) == 0
    findings = json.loads(output.read_bytes())["findings"]
    assert {len(one["per_seed"]) for f in findings for one in f["results"]} == {2}
    assert [one["task"] for one in findings[0]["results"]] == ["task_items", "task_headlines"]
    assert "Does the prior cut invented words?" in capsys.readouterr().out
    one, other = (path.read_bytes() for path in tmp_path.glob("*/rebalanced/weights.*"))
    assert one != other
