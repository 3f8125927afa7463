import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from gradio_client import Client

from jdsum import Summarizer
from jdsum.decoding import DEFAULT_STRATEGIES, Settings
from jdsum.pipeline import Request, split_posting
from jdsum.turns import AbandonedError, give_way
from jdsum.ui.examples import EXAMPLES
from jdsum.ui.page import build_page
from jdsum.ui.room import MAX_WORK, Room
from jdsum.ui.server import launch
from jdsum.ui.site import Site


def test_visitors_get_what_they_would_get_alone():
    summarizer = Summarizer.load(device="cpu", cache_size=0)
    room = Room(summarizer)
    asked = [(text, Request(prior=prior)) for text in EXAMPLES.values() for prior in (True, False)]
    with ThreadPoolExecutor(len(asked)) as pool:
        together = list(pool.map(room.run, *zip(*asked, strict=True)))
    for (text, request), results in zip(asked, together, strict=True):
        alone = summarizer.run([text], request)[0]
        assert [r.to_dict() for r in results.values()] == [r.to_dict() for r in alone.values()]


def test_too_much_work_is_refused_before_any_is_done(summarizer, monkeypatch):
    monkeypatch.setattr(summarizer, "run", lambda *_: pytest.fail("It was decoded."))
    request = Request(["beam"], "early", settings=Settings(beam_width=32, max_length=200))
    with pytest.raises(ValueError, match="1,000,000"):
        Room(summarizer).run("负责仓库盘点\n" * 200, request)


def test_the_longest_text_is_allowed_at_the_default_settings():
    assert (
        Request(DEFAULT_STRATEGIES).most_steps(split_posting("负责仓库盘点\n" * 2000)) <= MAX_WORK
    )


@pytest.fixture
def endless(summarizer, monkeypatch):
    """A server whose models never finish, with events for their start and their being dropped."""
    begun, dropped, over = (threading.Event() for _ in range(3))

    def run(*_):
        begun.set()
        try:
            while not over.wait(0.001):
                give_way()
        except AbandonedError:
            dropped.set()
            raise

    page = build_page(Site(summarizer))
    monkeypatch.setattr(summarizer, "run", run)
    launch(page, prevent_thread_lock=True, quiet=True)
    yield page.local_url, begun, dropped
    over.set()
    page.close()


LONG_TEXT = "负责仓库盘点\n" * 600


def test_the_pages_call_is_dropped_when_the_browser_hangs_up(endless):
    url, begun, dropped = endless
    with pytest.raises(httpx.ReadTimeout):
        httpx.post(f"{url}gradio_api/run/screen", json={"data": [{"text": LONG_TEXT}]}, timeout=3)
    assert begun.wait(60) and dropped.wait(60)


def test_an_api_call_is_dropped_when_it_is_cancelled(endless):
    url, begun, dropped = endless
    client = Client(url, verbose=False, analytics_enabled=False)
    job = client.submit(LONG_TEXT, api_name="/summarize")
    assert begun.wait(60) and not dropped.is_set()
    job.cancel()
    assert dropped.wait(60)
