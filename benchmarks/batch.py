"""`jdsum batch` on a small file and on one ten times the size."""

import csv
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import ROOT, Line, distinct_items

# Real postings have about ten, at which the large file takes five times as long.
ITEMS_IN_A_ROW = 2


def write_postings(folder: Path, rows: int, items_in_a_row: int) -> Path:
    path, items = folder / f"{rows}.csv", iter(distinct_items(rows * items_in_a_row))
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "职位描述"])
        writer.writerows(
            [row, "\n".join(next(items) for _ in range(items_in_a_row))] for row in range(rows)
        )
    return path


def _seconds_and_megabytes(source: Path) -> tuple[float, float]:
    command = [
        sys.executable,
        "-m",
        "jdsum",
        "batch",
        str(source),
        "-o",
        str(source.with_suffix(".xlsx")),
    ]
    start = time.perf_counter()
    process = subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"{command} failed."
    return time.perf_counter() - start, usage.ru_maxrss / 1000


def run() -> Iterator[Line]:
    with tempfile.TemporaryDirectory() as folder:
        (small, _), (large, peak) = (
            _seconds_and_megabytes(write_postings(Path(folder), rows, ITEMS_IN_A_ROW))
            for rows in (5000, 50_000)
        )
    measured = f"{large / small:.1f}x the time ({large:.0f} against {small:.0f} s), {peak:.0f} MB"
    met = large / small <= 11 and peak < 2000
    yield Line("a batch of 50,000 rows, against 5,000", measured, "at most 11x, under 2 GB", met)
