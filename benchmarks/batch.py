"""`jdsum batch` on a small file and on one ten times the size."""

import csv
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import ROOT, Line, distinct_postings

# The child reads its own peak: getrusage would give the benchmark's, which it inherits.
_MEASURED = """
import sys
from jdsum.cli import main
status = main(sys.argv[1:])
print(open("/proc/self/status").read())
sys.exit(status)
"""


def write_postings(folder: Path, rows: int) -> Path:
    path = folder / f"{rows}.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "职位描述"), *enumerate(distinct_postings(rows))])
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
            _seconds_and_megabytes(write_postings(Path(folder), rows)) for rows in (5000, 50_000)
        )
    measured = f"{large / small:.1f}x the time ({large:.0f} against {small:.0f} s), {peak:.0f} MB"
    met = large / small <= 11 and peak < 2000
    yield Line(
        "`jdsum batch` on 50,000 such postings, against 5,000",
        measured,
        "at most 11x, under 2 GB",
        met,
    )
