"""Seven claims about decoders, each put to the test on the laboratory's models."""

from typing import Any

import numpy as np

from jdsum.lab.laboratory import SETTINGS, Laboratory, Subject, snapshot_steps
from jdsum.lab.verdicts import CLOSE, FAILS, HOLDS, verdict
from jdsum.training.evaluation.bootstrap import bounds, quotient, resampled
from jdsum.training.evaluation.report import markdown_table

FORMAT_VERSION = 1
Record = dict[str, Any]


def _test(en: str, zh: str, a: np.ndarray, b: np.ndarray, counts: bool = True) -> Record:
    """`counts` is false for a comparison that is reported beside the claim but is no part of it."""
    values = [float(quotient(side.sum((0, 1)))) for side in (a, b)]
    interval = bounds(resampled(a) - resampled(b))
    per_seed = (quotient(a.sum(1)) - quotient(b.sum(1))).round(4).tolist()
    measured = a[..., 1].any() and b[..., 1].any()
    return {
        "label": {"en": en, "zh": zh},
        "values": [round(value, 4) for value in values],
        "difference": [round(values[0] - values[1], 4), *interval],
        "per_seed": per_seed,
        "verdict": verdict(interval, per_seed) if measured else CLOSE,
        "counts": counts,
    }


def _claim(en: str, zh: str, tests: list[Record]) -> Record:
    verdicts = {test["verdict"] for test in tests if test["counts"]}
    overall = FAILS if FAILS in verdicts else CLOSE if CLOSE in verdicts else HOLDS
    return {"title": {"en": en, "zh": zh}, "verdict": overall, "tests": tests}


BASELINE, PRIOR = Subject("baseline-plain"), Subject("baseline-prior")


def _strategies(lab: Laboratory, early: Subject) -> Record:
    tests = []
    for subject, en, zh in ((BASELINE, "trained", "训练后"), (early, "under-trained", "欠训练")):
        greedy = lab.measure("repetition", subject, "greedy")
        sampled = lab.measure("repetition", subject, "ancestral")
        narrow, wide = (lab.measure("repetition", subject, "beam", beam_width=w) for w in (2, 8))
        tests += [
            _test(
                f"rep-w, {en}: greedy > ancestral", f"rep-w，{zh}：贪心 > 随机采样", greedy, sampled
            ),
            _test(f"rep-w, {en}: beam 2 > beam 8", f"rep-w，{zh}：束宽 2 > 束宽 8", narrow, wide),
        ]
    return _claim(
        "Greedy repeats more than sampling, and a wider beam repeats less",
        "贪心比采样更易重复，束越宽重复越少",
        tests,
    )


def _truncation(lab: Laboratory, early: Subject) -> Record:
    tests = []
    for subject, en, zh in ((BASELINE, "trained", "训练后"), (early, "under-trained", "欠训练")):
        whole = lab.risk(subject, "ancestral")[0]
        cut, high, low = lab.risk(subject, "top_k", k=2)
        tests += [
            _test(f"R/(1+R), {en}: top-2 > ancestral", f"R/(1+R)，{zh}：top-2 > 随机采样", cut, whole),
            _test(f"rep-w under top-2, {en}: items with R above the median > the rest",
                  f"top-2 的 rep-w，{zh}：R 高于中位数的条目 > 其余", high, low),
        ]  # fmt: skip
    return _claim(
        "Harder truncation raises R, and R predicts the repetition that is observed",
        "截断越狠 R 越高，且 R 能预测实际重复",
        tests,
    )


def _units(lab: Laboratory) -> Record:
    characters = Subject("characters")
    own, same = (
        [lab.measure(metric, subject, "greedy") for subject in (characters, BASELINE)]
        for metric in ("repetition", "character_repetition")
    )
    return _claim("Words repeat less than characters", "词级模型比字级模型重复更少", [
        _test("greedy rep-w, each in its own unit: character model > word model",
              "贪心 rep-w，各按自己的单位：字模型 > 词模型", own[0], own[1]),
        _test("greedy rep-w, both counted in characters: character model > word model",
              "贪心 rep-w，都按字计：字模型 > 词模型", same[0], same[1]),
    ])  # fmt: skip


def _rebalancing(lab: Laboratory) -> Record:
    merged = Subject("rebalanced")
    before, after = (lab.measure("repetition", s, "greedy") for s in (BASELINE, merged))
    return _claim("Rebalanced Encoding lowers row variance and repetition", "再平衡编码降低行方差和重复", [
        _test("squared deviations in a row of P: baseline > rebalanced", "P 每行的离差平方和：基线 > 再平衡",
              lab.row_spread(BASELINE), lab.row_spread(merged)),
        _test("greedy rep-w on unmerged words: baseline > rebalanced",
              "贪心 rep-w（拆回原词）：基线 > 再平衡", before, after),
    ])  # fmt: skip


