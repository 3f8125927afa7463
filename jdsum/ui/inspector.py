"""Opening a cell, from the Compare tab or the Lab."""

from html import escape

import gradio as gr

from jdsum.inspection import inspect
from jdsum.summarizer import cut_posting
from jdsum.ui.render.html import page_text
from jdsum.ui.render.inspector import inspector_html
from jdsum.ui.site import Site
from jdsum.ui.strings import Say
from jdsum.ui.view import View


def refusal(cause: object, say: Say) -> gr.Error:
    """A toast, which would render any tags in the cause."""
    return gr.Error(escape(page_text(say("problem", cause=cause))), print_exception=False)


def describe(site: Site, view: View, say: Say) -> str:
    family = site.summarizer.family
    prior = family.get(view.model, view.prior).config.prior
    parts = [
        say(f"strategy_{view.strategy}"),
        say.named("model", view.model),
        say("with_prior" if prior else "without_prior"),
    ]
    return " · ".join(parts + [say("twinless")] * (not family.has_twin(view.model)))


def opened_cell(site: Site, text: str, row: str, view: View, say: Say) -> str:
    items = cut_posting(text)[int(row) :]
    if not items:  # The text changed under the click.
        return ""
    model = site.summarizer.family.get(view.model, view.prior)
    inspection = site.in_turn(inspect, model, items[0], view.strategy, view.settings)
    return page_text(inspector_html(inspection, items[0].text, describe(site, view, say), say))
