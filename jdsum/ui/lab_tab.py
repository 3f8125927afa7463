"""Any two configurations side by side, and the stories that set them up."""

from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean
from typing import Any

import gradio as gr

from jdsum.pipeline import Result
from jdsum.repetition import rep_n, rep_r
from jdsum.ui.controls import Controls, expert_settings
from jdsum.ui.examples import STORIES, Story
from jdsum.ui.opening import describe, opened_cell, refusal
from jdsum.ui.render.faults import legend, opener, output_html, source_html
from jdsum.ui.render.html import Markup, join, message, page_text, tag
from jdsum.ui.site import LIVE, QUIET, Site, Values, panel
from jdsum.ui.strings import Say
from jdsum.ui.view import DEFAULTS, View

SIDES = ("A", "B")


def views_of(story: Story) -> list[View]:
    return [View.of(story.failure), View.of(story.failure | story.cure)]


def _scores(result: Result, say: Say) -> str:
    outputs = [item.output for item in result.items if item.kind != "other"]

    def mean(score: Callable[[Sequence[str]], float]) -> float:
        return fmean([score(output.words) for output in outputs if output.words] or [0])

    return say(
        "lab_scores",
        w=result.repetition,
        n=mean(rep_n),
        r=mean(rep_r),
        invented=sum(output.invented for output in outputs),
        cap=result.settings.max_length,
        stuck=fmean([not output.terminated for output in outputs] or [0]),
    )


class LabTab:
    def __init__(self, site: Site, tab: gr.Tab) -> None:
        self.site, labels = site, site.labels
        self.stories = {
            name: story
            for name, story in STORIES.items()
            if story.failure["model"] in site.summarizer.models
        }
        with gr.Row():
            buttons = {
                name: labels.button(f"story_{name}", variant="primary") for name in self.stories
            }
        self.text = labels.make(
            gr.Textbox,
            {"label": "jd"},
            value=STORIES["loops"].text,
            max_lines=6,
            elem_id="lab-text",
        )
        self.result = panel(elem_id="lab-result")
        self.sides = [Controls(site, f"lab-{side}") for side in SIDES]
        with gr.Row():
            for side, controls in zip(SIDES, self.sides, strict=True):
                with gr.Column():
                    panel(tag("h3", side))
                    with gr.Row():
                        controls.add(["model", "strategy", "prior"], explained=False)
                    with labels.make(gr.Accordion, {"label": "expert"}, open=False):
                        controls.add(expert_settings())
        self.sides[0].parts["strategy"].value = "greedy"
        dialog = panel()
        parts = [part for controls in self.sides for part in controls.components]
        inputs: set[Any] = {self.text, site.language, *parts}
        refresh: dict[str, Any] = {
            "fn": self.update,
            "inputs": inputs,
            "outputs": self.result,
            **LIVE,
        }
        gr.on(
            [tab.select, *(part.change for part in inputs)], trigger_mode="always_last", **refresh
        )
        for name, button in buttons.items():
            button.click(partial(self.tell, name), None, [self.text, *parts], **QUIET).then(
                **refresh
            )
        self.result.click(self.open_cell, inputs, dialog, **QUIET)

    def tell(self, name: str) -> Values:
        values: Values = {self.text: STORIES[name].text}
        for controls, view in zip(self.sides, views_of(STORIES[name]), strict=True):
            values |= controls.showing(view)
        return values

    def _head(self, side: str, view: View, result: Result, say: Say) -> Markup:
        last_step = self.site.facts(view).last_step
        changed = [
            say(name) + ("" if value is True else f" {value}")
            for name in expert_settings()
            if (value := view.values()[name]) != DEFAULTS[name]
        ]
        return tag(
            "div.head",
            tag("strong", f"{side} · ", " · ".join([describe(self.site, view, say), *changed])),
            tag("span", _scores(result, say)),
            tag("span.muted", say("last_step", step=last_step)) if last_step else None,
        )

    def _render(self, text: str, views: list[View], say: Say) -> Markup:
        results = [
            self.site.compare(text, view, say, [view.strategy])[view.strategy] for view in views
        ]
        rows = []
        for row, items in enumerate(zip(*(result.items for result in results), strict=True)):
            common = set.intersection(*(set(item.phrases) for item in items))
            cells = (
                tag(
                    "div.cell",
                    opener(say, row=row, side=side),
                    output_html(item.output, item.text, say, common),
                    data_name=side,
                )
                for side, item in zip(SIDES, items, strict=True)
            )
            skipped = items[0].kind == "other"
            rows.append(
                tag(
                    "div.row" + ".skipped" * skipped,
                    source_html(items[0], say),
                    None if skipped else tag("div.cells", cells),
                )
            )
        # A story's caption stands only while the controls still show that story.
        told = (
            f"told_{name}"
            for name, story in self.stories.items()
            if (story.text, views_of(story)) == (text, views)
        )
        heads = map(partial(self._head, say=say), SIDES, views, results)
        return join(
            tag("p.told", say(next(told, "lab_intro"))),
            tag("div.grid.two", tag("div.heads", heads), rows),
            legend(say),
        )

    def update(self, values: Values) -> str:
        say = self.site.say(values)
        try:
            return page_text(
                self._render(values[self.text], [side.read(values) for side in self.sides], say)
            )
        except ValueError as error:
            return message(say("problem", cause=error))

    def open_cell(self, values: Values, event: gr.EventData) -> str:
        say = self.site.say(values)
        try:
            view = self.sides[SIDES.index(event.side)].read(values)
            return opened_cell(self.site, values[self.text], event.row, view, say)
        except ValueError as error:
            raise refusal(error, say) from None
