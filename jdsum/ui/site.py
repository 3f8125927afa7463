"""What the tabs share: the models, the turn-taking for them, and the language."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import gradio as gr

from jdsum import ModelFacts, Summarizer
from jdsum.decoding import DEFAULT_STRATEGIES
from jdsum.lab import read_findings
from jdsum.pipeline import Result
from jdsum.ui.render.html import page_text
from jdsum.ui.room import Room
from jdsum.ui.strings import Labels, Say
from jdsum.ui.view import View
from jdsum.wording import UserError

Values = dict[Any, Any]  # what Gradio hands to a handler whose inputs are a set

# For every event of the page itself: no overlay while it runs, and no entry in the API's docs.
QUIET: dict[str, Any] = {"show_progress": "hidden", "api_visibility": "private"}
# For events that follow typing. The queue would add a second round trip, and jdsum checks the
# values itself, with clearer messages.
LIVE = QUIET | {"queue": False, "preprocess": False, "postprocess": False}


class Site:
    language: gr.Radio

    def __init__(self, summarizer: Summarizer, zero_gpu: Summarizer | None = None) -> None:
        """`zero_gpu` is the copy of the models that batches use on a ZeroGPU Space."""
        self.summarizer, self.zero_gpu = summarizer, zero_gpu
        self.labels = Labels()
        self.findings = read_findings(stored) if (stored := summarizer.measured("findings")) else {}
        self.room = Room(summarizer)

    def say(self, values: Values) -> Say:
        return Say(values[self.language])

    def facts(self, view: View) -> ModelFacts:
        if view.model not in self.summarizer.models:
            raise UserError("no_such_model", name=view.model[:40])
        return self.summarizer.describe(view.model, view.prior)

    def compare(
        self,
        text: str | None,
        view: View,
        strategies: Sequence[str] = DEFAULT_STRATEGIES,
        items: bool = True,
    ) -> dict[str, Result]:
        return self.room.run(text or "", replace(view.request(strategies), items=items))


def scripted(value: str, script: str, name: str) -> gr.HTML:
    """HTML that Gradio draws once, and that a script of ours looks after from then on."""
    return gr.HTML(
        page_text(value),
        js_on_load=script,
        apply_default_css=False,
        elem_classes="jd",
        elem_id=name,
    )


def panel(value: str = "", **options: Any) -> gr.HTML:
    """HTML in which an element with `data-send` reports its click, with its data attributes."""
    return gr.HTML(
        value,
        apply_default_css=False,
        elem_classes="jd",
        js_on_load="""element.addEventListener('click', (event) => {
            const sender = event.target.closest('[data-send]');
            if (sender) trigger('click', {...sender.dataset});
        });""",
        **options,
    )
