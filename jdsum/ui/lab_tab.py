"""Any two configurations side by side, set by hand, by a story or by a finding."""

from functools import partial
from typing import Any

import gradio as gr

from jdsum.lab import Record, answer, text_of
from jdsum.pipeline import Result
from jdsum.ui.cells import describe, refusal
from jdsum.ui.controls import Controls
from jdsum.ui.inspector import Inspector
from jdsum.ui.render.html import Child, join, message, page_text, tag
from jdsum.ui.render.sides import SIDES, head_html, outcome_html, sides_html
from jdsum.ui.site import LIVE, QUIET, Site, Values, panel
from jdsum.ui.stories import SAMPLE_LINES, STORIES, telling_lines
from jdsum.ui.strings import Say
from jdsum.ui.view import View, expert_settings


def _views_of(finding: Record) -> list[View]:
    return [View.of(arm["view"]) for arm in finding["arms"]]


def _alike(views: list[View], others: list[View]) -> bool:
    """Whether they differ at most in their seeds."""
    one, other = ([view.values() | {"seed": 0} for view in pair] for pair in (views, others))
    return one == other


class LabTab:
    def __init__(self, site: Site, tab: gr.Tab) -> None:
        self.site, labels, models = site, site.labels, site.summarizer.models
        self.stories = {n: s for n, s in STORIES.items() if s.failure["model"] in models}
        self.findings = {
            finding["name"]: finding
            for finding in site.findings.get("findings", ())
            if all(arm.get("view", {}).get("model") in models for arm in finding["arms"])
        }
        with gr.Row(elem_id="lab-stories"):
            buttons = {name: labels.button(f"story_{name}") for name in self.stories}
        # A scene brings its own example, which runs only while the visitor's box is empty.
        opening = next(iter(STORIES))
        self.scene = gr.Textbox(opening, visible="hidden")
        self.example = gr.Textbox(STORIES[opening].text, visible="hidden")
        self.result = panel(elem_id="lab-result")
        keys = {"label": "lab_text", "placeholder": "lab_text_hint"}
        self.text = labels.make(gr.Textbox, keys, lines=2, max_lines=6, elem_id="lab-text")
        self.sides = [Controls(site, f"lab-{side}") for side in SIDES]
        with gr.Row():
            for side, controls in zip(SIDES, self.sides, strict=True):
                with gr.Column():
                    panel(tag("h3", side))
                    with gr.Row():
                        controls.add(["model", "strategy", "prior"], explained=False)
                    with labels.make(gr.Accordion, {"label": "expert"}, open=False):
                        controls.add(expert_settings())
        for part, value in self.tell(opening).items() if opening in self.stories else ():
            part.value = value
        self.inspector = Inspector(site)
        self.staged = [self.scene, self.example, *(p for c in self.sides for p in c.components)]
        inputs: set[Any] = {self.text, site.language, *self.staged}
        self.refresh: dict[str, Any] = {
            "fn": self.update,
            "inputs": inputs,
            "outputs": self.result,
            **LIVE,
        }
        changes = [tab.select, *(part.change for part in inputs)]
        gr.on(changes, trigger_mode="always_last", **self.refresh)
        for name, button in buttons.items():
            button.click(partial(self.tell, name), None, self.staged, **QUIET).then(**self.refresh)
        self.result.click(self.open_cell, inputs, self.inspector.dialog, **QUIET)

    def _staging(self, scene: str, example: str, views: list[View]) -> Values:
        values: Values = {self.scene: scene, self.example: example}
        for controls, view in zip(self.sides, views, strict=True):
            values |= controls.showing(view)
        return values

    def tell(self, name: str) -> Values:
        return self._staging(name, STORIES[name].text, STORIES[name].views)

    def show_finding(self, name: str) -> Values:
        finding = self.findings[name]
        views = _views_of(finding)
        worse, better = (r.items for r in self._results(SAMPLE_LINES, views))
        if finding["results"][0]["difference"][0] < 0:
            worse, better = better, worse
        lines = telling_lines(worse, better, finding["measure"])
        return self._staging(name, "\n".join(lines), views)

    def _text(self, values: Values) -> str:
        return str(values[self.text] if (values[self.text] or "").strip() else values[self.example])

    def _results(self, text: str, views: list[View]) -> list[Result]:
        return [self.site.compare(text, v, [v.strategy])[v.strategy] for v in views]

    def _caption(self, values: Values, views: list[View], results: list[Result], say: Say) -> Child:
        """A scene's caption stands for any text, while the controls still show that scene."""
        scene, own = values[self.scene], self._text(values) != values[self.example]
        whose = tag("p.muted", say("lab_own_text")) if own else None
        if (story := self.stories.get(scene)) and _alike(story.views, views):
            told = tag("p.told", tag("b", say(f"story_{scene}")), " · ", say(f"told_{scene}"))
            return told, outcome_html(story.fault, results, say), whose
        if (finding := self.findings.get(scene)) and _alike(_views_of(finding), views):
            question = tag("b", text_of(finding["question"], say.language))
            told = tag("p.told", question, " ", answer(finding, say.language))
            return told, whose or tag("p.muted", say("lab_picked"))
        return tag("p.told", say("lab_intro"))

    def update(self, values: Values) -> str:
        say = self.site.say(values)
        try:
            views = [side.read(values) for side in self.sides]
            results = self._results(self._text(values), views)
        except ValueError as error:
            return message(say("problem", cause=error))
        heads = [
            head_html(
                side, describe(self.site, view, say), result, self.site.facts(view).last_step, say
            )
            for side, view, result in zip(SIDES, views, results, strict=True)
        ]
        caption = self._caption(values, views, results, say)
        return page_text(join(caption, sides_html(heads, results, say)))

    def open_cell(self, values: Values, event: gr.EventData) -> str:
        say = self.site.say(values)
        try:
            view = self.sides[SIDES.index(event.side)].read(values)
            return self.inspector.opened(self._text(values), event.row, view, say, event.side)
        except ValueError as error:
            raise refusal(error, say) from None
