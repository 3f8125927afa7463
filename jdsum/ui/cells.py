"""Naming a cell's configuration, and refusing a click."""

from html import escape

import gradio as gr

from jdsum.decoding import settings_of
from jdsum.ui.render.html import page_text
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
    changed = [
        say(name) + ("" if value is True else f" {value}")
        for name, value in view.changes().items()
        if name in settings_of([view.strategy])
    ]
    return " · ".join(parts + [say("twinless")] * (not facts.has_twin) + changed)
