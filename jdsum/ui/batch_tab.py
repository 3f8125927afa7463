"""A spreadsheet or a pile of documents in, a spreadsheet with summaries out."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gradio as gr

from jdsum.files.columns import choose_columns
from jdsum.files.postings import posting_texts
from jdsum.files.writing import OUTPUT_SUFFIXES
from jdsum.ui.cells import refusal
from jdsum.ui.compare_tab import CompareTab
from jdsum.ui.desk import Desk, note, trouble
from jdsum.ui.render.html import Markup, page_text, tag
from jdsum.ui.render.preview import preview_html
from jdsum.ui.site import QUIET, Site, Values, panel
from jdsum.ui.strings import Say
from jdsum.wording import UserError

# Clicks take effect at once and in their order. Runs are long, so only two go at a time.
_CLICK: dict[str, Any] = QUIET | {
    "concurrency_id": "batch-click",
    "concurrency_limit": 1,
    "trigger_mode": "multiple",
}
_RUN = _CLICK | {"concurrency_id": "batch-run", "concurrency_limit": 2}


class BatchTab:
    """A view of the finished job reads `desk.job` whenever `edition` changes."""

    def __init__(self, site: Site, tab: gr.Tab, tabs: gr.Tabs, compare: CompareTab) -> None:
        self.site, labels = site, site.labels
        self.desk, self.edition = gr.State(Desk()), gr.State(None)
        free: dict[str, Any] = {"choices": [], "allow_custom_value": True, "interactive": True}
        with gr.Row(elem_id="batch-inputs"):
            with gr.Column(min_width=300):
                self.upload = labels.make(
                    gr.File,
                    {"label": "upload"},
                    file_count="multiple",
                    height=170,
                    elem_id="upload",
                )
                self.reading = panel(elem_id="reading")
            with gr.Column(min_width=300):
                self.sheet = labels.make(
                    gr.Dropdown, {"label": "sheet"}, visible=False, elem_id="sheet", **free
                )
                self.columns = labels.make(
                    gr.Dropdown, {"label": "columns"}, multiselect=True, elem_id="columns", **free
                )
                formats = [(suffix[1:], suffix) for suffix in OUTPUT_SUFFIXES]
                suffix = labels.make(gr.Radio, {"label": "format"}, choices=formats, value=".xlsx")
            with gr.Column(min_width=300):
                with gr.Row():
                    start = labels.button("run", variant="primary", min_width=100)
                    cancel = labels.button("cancel", min_width=100)
                self.status = panel(elem_id="batch-status")
                self.to_market = labels.button("market_open", variant="primary", visible=False)
                self.result = labels.make(
                    gr.File, {"label": "download"}, interactive=False, height=90, elem_id="download"
                )
        self.preview = panel(elem_id="outcome")
        with gr.Row(elem_id="batch-row"):
            row = labels.make(gr.Number, {"label": "row"}, value=1, precision=0, min_width=100)
            open_row = labels.button("open_row")

        desk, language = self.desk, site.language
        shown = [self.reading, self.status, self.result, self.preview, self.edition, self.to_market]
        chosen = [self.upload, self.sheet, self.columns, suffix]
        run: dict[str, Any] = {"fn": self.run, "inputs": desk, "outputs": shown, **_RUN}
        start.click(self.start, [desk, language, *chosen], shown, **_CLICK).then(**run)
        cancel.click(self.cancel, desk, shown, **_CLICK)
        suffix.change(self.reformat, [desk, suffix], shown, **_CLICK).then(**run)
        # Not `input`, which a dropdown also sends on losing the focus.
        self.columns.change(self.rechoose, [desk, self.columns], shown, **_CLICK)
        looked = [*shown, self.sheet, self.columns]
        self.upload.change(self.load, [desk, language, self.upload], looked, **QUIET)
        self.sheet.change(self.turn, [desk, self.sheet], looked, **QUIET)
        gr.on([tab.select, language.change], self.speak, [desk, language], shown, **_CLICK)
        opened = [compare.text, tabs]
        open_row.click(self.open_row, [desk, row], opened, **QUIET).success(**compare.refresh)
        self.preview.click(self.open_clicked, desk, opened, **QUIET).success(**compare.refresh)

    def show(self, desk: Desk) -> Values:
        say, job = Say(desk.language), desk.job
        return {
            self.reading: page_text((desk.reading or note("batch_intro"))(say)),
            self.status: page_text(desk.status(say)) if desk.status else "",
            self.result: desk.file,
            self.preview: page_text(preview_html(job, say)) if job else "",
            self.edition: id(job) if job else None,
            self.to_market: gr.update(visible=bool(job)),
        }

    def speak(self, desk: Desk, language: str) -> Values:
        desk.language = language
        return self.show(desk)

    def load(self, desk: Desk, language: str, paths: list[str] | None) -> Values:
        desk.language, desk.paths = language, paths or []
        return {self.sheet: gr.update(choices=[], value=None, visible=False)} | self._look(
            desk, None
        )

    def turn(self, desk: Desk, sheet: str | None) -> Any:
        return gr.skip() if (sheet or None) == desk.sheet else self._look(desk, sheet or None)

    def _look(self, desk: Desk, sheet: str | None) -> Values:
        """Say what was read and which columns look right, and offer the others."""
        desk.clear()
        desk.sheet, desk.columns, desk.reading = sheet, [], None
        offered: Values = {}
        names = []
        try:
            table = desk.read()
            desk.sheet, names = table.sheet, table.columns
            offered[self.sheet] = gr.update(
                choices=table.sheets, value=table.sheet, visible=len(table.sheets) > 1
            )
            choice = choose_columns(table)
            desk.columns = choice.columns
            key = "batch_read" if len(desk.paths) == 1 else "batch_read_documents"
            facts = {"name": table.source.name, "rows": len(table.rows), "bad": len(table.problems)}

            def reading(say: Say) -> Markup:
                parts = [say(key, **facts), say("batch_unread", **facts) * bool(facts["bad"])]
                if desk.columns == choice.columns:
                    parts.append(choice.reason(say.language))
                return tag("p.card", " ".join(parts))

            desk.reading = reading
        except (ValueError, OSError) as error:
            desk.reading = trouble(error) if desk.paths else None
        offered[self.columns] = gr.update(choices=names, value=desk.columns)
        return self.show(desk) | offered

    def rechoose(self, desk: Desk, columns: list[str] | None) -> Any:
        if (columns or []) == desk.columns:
            return gr.skip()
        desk.columns = columns or []
        desk.clear(note("batch_changed") if desk.ticket or desk.job else None)
        return self.show(desk)

    def reformat(self, desk: Desk, suffix: str) -> Values:
        """A finished job is only written again. One under way will see the new format."""
        desk.suffix = suffix
        if desk.job:
            desk.order()
        return self.show(desk)

    def start(
        self, desk: Desk, language: str, paths: list[str] | None, sheet: str | None,
        columns: list[str] | None, suffix: str,
    ) -> Values:  # fmt: skip
        desk.language, desk.paths, desk.sheet = language, paths or [], sheet or None
        desk.columns, desk.suffix = columns or [], suffix
        desk.clear()
        desk.order()
        return self.show(desk)

    def cancel(self, desk: Desk) -> Values:
        if desk.ticket:
            desk.clear(note("batch_cancelled"))
        return self.show(desk)

    def run(self, desk: Desk) -> Iterator[Values]:
        def offer(path: Path) -> str | None:
            return self.result.move_resource_to_block_cache(path)  # which Gradio sweeps

        for _ in desk.work(self.site, offer):
            yield self.show(desk)
        yield self.show(desk)  # in case a last report overtook the answer to Cancel

    @staticmethod
    def open_row(desk: Desk, row: int | None) -> tuple[str, Values]:
        try:
            table = desk.job.table if desk.job else desk.read()
            if not row or not 1 <= row <= len(table.rows):
                raise UserError("no_such_row", rows=len(table.rows))
            if problem := table.problems.get(row - 1):
                raise problem
            texts = posting_texts(table, choose_columns(table, desk.columns).columns, row - 1)
        except (ValueError, OSError) as error:
            raise refusal(error, Say(desk.language)) from None
        return next(texts), gr.update(selected="compare")

    def open_clicked(self, desk: Desk, event: gr.EventData) -> tuple[str, Values]:
        return self.open_row(desk, int(event.row))
