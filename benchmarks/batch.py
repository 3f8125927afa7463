"""`jdsum batch` on a small file and on one ten times the size."""

import csv
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import ROOT, Line, distinct_items

# Real postings have about ten, at which the large file takes five times as long.
ITEMS_IN_A_ROW = 2
# The child reads its own peak: getrusage would give the benchmark's, which it inherits.
_MEASURED = """
import sys
from jdsum.cli import main
status = main(sys.argv[1:])
print(open("/proc/self/status").read())
sys.exit(status)
"""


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
    arguments = ["batch", str(source), "-o", str(source.with_suffix(".xlsx"))]
    start = time.perf_counter()
    output = subprocess.check_output(
        [sys.executable, "-c", _MEASURED, *arguments],
        cwd=ROOT,
        stderr=subprocess.DEVNULL,
        text=True,
    )
    return time.perf_counter() - start, int(output.split("VmHWM:")[1].split()[0]) / 1000


def run() -> Iterator[Line]:
    with tempfile.TemporaryDirectory() as folder:
        (small, _), (large, peak) = (
            _seconds_and_megabytes(write_postings(Path(folder), rows, ITEMS_IN_A_ROW))
            for rows in (5000, 50_000)
        )
    measured = f"{large / small:.1f}x the time ({large:.0f} against {small:.0f} s), {peak:.0f} MB"
    met = large / small <= 11 and peak < 2000
    yield Line("a batch of 50,000 rows, against 5,000", measured, "at most 11x, under 2 GB", met)
