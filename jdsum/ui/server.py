"""Start the server, the same way from app.py and from `jdsum serve`."""

import gc
import os
import secrets
import sys
from pathlib import Path
from typing import Any

import gradio as gr
import torch

from jdsum import Summarizer
from jdsum.files.sizes import MAX_FILE_BYTES
from jdsum.ui.page import build_page
from jdsum.ui.site import Site
from jdsum.ui.strings import ASSETS
from jdsum.ui.zero_gpu import load_on_zero_gpu

PASSWORD_VARIABLE = "JDSUM_PASSWORD"
_FONTS = ["system-ui", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", "sans-serif"]
_REMEMBERED_VISITORS = 200


def _guard() -> dict[str, Any]:
    password = os.environ.get(PASSWORD_VARIABLE, "")

    def admits(_name: str, given: str) -> bool:
        return secrets.compare_digest(given.encode(), password.encode())

    hint = "用户名任意，只核对密码。 Any user name will do; only the password is checked."
    return {"auth": admits, "auth_message": hint} if password else {}


def launch(page: gr.Blocks, **options: Any) -> None:
    theme = gr.themes.Default(
        primary_hue="blue", neutral_hue="slate", font=_FONTS, font_mono=["ui-monospace", "monospace"],
        text_size=gr.themes.sizes.text_lg,
    )  # fmt: skip
    page.launch(
        theme=theme,
        css_paths=[
            ASSETS / "results.css",
            ASSETS / "page.css",
            ASSETS / "lab.css",
            ASSETS / "market.css",
        ],
        head=f"<script>{(ASSETS / 'page.js').read_text(encoding='utf-8')}</script>",
        footer_links=["api"],
        max_file_size=MAX_FILE_BYTES,
        run_history=False,  # It would keep pasted JDs in a shared laptop's localStorage.
        ssr_mode=False,
        enable_monitoring=False,
        state_session_capacity=_REMEMBERED_VISITORS,
        **_guard(),
        **options,
    )


def tune_process() -> None:
    """Process-wide settings for steady answers. They are not a library's to make on import."""
    # A decode waits for the GIL after every tensor call; 5 ms a time would let a batch freeze it.
    sys.setswitchinterval(0.0002)
    # Threads meet after every tensor call, so one that loses its core stalls the whole decode.
    if "OMP_NUM_THREADS" not in os.environ:
        torch.set_num_threads(1)
    gc.freeze()  # A full collection would walk all of torch and gradio in mid-keystroke.


def serve(
    folder: Path | None = None,
    device: str = "auto",
    host: str | None = None,
    port: int | None = None,
    open_browser: bool = False,
    zero_gpu: bool = False,
) -> None:
    if port is not None and not 0 < port < 65536:
        raise ValueError(f"The port must be from 1 to 65535, not {port}.")
    tune_process()
    if zero_gpu:
        site = Site(Summarizer.load(folder, "cpu"), load_on_zero_gpu(folder))
    else:
        site = Site(Summarizer.load(folder, device))
    launch(build_page(site), server_name=host, server_port=port, inbrowser=open_browser)