def _stopping(lab: Laboratory, early: Subject) -> Record:
    tests, costs = [], []
    samplers: list[tuple[str, str, Record]] = [
        ("top-1", "top_k", {"k": 1}),
        ("top-2", "top_k", {"k": 2}),
        ("nucleus 0.5", "nucleus", {"p": 0.5}),
    ]
    for name, strategy, cut in samplers:
        stuck, cured, plain, consistent = (
            lab.measure(metric, subject, strategy, consistent=on, **cut)
            for metric, subject in (("unterminated", early), ("phrase_f1", BASELINE))
            for on in (False, True)
        )
        tests.append(_test(f"not stopped, under-trained: {name} > its consistent form",
                           f"未停止比例，欠训练：{name} > 其一致版本", stuck, cured))  # fmt: skip
        costs.append(_test(f"cost in phrase F1, trained: {name} > its consistent form",
                           f"短语 F1 的代价，训练后：{name} > 其一致版本", plain, consistent, False))  # fmt: skip
    stuck, cured, plain, bounded = (
        lab.measure(metric, Subject(name, step), "greedy")
        for metric, step in (("unterminated", early.step), ("phrase_f1", None))
        for name in (BASELINE.name, "self-terminating")
    )
    return _claim(
        "Consistent sampling and the self-terminating softmax remove non-termination",
        "一致采样和自终止 softmax 能消除不停止", [
        *tests,
        _test("greedy not stopped, under-trained: baseline > self-terminating",
              "贪心未停止比例，欠训练：基线 > 自终止", stuck, cured),
        *costs,
        _test("cost in greedy phrase F1, trained: baseline > self-terminating",
              "贪心短语 F1 的代价，训练后：基线 > 自终止", plain, bounded, False),
    ])  # fmt: skip


def _prior(lab: Laboratory, steps: int) -> Record:
    snapshots = snapshot_steps(steps)
    losses = {
        subject.name: [lab.loss(subject._replace(step=step)) for step in (*snapshots, None)]
        for subject in (BASELINE, PRIOR)
    }
    without, with_ = (np.sum(curve[:-1], 0) for curve in losses.values())
    invented = [lab.measure("invented", subject, "ancestral") for subject in (BASELINE, PRIOR)]
    quality = [lab.measure("phrase_f1", subject, "beam") for subject in (PRIOR, BASELINE)]
    claim = _claim(
        "The prior speeds convergence, cuts invented words and improves summaries",
        "先验加快收敛、减少编造并改善摘要", [
        _test("dev loss, mean over the snapshots: no prior > prior",
              "开发集损失（各快照平均）：无先验 > 有先验", without, with_),
        _test("items with an invented word, ancestral: no prior > prior",
              "含编造词的条目，随机采样：无先验 > 有先验", invented[0], invented[1]),
        _test("beam phrase F1: prior > no prior", "束搜索短语 F1：有先验 > 无先验", quality[0], quality[1]),
    ])  # fmt: skip
    curves = {
        name: np.stack([quotient(loss.sum(1)) for loss in curve], 1).round(3).tolist()
        for name, curve in losses.items()
    }
    return claim | {"curves": {"steps": [*snapshots, steps], "loss": curves}}


def _bigrams(lab: Laboratory, early: Subject) -> Record:
    tests = []
    for subject, en, zh in ((BASELINE, "trained", "训练后"), (early, "under-trained", "欠训练")):
        healthy, looping = lab.distance_from_bigram(subject)
        tests.append(_test(f"total variation from P's rows, {en} greedy: healthy outputs > looping ones",
                           f"与 P 各行的总变差，{zh}贪心：正常输出 > 循环输出", healthy, looping))  # fmt: skip
    return _claim(
        "A decoder loops when it has decayed to a bigram model",
        "解码器退化为二元模型时就会循环",
        tests,
    )


def run_experiments(lab: Laboratory, steps: int) -> Record:
    early = Subject(BASELINE.name, snapshot_steps(steps)[0])
    return {
        "format_version": FORMAT_VERSION,
        "method": {
            "seeds": len(lab.folders),
            "steps": steps,
            "early_step": early.step,
            "items": len(lab.items),
            "max_length": SETTINGS.max_length,
        },
        "claims": [
            _strategies(lab, early),
            _truncation(lab, early),
            _units(lab),
            _rebalancing(lab),
            _stopping(lab, early),
            _prior(lab, steps),
            _bigrams(lab, early),
        ],
    }


def findings_tables(report: dict[str, Any]) -> str:
    parts = []
    for number, claim in enumerate(report["claims"], 1):
        rows = (
            [
                test["label"]["en"],
                f"{test['values'][0]:.3f}",
                f"{test['values'][1]:.3f}",
                "{:+.3f} ({:+.3f} to {:+.3f})".format(*test["difference"]),
                test["verdict"],
            ]
            for test in claim["tests"]
        )
        parts.append(f"### {number}. {claim['title']['en']}\n\n**Verdict: {claim['verdict']}.**")
        parts.append(markdown_table(["A > B is claimed", "A", "B", "A − B", "verdict"], rows))
    return "\n\n".join(parts)
