"""Keystroke to updated page in Chromium, alone and beside a running batch."""

import shutil
import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.batch import write_postings
from benchmarks.common import USUAL_JD, Line, medians, within
from benchmarks.servers import EMPTY, SHIPPED, UNCACHED, running

_TYPE = """([text, mark]) => new Promise((done) => {
    const box = document.querySelector('#jd textarea'), results = document.querySelector('#results');
    const watcher = new MutationObserver(() => {
        if (results.ariaBusy !== 'false' && !results.textContent.includes(mark)) return;
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(() => done((performance.now() - start) / 1000)));
    });
    watcher.observe(results, {attributes: true, subtree: true, childList: true, characterData: true});
    const start = performance.now();
    box.value = text;
    box.dispatchEvent(new Event('input', {bubbles: true}));
})"""
_marks = count()


def _keystroke(page: Page) -> float:
    page.wait_for_timeout(300)
    mark = f"{next(_marks)}名初级"
    return float(page.evaluate(_TYPE, [USUAL_JD.replace("初级", mark), mark]))


def _opened(browser: Browser, url: str) -> Page:
    page = browser.new_page(locale="zh-CN", viewport={"width": 1366, "height": 768})
    page.goto(url)
    page.wait_for_selector("#jd textarea")
    page.wait_for_timeout(2000)
    return page


def run() -> Iterator[Line]:
    with (
        running(SHIPPED) as shipped,
        running(UNCACHED) as uncached,
        running(EMPTY) as empty,
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as folder,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        pages = [_opened(browser, server.url) for server in (shipped, uncached, empty)]
        cached, fresh, echo = medians(20, *(partial(_keystroke, page) for page in pages))
        yield within(
            "keystroke to first screen (cache on), against an empty handler", cached, echo, 1.8
        )
        yield within("the same with the cache off", fresh, echo, 1.8)

        uploader = _opened(browser, shipped.url)
        uploader.get_by_role("tab", name="批量").click()
        uploader.set_input_files("#upload input[type=file]", write_postings(Path(folder), 5000))
        uploader.wait_for_selector("#reading >> text=5,000")
        uploader.get_by_role("button", name="开始").click()
        uploader.wait_for_selector("#batch-status progress")
        (busy,) = medians(20, partial(_keystroke, pages[0]))
        assert uploader.query_selector("#batch-status progress"), (
            "The batch ended before the typing."
        )
        yield within("keystroke during a batch, against one without", busy, cached, 4)
