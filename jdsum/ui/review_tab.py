"""Pinning comparisons, and the tab that lists them."""

from typing import Any

import gradio as gr

from jdsum.ui import review
from jdsum.ui.cells import refusal
from jdsum.ui.compare_tab import CompareTab
from jdsum.ui.render.html import page_text
from jdsum.ui.site import QUIET, Site, Values, panel


class ReviewTab:
    def __init__(self, site: Site, tab: gr.Tab, compare: CompareTab) -> None:
        self.site, self.compare, labels = site, compare, site.labels
        # A hidden text box, not gr.State, which would keep the JDs in the server's memory.
        self.stored = gr.Textbox(visible=False)
        finished = gr.Textbox(visible=False)
        download = labels.button("download_report", variant="primary", elem_id="download-report")
        listing = panel(elem_id="review")
        with compare.pin_panel:
            choices = "strategy", review.VOTES
            self.best = labels.make(
                gr.Radio, {"label": "best", "choices": choices}, value="none", elem_id="best"
            )
            self.note = labels.make(gr.Textbox, {"label": "note"}, elem_id="note")
            pin = labels.button("pin", variant="primary")
            tally = panel(elem_id="tally")
        own: set[Any] = {self.stored, site.language}
        pin.click(
            self.pin,
            compare.inputs | own | {self.best, self.note},
            [self.stored, tally, self.note],
            **QUIET,
        )
        gr.on([tab.select, site.language.change], self.show, own, [listing, tally], **QUIET)
        listing.click(self.remove, own, self.stored, **QUIET).then(
            self.show, own, [listing, tally], **QUIET
        )
        download.click(self.report, own, finished, **QUIET).success(
            None, finished, js="(html) => jdsum.download(html)", **QUIET
        )

    def _entries(self, values: Values) -> list[review.Entry]:
        return review.loads(values[self.stored], self.site.say(values))

    def pin(self, values: Values) -> tuple[str, str, str]:
        say, text = self.site.say(values), values[self.compare.text]
        try:
            view = self.compare.controls.read(values)
            if not self.site.compare(text, view, say)[view.strategy].items:
                raise ValueError(say("pin_empty"))
            entry = review.Entry(text, view.values(), values[self.best], values[self.note] or "")
            entries = review.checked([*self._entries(values), entry], say)
        except ValueError as error:
            raise refusal(error, say) from None
        return review.dumps(entries), page_text(review.tally_html(entries, say)), ""

    def show(self, values: Values) -> tuple[str, str]:
        say, entries = self.site.say(values), self._entries(values)
        tally = review.tally_html(entries, say) if entries else ""
        return page_text(review.review_html(self.site, entries, say)), page_text(tally)

    def remove(self, values: Values, event: gr.EventData) -> str:
        return review.dumps(
            [e for at, e in enumerate(self._entries(values)) if at != int(event.entry)]
        )

    def report(self, values: Values) -> str:
        say, entries = self.site.say(values), self._entries(values)
        if not entries:
            raise refusal(say("review_empty"), say)
        return page_text(review.report(self.site, entries, say))
