"""A finished batch, or the sample, as a picture of the market; and two postings side by side."""

import tempfile
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import gradio as gr

from jdsum.batch.job import BatchJob
from jdsum.files.columns import choose_columns
from jdsum.files.reading import read_table
from jdsum.market.captions import Captions
from jdsum.market.digest import digest
from jdsum.market.names import Names
from jdsum.market.pile import SAMPLE, Filter, Pile
from jdsum.market.tallies import CHARTS
from jdsum.ui.batch_tab import BatchTab
from jdsum.ui.cells import refusal
from jdsum.ui.desk import Desk
from jdsum.ui.market_report import REPORT_SUFFIXES, write_report
from jdsum.ui.render.contrast_view import contrast_html
from jdsum.ui.render.html import Child, message, page_text, tag
from jdsum.ui.render.market_view import behind_html, market_html
from jdsum.ui.site import QUIET, Site, Values, panel
from jdsum.ui.strings import Say
from jdsum.ui.view import View
from jdsum.wording import UserError

_OFFERED = 200  # values in a filter's list. Any other can be typed.
_CHUNK = 32
_LATEST: dict[str, Any] = QUIET | {"trigger_mode": "always_last"}
_OPEN = """watch('value', () => {
    const dialog = element.querySelector('dialog');
    dialog?.setAttribute('open', '');  // An update takes it from a dialog that is still modal.
    dialog?.close();
    dialog?.showModal();
    dialog?.scrollTo(0, 0);
});"""
_SAVE = """(file) => {
    Object.assign(document.createElement('a'), {href: file.url, download: file.orig_name}).click();
}"""
_OWN = """招聘Java开发工程师，工作地点杭州，月薪18-26K
1. 本科及以上学历，5年以上开发经验；
2. 熟悉Java、MySQL和Elasticsearch；
3. 用过K8s者优先。"""
_OTHER = """招聘后端工程师，工作地点上海，月薪22-32K
1. 本科以上学历，3年以上开发经验；
2. 熟悉Go、mysql、Redis和Kubernetes；
3. 英语六级者优先。"""


def _pile_of(job: BatchJob, files: int = 1) -> Pile:
    return Pile(job.kept, Names(), job.table, job.columns, files)


def _invitation(*parts: Child) -> str:
    return page_text(tag("div.market", tag("div.invite", parts, role="status")))


def _offered(cells: Any) -> dict[str, Any]:
    choices = [] if cells is None else cells.value_counts().index[:_OFFERED].tolist()
    return gr.update(choices=choices, value=[])


