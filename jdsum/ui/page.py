"""The tabs put together, with the language switch."""

import json

import gradio as gr

from jdsum.ui.about_tab import about_html
from jdsum.ui.api import add_endpoints
from jdsum.ui.batch_tab import BatchTab
from jdsum.ui.blocks import PageBlocks
from jdsum.ui.calls import add_calls
from jdsum.ui.compare_tab import CompareTab
from jdsum.ui.findings_tab import add_findings
from jdsum.ui.lab_tab import LabTab
from jdsum.ui.market_tab import MarketTab
from jdsum.ui.render.html import page_text, tag
from jdsum.ui.site import QUIET, Site, panel, scripted
from jdsum.ui.strings import Say
from jdsum.wording import LANGUAGES

_SWEEP_FILES = (600, 6600)  # seconds: how often, and from what age
_WAITING = 256  # On ZeroGPU the queue would hold a single request unless told otherwise.


def _frame(site: Site, say: Say) -> list[str]:
    """What stands above the tabs, and below."""
    device = say("device_zero_gpu" if site.zero_gpu else "device", device=site.summarizer.device)
    masthead = tag("div.masthead", tag("h1", "jdsum"), tag("span.muted", say("tagline")))
    return [page_text(masthead), page_text(tag("p.muted", device))]


def _speak(site: Site, page: gr.Blocks, frame: list[gr.HTML]) -> None:
    """The browser has the labels in both languages, so its first paint is in the right one."""
    texts = {code: [*_frame(site, Say(code)), *site.labels.translated(code)] for code in LANGUAGES}
    script = f"(code) => (jdsum.speak(code), {json.dumps(texts, ensure_ascii=False)}[code])"
    arrived = page.load(None, None, site.language, js="() => jdsum.language()", **QUIET)
    labelled = [*frame, *site.labels.keys]
    site.language.change(None, site.language, labelled, js=script, **QUIET)
    spoken = arrived.then(None, site.language, labelled, js=script, **QUIET)
    spoken.then(None, js="() => jdsum.ready('labels')", **QUIET)


def build_page(site: Site) -> gr.Blocks:
    def tab(name: str) -> gr.Tab:
        return site.labels.make(gr.Tab, {"label": f"tab_{name}"}, id=name)

    page = PageBlocks(
        title="jdsum", fill_width=True, analytics_enabled=False, delete_cache=_SWEEP_FILES
    )
    with page:
        with gr.Row(elem_id="top"):
            masthead = panel()
            site.language = language = site.labels.make(
                gr.Radio, {"label": "language"}, choices=[("中文", "zh"), ("English", "en")],
                value="zh", container=False, scale=0, min_width=0, elem_id="language",
            )  # fmt: skip
        with gr.Tabs() as tabs:
            with tab("compare"):
                compare = CompareTab(site)
            with tab("review"):
                scripted(tag("div.listing"), "jdsum.mountReview(element)", "review")
            with tab("batch") as batch:
                batch_tab = BatchTab(site, batch, tabs, compare)
            with tab("market") as market:
                MarketTab(site, market, tabs, batch_tab)
            with tab("lab") as lab:
                lab_tab = LabTab(site, lab)
            with tab("findings") as findings:
                add_findings(site, findings, tabs, lab_tab)
            with tab("about") as about:
                gr.on(
                    [about.select, language.change],
                    lambda language: page_text(about_html(site, Say(language))),
                    language, panel(elem_id="about"), **QUIET,
                )  # fmt: skip
        _speak(site, page, [masthead, panel(elem_id="device")])
        add_calls(site)
        add_endpoints(site)
    page.queue(max_size=_WAITING, default_concurrency_limit=4)
    return page
