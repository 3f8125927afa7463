"""Opening a cell, from the Compare tab or the Lab."""

from html import escape

import gradio as gr

from jdsum.lab import inspect
from jdsum.pipeline import split_posting
from jdsum.ui.render.html import page_text
from jdsum.ui.render.inspector import inspector_html
from jdsum.ui.site import Site
from jdsum.ui.strings import Say
from jdsum.ui.view import View


def refusal(cause: object, say: Say) -> gr.Error:
    """A toast, which would render any tags in the cause."""
    return gr.Error(escape(page_text(say("problem", cause=cause))), print_exception=False)


def describe(site: Site, view: View, say: Say) -> str:
    facts = site.facts(view)
    parts = [
        say(f"strategy_{view.strategy}"),
        say.named("model", view.model),
        say("with_prior" if facts.prior else "without_prior"),
    ]
    return " · ".join(parts + [say("twinless")] * (not facts.has_twin))


def opened_cell(site: Site, text: str, row: str, view: View, say: Say) -> str:
    items = split_posting(text).items[int(row) :]
    if not items or not items[0].pieces:  # The text changed under the click.
        return ""
    inspection = site.in_turn(inspect, site.summarizer, items[0], view.request([view.strategy]))
    return page_text(
        inspector_html(inspection, items[0].source.text, describe(site, view, say), say)
    )
