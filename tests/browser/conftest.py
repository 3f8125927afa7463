import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
QUIET_CHROMIUM = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--ignore-certificate-errors",  # the test proxy's; a context's own switch misses downloads
]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def start_app(tmp_path_factory):
    """Runs `python app.py`, and gives its address and its log."""

    @contextmanager
    def start(**environment):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = environment.get("GRADIO_SERVER_PORT", probe.getsockname()[1])
        folder = tmp_path_factory.mktemp("server")
        own = {
            "GRADIO_SERVER_PORT": str(port),
            "GRADIO_TEMP_DIR": str(folder),
            "PYTHONUNBUFFERED": "1",
        }
        url, log = f"http://127.0.0.1:{port}", folder / "log"
        with log.open("w") as file:
            process = subprocess.Popen(
                [sys.executable, "app.py"],
                cwd=ROOT,
                env=os.environ | own | environment,
                stdout=file,
                stderr=file,
            )
        try:
            for _ in range(1200):
                if "Running on" in log.read_text() or process.poll() is not None:
                    break
                time.sleep(0.1)
            assert process.poll() is None, log.read_text()
            httpx.get(url).raise_for_status()
            yield url, log
        finally:
            process.kill()
            process.wait()

    return start


@pytest.fixture(scope="session")
def server(start_app):
    with start_app() as (url, log):
        yield url
    # Neither a visitor's text nor a traceback may reach the log.
    assert log.read_bytes().isascii() and "Traceback" not in log.read_text(), log.read_text()


@pytest.fixture(scope="session")
def browser():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "Chromium is not on PATH or in $CHROMIUM."
        )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM)


@pytest.fixture
def visit(browser, server):
    """Opens the page. The test fails if a script throws or a request leaves the server."""
    contexts, trouble = [], []

    def watch(request):
        if not request.url.startswith((server, f"blob:{server}", "data:")):
            trouble.append(request.url)

    def open_page(query="", locale="en-US", width=1366, script=""):
        context = browser.new_context(
            locale=locale,
            viewport={"width": width, "height": 768},
            permissions=["clipboard-read", "clipboard-write"],
        )
        contexts.append(context)
        context.on("request", watch)
        context.add_init_script(script)
        page = context.new_page()
        page.on("pageerror", lambda error: trouble.append(error))
        page.goto(f"{server}/{query}")
        expect(page.locator("html.ready")).to_be_attached()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert trouble == []
