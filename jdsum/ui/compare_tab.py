"""The first screen: a posting, its headline five ways, and its card.

It is one HTML component, which compare.js runs. Gradio's own events cannot tell a script that a
call failed, and they reload the page after a cut in the network.
"""

import json
from typing import Any

import gradio as gr

from jdsum.ui.cells import refusal
from jdsum.ui.examples import EXAMPLES, OPENING
from jdsum.ui.inspector import Inspector
from jdsum.ui.render.form import form_html
from jdsum.ui.render.html import join, tag
from jdsum.ui.review import LIMITS
from jdsum.ui.site import QUIET, Site, scripted
from jdsum.ui.strings import Say
from jdsum.ui.view import DEFAULTS, View
from jdsum.wording import LANGUAGES


class CompareTab:
    """Another tab opens a posting here by writing it to `text` and then running `refresh`."""

    def __init__(self, site: Site) -> None:
        setup = {"examples": EXAMPLES, "opening": OPENING, "defaults": DEFAULTS, "review": LIMITS}
        forms = (
            tag("template", form_html(site.summarizer.models, Say(code)), lang=code)
            for code in LANGUAGES
        )
        root = tag("div.compare", data_setup=json.dumps(setup, ensure_ascii=False))
        screen = scripted(join(root, forms), "jdsum.mountCompare(element, trigger)", "compare")
        self.inspector = Inspector(site)
        screen.click(self.open_cell, site.language, self.inspector.dialog, **QUIET)
        self.text = gr.Textbox(visible=False)
        opening = {"fn": None, "inputs": self.text, "js": "(text) => jdsum.open(text)"}
        self.refresh: dict[str, Any] = opening | QUIET

    def open_cell(self, language: str, event: gr.EventData) -> str:
        say = Say(language)
        try:
            return self.inspector.opened(event.text, event.row, View.of(event.view), say)
        except ValueError as error:
            raise refusal(error, say) from None
