"""Servers for the benchmark, each a process of its own on localhost."""

import secrets
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import httpx

from benchmarks.common import ROOT

SHIPPED = "from jdsum.ui.server import serve; serve(port={port})"
UNCACHED = (
    "from functools import partial; from jdsum import Summarizer;"
    "Summarizer.load = partial(Summarizer.load, cache_size=0);" + SHIPPED
)
EMPTY = """
import gradio as gr
with gr.Blocks(analytics_enabled=False) as page:
    text = gr.Textbox(lines=17, elem_id="jd")
    text.change(lambda text: text, text, gr.HTML(elem_id="results"), show_progress="hidden")
page.launch(server_port={port}, run_history=False)
"""


class Server:
    def __init__(self, process: "subprocess.Popen[bytes]", port: int) -> None:
        self.process, self.url = process, f"http://127.0.0.1:{port}"
        self.client = httpx.Client(base_url=self.url, timeout=120, trust_env=False)
        while True:
            try:
                self.config = self.client.get("/config").raise_for_status().json()
                return
            except httpx.TransportError:
                if process.poll() is not None:
                    raise
                time.sleep(0.05)

    def megabytes(self) -> float:
        return (
            int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.process.pid)])) / 1000
        )

    def type(self, session: str, text: str, grid: bool = False, **view: Any) -> dict[str, str]:
        """Make the Compare tab's live call as a browser does, and give the parts that it draws."""
        body = {"data": [{"text": text, "view": view, "grid": grid}], "session_hash": session}
        answer = self.client.post("/gradio_api/run/screen", json=body).raise_for_status()
        return dict(answer.json()["data"][0]["parts"])


def new_session() -> str:
    return secrets.token_hex(6)


@contextmanager
def running(program: str) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-c", program.format(port=port)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL) as process:
        try:
            yield Server(process, port)
        finally:
            process.kill()
