"""Start-up, a room full of visitors, and the server's memory."""

import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import harmonic_mean

import httpx
from gradio_client import Client

from benchmarks.common import (
    USUAL_JD,
    Line,
    distinct_items,
    distinct_postings,
    medians,
    seconds,
    within,
)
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
    server: Server, texts: Sequence[str], duration: float, most: int, grid: bool = False
) -> tuple[float, int]:
    """A visitor for each text edits its last line without a pause.

    Gives the answers a second, and how many failed or held any mark but the visitor's own latest.
    """
    start = time.perf_counter()

    def visit(text: str) -> list[bool]:
        session, outcomes = new_session(), list[bool]()
        while time.perf_counter() - start < duration and len(outcomes) < most:
            mark = f"zq{session}x{len(outcomes)}"
            try:
                parts = server.type(session, f"{text}\n熟练使用{mark}", grid).values()
                outcomes.append(set(re.findall(r"zq[0-9a-f]{12}x\d+", "".join(parts))) == {mark})
            except (httpx.HTTPError, KeyError):
                outcomes.append(False)
        return outcomes

    with ThreadPoolExecutor(len(texts)) as pool:
        outcomes = [outcome for visitor in pool.map(visit, texts) for outcome in visitor]
    return len(outcomes) / (time.perf_counter() - start), outcomes.count(False)


def crowd() -> Iterator[Line]:
    """Each has another posting, since a batch reads an item once however many send it."""
    texts = distinct_postings(VISITORS)
    for program, what in ((SHIPPED, "cache on"), (UNCACHED, "cache off")):
        with running(program) as server:
            _typing(server, texts, 60, 1)
            alone = [_typing(server, [text], 0.3, 10_000)[0] for text in texts]
            many, faults = _typing(server, texts, 20, 10_000)
            alone += [_typing(server, [text], 0.3, 10_000)[0] for text in texts]
        one = harmonic_mean(alone)
        yield Line(
            f"20 visitors typing, against one ({what})",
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
    texts = ["参加代码评审"] * VISITORS
    with running(SHIPPED) as server:
        for model in Summarizer.load(device="cpu").models:
            for prior in (True, False):
                server.type(new_session(), USUAL_JD, grid=True, model=model, prior=prior)
        faults = _typing(server, texts, 600, 110, True)[1]  # enough to fill the cache
        full = server.megabytes()
        faults += _typing(server, texts, 1200, 250, True)[1]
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
