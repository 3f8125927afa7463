"""The study's results, each with a way into the Lab."""

import gradio as gr

from jdsum.ui.lab_tab import LabTab
from jdsum.ui.render.html import page_text
from jdsum.ui.render.questions import findings_html
from jdsum.ui.site import QUIET, Site, Values, panel
from jdsum.ui.strings import Say


def add_findings(site: Site, tab: gr.Tab, tabs: gr.Tabs, lab: LabTab) -> None:
    def draw(language: str) -> str:
        return page_text(findings_html(site.findings, lab.findings.keys(), Say(language)))

    def try_out(event: gr.EventData) -> Values:
        return lab.show_finding(event.finding) | {tabs: gr.Tabs(selected="lab")}

    drawn = panel(elem_id="findings")
    gr.on([tab.select, site.language.change], draw, site.language, drawn, **QUIET)
    staged = drawn.click(try_out, None, [tabs, *lab.staged], **QUIET)
    staged.then(**lab.refresh).then(None, js="() => window.scrollTo(0, 0)", **QUIET)