class MarketTab:
    def __init__(self, site: Site, tab: gr.Tab, tabs: gr.Tabs, batch: BatchTab) -> None:
        self.site, labels = site, site.labels
        self.pile, self.comparing = gr.State(None), gr.State(False)

        def picker(key: str, many: bool = True) -> gr.Dropdown:
            return labels.make(
                gr.Dropdown, {"label": f"market_{key}"}, choices=[], value=[] if many else None,
                multiselect=many, allow_custom_value=True, interactive=True, min_width=140,
                elem_id=f"market-{key}",
            )  # fmt: skip

        def box(key: str, text: str) -> gr.Textbox:
            options: dict[str, Any] = {"lines": 4, "max_lines": 8, "min_width": 280}
            return labels.make(gr.Textbox, {"label": key}, value=text, elem_id=key, **options)

        with gr.Row(visible=False, elem_id="market-filters") as self.filters:
            self.roles, self.places = picker("role"), picker("place")
            self.column, self.cells = picker("column", many=False), picker("values")
        with gr.Tabs():
            with labels.make(gr.Tab, {"label": "market_overview"}) as overview:
                self.view = panel(elem_id="market")
                self.dialog = gr.HTML(apply_default_css=False, elem_classes="jd", js_on_load=_OPEN)
                with gr.Row(elem_id="market-actions"):
                    self.reports = {
                        suffix: labels.button(f"market_{suffix[1:]}", visible=False)
                        for suffix in REPORT_SUFFIXES
                    }
                    self.sample = labels.button("market_sample", variant="primary")
                self.file = gr.File(visible="hidden")
            with labels.make(gr.Tab, {"label": "market_contrast"}) as comparison:
                with gr.Row():
                    self.own = box("contrast_own", _OWN)
                    with gr.Column(min_width=280):
                        self.against = labels.make(
                            gr.Radio,
                            {"label": "contrast_against", "choices": ("contrast_against", ["pile", "posting"])},
                            value="posting",
                        )  # fmt: skip
                        self.other = box("contrast_other", _OTHER)
                self.contrast = panel(elem_id="contrast")

        pickers = [self.roles, self.places, self.column, self.cells]
        chosen: set[Any] = {self.pile, site.language, *pickers}
        shown = [self.pile, self.view, self.filters, self.sample, self.against, *pickers]
        shown += self.reports.values()
        draw: dict[str, Any] = {"fn": self.draw, "inputs": chosen, "outputs": self.view, **_LATEST}
        compare: dict[str, Any] = {
            "fn": self.set_against,
            "inputs": chosen | {self.comparing, self.own, self.other, self.against},
            "outputs": self.contrast,
            **_LATEST,
        }
        changes = [part.change for part in (site.language, self.roles, self.places, self.cells)]
        gr.on([tab.select, *changes], **draw)
        gr.on([*changes, self.own.change, self.other.change, self.against.change], **compare)
        comparison.select(lambda: True, None, self.comparing, **QUIET).then(**compare)
        overview.select(lambda: False, None, self.comparing, **QUIET)
        self.against.change(
            lambda against: gr.update(visible=against == "posting"),
            self.against,
            self.other,
            **QUIET,
        )
        self.column.change(self.offer_cells, [self.pile, self.column], self.cells, **QUIET)
        self.view.click(self.open_bar, chosen, self.dialog, **QUIET)
        for arrival in (
            batch.edition.change(self.take, [batch.desk, self.pile], shown, **_LATEST),
            self.sample.click(self.take_sample, site.language, shown, **QUIET),
        ):
            arrival.success(**draw).then(**compare)
        batch.to_market.click(lambda: gr.update(selected="market"), None, tabs, **QUIET)
        for suffix, button in self.reports.items():
            made = button.click(
                lambda values, suffix=suffix: self.report(values, suffix),
                chosen,
                self.file,
                **QUIET,
            )
            made.success(None, self.file, js=_SAVE, **QUIET)

    @cached_property
    def _sample(self) -> Pile:
        table = read_table(SAMPLE)
        job = BatchJob(self.site.summarizer, table, choose_columns(table).columns, keep=digest)
        while not job.finished:
            with self.site.room.turn():
                job.advance(_CHUNK)
        return _pile_of(job)

    def _showing(self, pile: Pile | None) -> Values:
        table = pile.table if pile else None
        return {
            self.pile: pile,
            self.filters: gr.update(visible=bool(pile)),
            **{button: gr.update(visible=bool(pile)) for button in self.reports.values()},
            self.sample: gr.update(visible=not pile),
            self.against: "pile" if pile else "posting",
            self.roles: _offered(pile.cards["role_group"] if pile else None),
            self.places: _offered(pile.cards["city"] if pile else None),
            self.column: gr.update(choices=table.columns if table else [], value=None),
            self.cells: _offered(None),
        }

    def take(self, desk: Desk, pile: Pile | None) -> Any:
        if not desk.job:  # A withdrawn batch takes its figures along; the sample stays.
            return (
                self._showing(None)
                if pile and pile.table and pile.table.source != SAMPLE
                else gr.skip()
            )
        try:
            return self._showing(_pile_of(desk.job, len(desk.paths)))
        except (ValueError, OSError) as error:
            raise refusal(error, Say(desk.language)) from None

    def take_sample(self, language: str) -> Iterator[Values]:
        say = Say(language)
        yield {self.view: _invitation(tag("p", say("market_working")), tag("progress"))}
        try:
            yield self._showing(self._sample)
        except (ValueError, OSError) as error:
            raise refusal(error, say) from None

    @staticmethod
    def offer_cells(pile: Pile | None, column: str | None) -> dict[str, Any]:
        if pile and pile.table and column in pile.table.columns:
            return _offered(pile.column(str(column)))
        return _offered(None)

    def _captions(self, values: Values) -> Captions:
        if not values[self.pile]:
            raise UserError("market_no_pile")
        column, cells = values[self.column], values[self.cells]
        columns = {column: cells} if column and cells else {}
        wanted = Filter(values[self.roles] or (), values[self.places] or (), columns)
        return Captions(values[self.pile], wanted, self.site.say(values).language)

    def draw(self, values: Values) -> str:
        say = self.site.say(values)
        if not values[self.pile]:
            return _invitation(
                tag("h2", say("market_invite")),
                tag("p", say("market_intro")),
            )
        try:
            return page_text(market_html(self._captions(values)))
        except ValueError as error:
            return page_text(message(say("problem", cause=error)))

    def open_bar(self, values: Values, event: gr.EventData) -> Any:
        if not values[self.pile] or event.chart not in CHARTS:
            return gr.skip()
        return page_text(behind_html(self._captions(values), event.chart, event.label))

    def report(self, values: Values, suffix: str) -> str | None:
        say = self.site.say(values)
        with tempfile.TemporaryDirectory(prefix="jdsum-") as folder:
            target = Path(folder, f"jdsum-market{suffix}")
            try:
                write_report(self._captions(values), target)
            except ValueError as error:
                raise refusal(error, say) from None
            return self.file.move_resource_to_block_cache(target)  # which Gradio sweeps

    def _posting(self, values: Values, box: gr.Textbox, names: Names) -> tuple[Captions, int]:
        """Its first job as a pile of one, and how many jobs it has."""
        say, view = self.site.say(values), View()
        (result,) = self.site.compare(values[box], view, [view.strategy]).values()
        whole = digest(result)
        if not whole.cards:
            raise UserError("contrast_no_job", box=say(str(box.elem_id)))
        pile = Pile([whole._replace(cards=whole.cards[:1])], names)
        return Captions(pile, Filter(), say.language), len(whole.cards)

    def set_against(self, values: Values) -> Any:
        if not values[self.comparing]:
            return gr.skip()
        is_pile = values[self.against] == "pile"
        try:
            names = values[self.pile].names if values[self.pile] else Names()
            own, jobs = self._posting(values, self.own, names)
            others, other_jobs = (
                (self._captions(values), 0) if is_pile else self._posting(values, self.other, names)
            )
            if not others.selection.postings:
                raise UserError("market_no_match")
        except (ValueError, OSError) as error:
            return _invitation(tag("p", self.site.say(values)("market_cause", cause=error)))
        return page_text(contrast_html(own, others, is_pile, max(jobs, other_jobs) > 1))
