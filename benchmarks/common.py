"""The workloads, and timing that holds up on a shared machine."""

import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple

from jdsum.training.corpus import read_items
from jdsum.ui.examples import EXAMPLES

ROOT = Path(__file__).parents[1]
USUAL_JD = EXAMPLES["backend"]  # twelve items


class Line(NamedTuple):
    what: str
    measured: str
    target: str
    met: bool


def distinct_items(count: int) -> list[str]:
    """The test sample's items, made distinct so that nothing is decoded once for two."""
    sample = read_items([ROOT / "tests" / "data" / "sample.jsonl"])
    texts = [item.text for item in sample if item.kind != "other"]
    return [f"{texts[n % len(texts)]}，{n // len(texts)}号线" for n in range(count)]


def distinct_postings(count: int, size: int = 10) -> list[str]:
    items = distinct_items(count * size)
    return ["\n".join(items[first : first + size]) for first in range(0, len(items), size)]


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(rounds: int, *timers: Callable[[], float]) -> list[float]:
    """The timers take turns, so that a slow spell hits them all. A first round warms up."""
    timings = [[timer() for timer in timers] for _ in range(rounds + 1)]
    return [median(column) for column in zip(*timings[1:], strict=True)]


def faster(what: str, ours: float, theirs: float, target: float) -> Line:
    measured = f"{theirs / ours:.2f}x faster ({ours * 1000:,.0f} against {theirs * 1000:,.0f} ms)"
    return Line(what, measured, f"{target}x or more", theirs / ours >= target)


def within(what: str, ours: float, theirs: float, target: float) -> Line:
    measured = f"{ours / theirs:.2f}x the time ({ours * 1000:,.0f} against {theirs * 1000:,.0f} ms)"
    return Line(what, measured, f"within {target}x", ours / theirs <= target)
