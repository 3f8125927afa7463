"""Start-up, a room full of visitors, and the server's memory."""

import re
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import httpx

from benchmarks.common import USUAL_JD, Line, medians, seconds, within
from benchmarks.servers import SHIPPED, UNCACHED, Server, new_session, running
from jdsum import Summarizer

VISITORS = 20


def start_up() -> Iterator[Line]:
    def first_answer() -> float:
        start = time.perf_counter()
        with running(SHIPPED) as server:
            server.type(new_session(), USUAL_JD)
            return time.perf_counter() - start

    command = [sys.executable, "-c", "import os, torch, gradio; os._exit(0)"]
    ours, imports = medians(
        3, first_answer, partial(seconds, partial(subprocess.check_call, command))
    )
    yield within("start to first answer, against importing torch and gradio", ours, imports, 1.5)


def _typing(
    server: Server, text: str, visitors: int, duration: float, most: int
) -> tuple[float, int]:
    """Answers a second, and how many failed or held anything but the visitor's own latest mark."""
    start = time.perf_counter()

    def visit(_: int) -> list[bool]:
        session, outcomes = new_session(), list[bool]()
        while time.perf_counter() - start < duration and len(outcomes) < most:
            mark = f"zq{session}x{len(outcomes)}"
            try:
                grid = server.type(session, text.replace("初级", mark), grid=True)["grid"]
                outcomes.append(set(re.findall(r"zq[0-9a-f]{12}x\d+", grid)) == {mark})
            except (httpx.HTTPError, KeyError):
                outcomes.append(False)
        return outcomes

    with ThreadPoolExecutor(visitors) as pool:
        outcomes = [outcome for visitor in pool.map(visit, range(visitors)) for outcome in visitor]
    return len(outcomes) / (time.perf_counter() - start), outcomes.count(False)


def crowd() -> Iterator[Line]:
    with running(UNCACHED) as server:
        before = _typing(server, USUAL_JD, 1, 15, 1000)[0]
        many, faults = _typing(server, USUAL_JD, VISITORS, 120, 1000)
        one = (before + _typing(server, USUAL_JD, 1, 15, 1000)[0]) / 2
    measured = f"{many / one:.2f}x the throughput ({many:.1f} against {one:.1f} a second), {faults} errors or mix-ups"
    yield Line(
        "20 visitors for two minutes, against one",
        measured,
        "1x or more, and none",
        many >= one and not faults,
    )


def memory() -> Iterator[Line]:
    text = "参加代码评审，指导初级工程师"
    with running(SHIPPED) as server:
        for model in Summarizer.load(device="cpu").models:
            for prior in (True, False):
                server.type(new_session(), USUAL_JD, grid=True, model=model, prior=prior)
        faults = _typing(server, text, VISITORS, 600, 110)[1]  # enough to fill the cache
        full = server.megabytes()
        faults += _typing(server, text, VISITORS, 1200, 250)[1]
        later = server.megabytes()
    yield Line(
        "server memory, every model loaded and the cache full",
        f"{full:.0f} MB",
        "under 1 GB",
        full < 1000,
    )
    measured = f"{later / full:.3f}x ({later:.0f} MB), {faults} errors"
    yield Line(
        "the same after 5,000 more requests",
        measured,
        "no growth (1.02x)",
        later / full <= 1.02 and not faults,
    )
