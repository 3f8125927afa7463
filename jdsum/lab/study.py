"""Put every hypothesis to the test, and give the record that findings.json holds."""

from collections.abc import Mapping
from typing import Any

from jdsum.decoding import DEFAULT_SETTINGS
from jdsum.lab import measures
from jdsum.lab.findings import FORMAT_VERSION, Record
from jdsum.lab.hypotheses import CHOICES, HYPOTHESES, Claim
from jdsum.lab.laboratory import Arm, Laboratory
from jdsum.lab.subjects import SNAPSHOTS
from jdsum.lab.verdicts import compare
from jdsum.training.evaluation.bootstrap import quotient

Labs = Mapping[str, Laboratory]  # by task

_DESCRIBED = measures.REPEATS, measures.INVENTS, measures.ENDLESS, measures.ROUGE_L


def described(arm: Arm) -> dict[str, Any]:
    """Its label, and what the page needs to run the bundled model of that name in the same way."""
    changed = {n: value for n, value in arm.settings.items() if value != DEFAULT_SETTINGS[n]}
    model = arm.model.removesuffix("-prior").removesuffix("-plain")
    view = {"model": model, "prior": arm.model.endswith("-prior"), "strategy": arm.strategy}
    return {"label": f"arm_{arm.label}", "view": view | changed}


def _curves(hypothesis: Claim, lab: Laboratory) -> Record:
    shares = [*SNAPSHOTS, 1]

    def per_seed(arm: Arm) -> list[list[float]]:
        sums = (lab.measure(hypothesis.measure, arm._replace(snapshot=share)) for share in shares)
        return [
            list(seed)
            for seed in zip(*(quotient(s.sum(1)).round(3).tolist() for s in sums), strict=True)
        ]

    return {
        "steps": [max(1, lab.steps // share) for share in shares],
        "arms": [per_seed(hypothesis.a), per_seed(hypothesis.b)],
    }


def finding(hypothesis: Claim, labs: Labs) -> Record:
    measure, arms = hypothesis.measure, (hypothesis.a, hypothesis.b)
    results = []
    for task, margin in hypothesis.margins.items():
        if lab := labs.get(task):
            a, b = (lab.measure(measure, arm) for arm in arms)
            curves = {"curves": _curves(hypothesis, lab)} if hypothesis.curve else {}
            results.append({"task": f"task_{task}", **compare(a, b, margin), **curves})
    return {
        "name": hypothesis.name,
        "topic": hypothesis.topic,
        "question": f"question_{hypothesis.name}",
        "measure": f"measure_{measure.name}",
        "style": measure.style,
        "arms": list(map(described, arms)),
        "results": results,
    }


def _choice(arm: Arm, lab: Laboratory) -> Record:
    sums = {measure.name: lab.measure(measure, arm).sum((0, 1)) for measure in _DESCRIBED}
    return described(arm) | {name: round(float(quotient(s)), 4) for name, s in sums.items()}


def run_study(labs: Labs) -> Record:
    return {
        "format_version": FORMAT_VERSION,
        "method": {
            task: {
                "seeds": len(lab.folders),
                "steps": lab.steps,
                "cases": len(lab.cases),
                "postings": len({case.posting for case in lab.cases}),
            }
            for task, lab in labs.items()
        },
        "findings": [finding(hypothesis, labs) for hypothesis in HYPOTHESES],
        "choices": {task: [_choice(arm, lab) for arm in CHOICES] for task, lab in labs.items()},
    }
