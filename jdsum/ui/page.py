"""The tabs put together, with the language switch and the link that opened the page."""

from html import escape
from typing import Any

import gradio as gr

from jdsum.ui.about_tab import about_html
from jdsum.ui.api import add_endpoints
from jdsum.ui.batch_tab import BatchTab
from jdsum.ui.blocks import PageBlocks
from jdsum.ui.compare_tab import CompareTab
from jdsum.ui.controls import check_reachable
from jdsum.ui.examples import EXAMPLES, OPENING
from jdsum.ui.findings_tab import add_findings
from jdsum.ui.lab_tab import LabTab
from jdsum.ui.market_tab import MarketTab
from jdsum.ui.render.html import page_text, tag
from jdsum.ui.review_tab import ReviewTab
from jdsum.ui.site import QUIET, Site, Values, panel
from jdsum.ui.strings import Say
from jdsum.ui.view import View, read_link

_SWEEP_FILES = (600, 6600)  # seconds: how often, and from what age
_WAITING = 256  # On ZeroGPU the queue would hold a single request unless told otherwise.


def _masthead(site: Site, say: Say) -> str:
    device = (
        say("device_zero_gpu") if site.zero_gpu else say("device", device=site.summarizer.device)
    )
    return page_text(
        tag(
            "div.masthead",
            tag("h1", "jdsum"),
            tag("span.tagline", say("tagline")),
            tag("span.muted", device),
        )
    )


def _follow_link(site: Site, compare: CompareTab, request: gr.Request) -> Values:
    english = not request.headers.get("accept-language", "zh").lower().startswith("zh")
    say = Say(request.query_params.get("lang", "en" if english else "zh"))
    values: Values = {site.language: say.language}
    try:
        example, view = read_link(dict(request.query_params))
        check_reachable(view, site)
    except ValueError as error:
        gr.Warning(escape(page_text(say("bad_link", cause=error))))
        return values
    # The defaults are on the page already, and the visitor may have begun to type.
    if example != OPENING:
        values |= {compare.example: example, compare.text: EXAMPLES[example]}
    if view != View():
        values |= compare.controls.showing(view) | {compare.stage: compare.stage_of(view.model)}
    return values


def build_page(site: Site) -> gr.Blocks:
    def tab(name: str) -> gr.Tab:
        return site.labels.make(gr.Tab, {"label": f"tab_{name}"}, id=name)

    page = PageBlocks(
        title="jdsum", fill_width=True, analytics_enabled=False, delete_cache=_SWEEP_FILES
    )
    with page:
        with gr.Row(elem_id="top"):
            masthead = panel(_masthead(site, Say("zh")))
            site.language = language = site.labels.make(
                gr.Radio, {"label": "language"}, choices=[("中文", "zh"), ("English", "en")],
                value="zh", container=False, scale=0, min_width=0, elem_id="language",
            )  # fmt: skip
        with gr.Tabs() as tabs:
            with tab("compare"):
                compare = CompareTab(site)
            with tab("review") as review:
                ReviewTab(site, review, compare)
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

        def translate(language: str) -> list[Any]:
            return [_masthead(site, Say(language)), *site.labels.translated(language)]

        def arrive(request: gr.Request) -> Values:
            return _follow_link(site, compare, request)

        language.change(
            translate,
            language,
            [masthead, *site.labels.keys],
            js="(code) => jdsum.speak(code)",
            **QUIET,
        )
        linked = [
            language,
            compare.example,
            compare.text,
            compare.stage,
            *compare.controls.components,
        ]
        page.load(arrive, None, linked, **QUIET).then(**compare.refresh)
        add_endpoints(site)
    page.queue(max_size=_WAITING, default_concurrency_limit=4)
    return page
