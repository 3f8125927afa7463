"""Start-up, a room full of visitors, and the server's memory."""

import re
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import httpx
from gradio_client import Client

from benchmarks.common import USUAL_JD, Line, distinct_items, medians, seconds, within
from benchmarks.servers import SHIPPED, UNCACHED, Server, new_session, running
from jdsum import Summarizer
from jdsum.decoding import Settings
from jdsum.text.items import MAX_ITEM_CHARACTERS
from jdsum.ui.room import MAX_WORK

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
    server: Server, text: str, visitors: int, duration: float, most: int, grid: bool = False
) -> tuple[float, int]:
    """Answers a second, and how many failed or held anything but the visitor's own latest mark."""
    start = time.perf_counter()

    def visit(_: int) -> list[bool]:
        session, outcomes = new_session(), list[bool]()
        while time.perf_counter() - start < duration and len(outcomes) < most:
            mark = f"zq{session}x{len(outcomes)}"
            try:
                parts = server.type(session, text.replace("MyBatis", mark), grid).values()
                outcomes.append(set(re.findall(r"zq[0-9a-f]{12}x\d+", "".join(parts))) == {mark})
            except (httpx.HTTPError, KeyError):
                outcomes.append(False)
        return outcomes

    with ThreadPoolExecutor(visitors) as pool:
        outcomes = [outcome for visitor in pool.map(visit, range(visitors)) for outcome in visitor]
    return len(outcomes) / (time.perf_counter() - start), outcomes.count(False)


def crowd() -> Iterator[Line]:
    with running(UNCACHED) as server:
        server.type(new_session(), USUAL_JD)
        for grid, what in ((False, "the first screen"), (True, "the item grid open")):
            (before, _), (many, faults), (after, _) = (
                _typing(server, USUAL_JD, visitors, duration, 10_000, grid)
                for visitors, duration in ((1, 5), (VISITORS, 20), (1, 5))
            )
            one = (before + after) / 2
            yield Line(
                f"20 visitors against one, with {what}",
                f"{many / one:.2f}x the throughput ({many:.0f} against {one:.0f} a second), {faults} errors or mix-ups",
                "2x or more, and none",
                many >= 2 * one and not faults,
            )


def fairness() -> Iterator[Line]:
    heavy = Settings(beam_width=32, max_length=200, temperature=10)
    # With the headline, this many items come as near to the limit on work as is possible.
    count = MAX_WORK // (heavy.beam_width * heavy.max_length) - 1
    text = "\n".join(item.ljust(MAX_ITEM_CHARACTERS, "的") for item in distinct_items(count))
    with running(UNCACHED) as server:

        def small() -> float:
            time.sleep(0.02)
            return seconds(partial(server.type, new_session(), "负责仓库盘点", True))

        (alone,) = medians(30, small)
        client = Client(server.url, verbose=False, analytics_enabled=False)
        job = client.submit(
            text, "beam", model="early", settings=dict(heavy), api_name="/summarize"
        )
        time.sleep(1)
        (beside,) = medians(30, small)
        assert not job.done(), "The heavy request ended before the small ones."
        job.result()
    yield within("a small request beside the heaviest allowed, against alone", beside, alone, 5)


def memory() -> Iterator[Line]:
    text = "熟悉Spring Boot和MyBatis"
    with running(SHIPPED) as server:
        for model in Summarizer.load(device="cpu").models:
            for prior in (True, False):
                server.type(new_session(), USUAL_JD, grid=True, model=model, prior=prior)
        faults = _typing(server, text, VISITORS, 600, 110, True)[1]  # enough to fill the cache
        full = server.megabytes()
        faults += _typing(server, text, VISITORS, 1200, 250, True)[1]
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
