"""The first screen: a JD, its summary, and five strategies side by side."""

import json
from dataclasses import replace
from typing import Any

import gradio as gr

from jdsum.decoding import DEFAULT_STRATEGIES
from jdsum.ui.cells import refusal
from jdsum.ui.controls import Controls, expert_settings
from jdsum.ui.examples import EXAMPLES, OPENING
from jdsum.ui.inspector import Inspector
from jdsum.ui.render.grid import grid_html
from jdsum.ui.render.html import message, page_text, tag
from jdsum.ui.render.summary import summary_html
from jdsum.ui.site import LIVE, QUIET, Site, Values, panel
from jdsum.ui.strings import Say
from jdsum.ui.view import View, link_query

STAGES = ("trained", "early")


class CompareTab:
    def __init__(self, site: Site) -> None:
        self.site, self.controls = site, Controls(site, "compare")
        make = site.labels.make
        summary, grid = self._render(EXAMPLES[OPENING], View(), Say("zh"))
        with gr.Row(elem_id="compare"):
            with gr.Column(scale=0, min_width=310, elem_id="inputs"):
                self.example = make(
                    gr.Dropdown, {"label": "example", "choices": ("example", [*EXAMPLES, "own"])},
                    value=OPENING, filterable=False, container=False, elem_id="example",
                )  # fmt: skip
                self.text = make(
                    gr.Textbox, {"label": "jd", "placeholder": "jd_hint"},
                    value=EXAMPLES[OPENING], lines=17, max_lines=17, autoscroll=False, elem_id="jd",
                )  # fmt: skip
                self.pin_panel = make(gr.Accordion, {"label": "pin_panel"}, open=False)
                with make(gr.Accordion, {"label": "expert"}, open=False):
                    self.controls.add([*expert_settings(DEFAULT_STRATEGIES), "model"])
                    link = site.labels.button("copy_link")
            with gr.Column(min_width=320, elem_id="results"):
                self.summary = panel(summary, elem_id="summary")
                with gr.Row(elem_id="switches"):
                    bare: dict[str, Any] = {"container": False, "scale": 0, "min_width": 0}
                    self.controls.add(["prior"], explained=False, **bare)
                    stages = [name for name in STAGES if name in site.summarizer.models]
                    self.stage = make(
                        gr.Radio, {"label": "model", "choices": ("stage", stages)},
                        value=STAGES[0], elem_id="stage", **bare,
                    )  # fmt: skip
                    resample = site.labels.button("resample", scale=0, min_width=0)
                    self.show_grid = make(
                        gr.Checkbox, {"label": "show_grid"}, value=True, elem_id="show-grid", **bare
                    )
                self.grid = panel(grid, elem_id="grid")
        self.inspector = Inspector(site)
        self.inputs: set[Any] = {
            self.text,
            site.language,
            self.show_grid,
            *self.controls.components,
        }
        self._wire(resample, link)

    def _wire(self, resample: gr.Button, link: gr.Button) -> None:
        model, seed = self.controls.parts["model"], self.controls.parts["seed"]
        # `change`, not `input`, which misses pasting, Backspace and IME commits. One event serves
        # every control, so that a slow answer cannot overwrite a newer one.
        self.refresh: dict[str, Any] = {
            "fn": self.update,
            "inputs": self.inputs,
            "outputs": [self.summary, self.grid],
            **LIVE,
        }
        gr.on([part.change for part in self.inputs], trigger_mode="always_last", **self.refresh)
        self.example.input(
            lambda name: EXAMPLES.get(name, gr.skip()), self.example, self.text, **QUIET
        )
        own_name = f"(text, name) => ({json.dumps(EXAMPLES)})[name] === text ? name : 'own'"
        self.text.change(None, [self.text, self.example], self.example, js=own_name, **QUIET)
        # A control in a folded panel sends no `change`, so what sets one refreshes by itself.
        self.stage.input(lambda stage: stage, self.stage, model, **QUIET).then(**self.refresh)
        model.input(self.stage_of, model, self.stage, **QUIET)
        resample.click(lambda seed: (seed or 0) + 1, seed, seed, **QUIET).then(**self.refresh)
        self.grid.click(self.open_cell, self.inputs, self.inspector.dialog, **QUIET)
        link.click(None, js="() => jdsum.copyLink()", **QUIET)

    @staticmethod
    def stage_of(model: str) -> str | None:
        return model if model in STAGES else None

    def _render(
        self, text: str, view: View, say: Say, grid: bool = True, flipped: bool = False
    ) -> tuple[str, str]:
        site = self.site
        results = site.compare(text, view, say)
        has_twin = site.facts(view).has_twin
        before = (
            site.compare(text, replace(view, prior=not view.prior), say)
            if flipped and has_twin
            else None
        )
        summary = summary_html(results[view.strategy], say, unfolded=not grid)
        return (
            page_text(
                tag("div", summary, data_link=link_query(view, text), data_done=say("link_copied"))
            ),
            page_text(grid_html(results, has_twin, site.typical_repetition, say, before))
            if grid
            else "",
        )

    def update(self, values: Values, event: gr.EventData) -> tuple[str, str]:
        say = self.site.say(values)
        flipped = getattr(event.target, "elem_id", None) == self.controls.parts["prior"].elem_id
        try:
            return self._render(
                values[self.text], self.controls.read(values), say, values[self.show_grid], flipped
            )
        except ValueError as error:
            return message(say("problem", cause=error)), ""

    def open_cell(self, values: Values, event: gr.EventData) -> str:
        say = self.site.say(values)
        try:
            view = View.of(self.controls.read(values).values() | {"strategy": event.strategy})
            return self.inspector.opened(values[self.text], event.row, view, say)
        except ValueError as error:
            raise refusal(error, say) from None
