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
    text.change(lambda text: text, text, gr.HTML(elem_id="grid"), show_progress="hidden")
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

    def type(self, session: str, **changed: Any) -> list[Any]:
        """Send the Compare tab's live event as a browser does. Keywords are element ids."""
        props = {part["id"]: part["props"] for part in self.config["components"]}
        event = next(e for e in self.config["dependencies"] if len(e["targets"]) > 10)
        data = [
            changed.get(props[i].get("elem_id"), props[i].get("value")) for i in event["inputs"]
        ]
        body = {"data": data, "fn_index": event["id"], "session_hash": session}
        answer = self.client.post("/gradio_api/run/predict", json=body).raise_for_status()
        return list(answer.json()["data"])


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
