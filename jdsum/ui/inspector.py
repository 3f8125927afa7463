"""The dialog that opens up one output, and forces a word in it. Any tab can have one."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import gradio as gr

from jdsum.lab import inspect
from jdsum.ui.cells import describe, refusal
from jdsum.ui.render.dialog import inspector_html
from jdsum.ui.render.html import page_text
from jdsum.ui.site import QUIET, Site
from jdsum.ui.strings import ASSETS, Say
from jdsum.ui.view import View


class Inspector:
    """Make one inside a tab, and send what `opened` gives to `dialog`."""

    def __init__(self, site: Site) -> None:
        self.site = site
        script = (ASSETS / "inspector.js").read_text(encoding="utf-8")
        self.dialog = gr.HTML("", apply_default_css=False, elem_classes="jd", js_on_load=script)
        self.dialog.click(self._force, site.language, self.dialog, **QUIET)

    def opened(
        self,
        text: str,
        row: str,
        view: View,
        say: Say,
        side: str = "",
        prefixes: Sequence[Sequence[str]] = (),
    ) -> str:
        """`row` is an item's number. Of the `prefixes` that were forced in turn, the last holds."""
        request = replace(view.request([view.strategy]), prefix=prefixes[-1] if prefixes else ())
        with self.site.room.turn():
            piece = self.site.summarizer.piece(text, None if row == "headline" else int(row))
            if not piece:  # The text changed under the click.
                return ""
            inspection = inspect(self.site.summarizer, piece, request)
        subject = {
            "text": text,
            "row": row,
            "view": view.changes(),
            "side": side,
            "prefixes": prefixes,
            "written": [step.taken.word for step in inspection.steps],
        }
        title = f"{side} · " * bool(side) + describe(self.site, view, say)
        return page_text(
            inspector_html(inspection, piece.source.text, title, json.dumps(subject), say)
        )

    def _force(self, language: str, event: gr.EventData) -> str:
        say = Say(language)
        try:
            asked: dict[str, Any] = event.subject
            view = View.of(asked["view"])
            return self.opened(
                asked["text"], asked["row"], view, say, asked["side"], asked["prefixes"]
            )
        except ValueError as error:
            raise refusal(error, say) from None
