"""Start the server, the same way from app.py and from `jdsum serve`."""

import gc
import os
import secrets
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated, Any

import gradio as gr
import torch
from fastapi import FastAPI, Form
from fastapi.security import OAuth2PasswordRequestForm

from jdsum import Summarizer
from jdsum.files.sizes import MAX_FILE_BYTES
from jdsum.ui.head import head_html
from jdsum.ui.page import build_page
from jdsum.ui.site import Site
from jdsum.ui.zero_gpu import load_on_zero_gpu

PASSWORD_VARIABLE = "JDSUM_PASSWORD"
_FONTS = [
    "Segoe UI",
    "PingFang SC",
    "Microsoft YaHei",
    "Noto Sans CJK SC",
    "system-ui",
    "sans-serif",
]
_COLOURS = {  # those of results.css
    "body_background_fill": "#f6f7fb",
    "body_background_fill_dark": "#0c101b",
    "block_background_fill_dark": "#151a28",
    "color_accent": "#4f46e5",
    "button_primary_background_fill": "#4f46e5",
}
_REMEMBERED_VISITORS = 200


@asynccontextmanager
async def _waive_user_name(app: FastAPI) -> AsyncIterator[None]:
    """Gradio's login route refuses a blank user name before it looks at the password."""

    def password_alone(password: Annotated[str, Form()] = "") -> OAuth2PasswordRequestForm:
        return OAuth2PasswordRequestForm(username="visitor", password=password)

    app.dependency_overrides[OAuth2PasswordRequestForm] = password_alone
    yield


def _guard() -> dict[str, Any]:
    password = os.environ.get(PASSWORD_VARIABLE, "")

    def admits(_name: str, given: str) -> bool:
        return secrets.compare_digest(given.encode(), password.encode())

    hint = (
        "只需输入密码，用户名可以留空。 Only the password is needed; the user name can stay empty."
    )
    login = {"auth": admits, "auth_message": hint, "app_kwargs": {"lifespan": _waive_user_name}}
    return login if password else {}


def launch(page: gr.Blocks, **options: Any) -> None:
    theme = gr.themes.Default(
        primary_hue="indigo", neutral_hue="slate", font=_FONTS, font_mono=["ui-monospace", "monospace"],
        text_size=gr.themes.sizes.text_lg, radius_size=gr.themes.sizes.radius_lg,
    ).set(**_COLOURS)  # fmt: skip
    page.launch(
        theme=theme,
        head=head_html(),
        footer_links=["api"],
        max_file_size=MAX_FILE_BYTES,
        run_history=False,  # It would keep every text sent, where the page's Clear cannot reach.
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
    gc.set_threshold(20_000)  # A request makes thousands of small records, and hardly a cycle.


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
