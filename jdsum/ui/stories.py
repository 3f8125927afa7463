"""What the Lab can set up: a failure beside its cure, or the two arms of a finding."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from jdsum.pipeline import Item
from jdsum.ui.examples import EXAMPLES
from jdsum.ui.view import View

FAULTS: dict[str, Callable[[Item], bool]] = {
    "repeats": lambda item: item.output.excess_repetition > 0,
    "endless": lambda item: not item.terminated,
    "invents": lambda item: item.output.invented > 0,
}


class Story(NamedTuple):
    text: str  # written for the page; a test keeps it showing its failure
    fault: str
    failure: dict[str, Any]  # what differs from the default view
    cure: dict[str, Any]  # what differs from the failure

    @property
    def views(self) -> list[View]:
        return [View.of(self.failure), View.of(self.failure | self.cure)]


STORIES = {
    "loops": Story(
        "负责系统设计系统部署系统优化系统维护系统升级",
        "repeats",
        {"model": "classic", "strategy": "greedy"},
        {"no_repeat_ngram": 1},
    ),
    "endless": Story(
        "负责成本预算、成本核算、成本分析、成本控制",
        "endless",
        {"model": "classic", "strategy": "top_k", "k": 1, "prior": False},
        {"consistent": True},
    ),
    "invents": Story(
        "统筹校园招聘，管理猎头供应商",
        "invents",
        {"model": "classic", "strategy": "greedy", "prior": False},
        {"prior": True},
    ),
}
# What a finding's live example is picked from. Lists that reuse a word bring loops on.
SAMPLE_LINES = "\n".join(
    [
        *(story.text for story in STORIES.values()),
        "负责数据采集、数据清洗、数据建模、数据可视化、数据治理",
        "负责客户开发、客户维护、客户回访、客户投诉处理、客户档案管理",
        "负责员工招聘、员工入职、员工培训、员工考核、员工离职",
        "负责设备安装、设备调试、设备保养和设备维修",
        *EXAMPLES.values(),
    ]
)


def telling_lines(worse: Sequence[Item], better: Sequence[Item], measure: str) -> list[str]:
    """The three lines on which two arms differ most: in the measured fault, or else in any way."""
    tests = [test for name, test in FAULTS.items() if name in measure] or FAULTS.values()

    def gap(pair: tuple[Item, Item]) -> tuple[int, bool, bool]:
        one, other = pair
        cured = sum(test(one) - test(other) for test in tests)
        return cured, one.output.text != other.output.text, any(test(one) for test in tests)

    pairs = [pair for pair in zip(worse, better, strict=True) if pair[0].kind != "other"]
    return [one.text for one, _ in sorted(pairs, key=gap, reverse=True)[:3]]
