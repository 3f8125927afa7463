"""A spreadsheet in, the same spreadsheet with summaries out."""

import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import gradio as gr

from jdsum.batch.job import OK, BatchJob
from jdsum.files.cells import posting_texts
from jdsum.files.columns import choose_columns
from jdsum.files.reading import read_table
from jdsum.files.table import Table
from jdsum.files.writing import OUTPUT_SUFFIXES, check_output, write_table
from jdsum.ui.compare_tab import CompareTab
from jdsum.ui.opening import refusal
from jdsum.ui.render.charts import bars
from jdsum.ui.render.html import Markup, join, message, page_text, table, tag
from jdsum.ui.site import QUIET, Site, Values, panel
from jdsum.ui.strings import Say

_CHUNK = 8  # rows in one turn with the model; only one while somebody is typing
_GPU_CHUNK, _GPU_ROWS, _GPU_SECONDS = 128, 2000, 60  # An anonymous visitor has 120 s of GPU a day.
_COMPARED, _PREVIEWED, _CHARTED = 100, 50, 10


def _read(path: str | None, sheet: str | None, say: Say) -> Table:
    if not path:
        raise ValueError(say("batch_no_file"))
    return read_table(Path(path), sheet or None)


def _progress(job: BatchJob, say: Say) -> Markup:
    rows = len(job.table.rows)
    return tag(
        "div.card",
        tag("progress", value=job.done, max=rows),
        say("batch_progress", done=job.done, rows=rows),
    )


def _outcome(job: BatchJob, names: list[str], say: Say) -> Markup:
    added, shown = job.added, min(job.done, _PREVIEWED)
    repetition = {
        say(f"strategy_{name}"): value for name, value in job.strategy_repetition().items()
    }
    shared = {phrase: rows for phrase, rows in job.phrases.most_common(_CHARTED) if rows > 1}
    rows = (
        [
            str(row + 1),
            [str(added["summary"][row]), tag("div.alarm", str(added["notices"][row]))],
            say.named("status", str(added["status"][row])),
            tag("button.copy", say("open"), data_send="", data_row=row + 1),
        ]
        for row in range(shown)
    )
    return join(
        tag(
            "p.card",
            say(
                "batch_done", rows=job.done, good=added["status"].count(OK), names=", ".join(names)
            ),
        ),
        tag(
            "div.pair",
            tag(
                "div.card",
                tag("h3", say("commonest")),
                bars(shared, "d") if shared else say("none_in_common"),
            ),
            tag(
                "div.card",
                tag("h3", say("strategy_repetition", rows=min(job.done, _COMPARED))),
                bars(repetition, ".3f"),
            ),
        ),
        tag(
            "div.card",
            tag("h3", say("preview", rows=shown)),
            table([say("row"), say("summary"), say("status"), ""], rows),
        ),
    )


def _summarise(
    site: Site, source: Table, columns: list[str], suffix: str, say: Say
) -> Iterator[tuple[str, str | None]]:
    if site.zero_gpu and len(source.rows) > _GPU_ROWS:
        raise ValueError(say("batch_gpu_rows", limit=_GPU_ROWS))
    chosen = choose_columns(source, columns).columns
    check_output(source.source, source.source.with_name(f"{source.source.name}{suffix}"), source)
    job = BatchJob(site.zero_gpu or site.summarizer, source, chosen, _COMPARED)
    while not job.finished:
        yield page_text(_progress(job, say)), None
        pause_at = time.monotonic() + 0.5
        while not job.finished and time.monotonic() < pause_at:
            if site.zero_gpu:  # This runs in a process of its own, which has no worker thread.
                job.advance(_GPU_CHUNK)
            else:
                site.in_turn(job.advance, 1 if site.has_live_visitor else _CHUNK)
    # Gradio copies the file into its own cache, which it sweeps, before it asks for more.
    with tempfile.TemporaryDirectory(prefix="jdsum-") as folder:
        target = Path(folder) / f"{source.source.stem[:60]}-jdsum{suffix}"
        names = write_table(source, job.added, target)
        yield page_text(_outcome(job, names, say)), str(target)


class BatchTab:
    def __init__(self, site: Site, tab: gr.Tab, tabs: gr.Tabs, compare: CompareTab) -> None:
        self.site, labels = site, site.labels
        free: dict[str, Any] = {"choices": [], "allow_custom_value": True, "interactive": True}
        with gr.Row():
            with gr.Column(scale=0, min_width=310, elem_id="batch-inputs"):
                upload = labels.make(gr.File, {"label": "upload"}, height=170, elem_id="upload")
                sheet = labels.make(
                    gr.Dropdown, {"label": "sheet"}, visible=False, elem_id="sheet", **free
                )
                columns = labels.make(
                    gr.Dropdown, {"label": "columns"}, multiselect=True, elem_id="columns", **free
                )
                formats = [(suffix[1:], suffix) for suffix in OUTPUT_SUFFIXES]
                suffix = labels.make(gr.Radio, {"label": "format"}, choices=formats, value=".xlsx")
                with gr.Row():
                    start = labels.button("run", variant="primary", min_width=100)
                    cancel = labels.button("cancel", min_width=100)
                result = labels.make(
                    gr.File, {"label": "download"}, interactive=False, height=90, elem_id="download"
                )
                row = labels.make(gr.Number, {"label": "row"}, value=1, precision=0)
                open_row = labels.button("open_row")
            with gr.Column(min_width=320):
                reading = panel(elem_id="reading")
                outcome = panel(elem_id="outcome")
        language = site.language
        source = [upload, sheet, columns, language]
        looked = [reading, sheet, columns, outcome, result]
        running = start.click(
            self._runner(), [*source, suffix], [outcome, result], concurrency_limit=2, **QUIET
        )
        upload.change(
            lambda path, language: self.look(path, None, language),
            [upload, language],
            looked,
            cancels=running,
            **QUIET,
        )
        sheet.input(self.look, [upload, sheet, language], looked, cancels=running, **QUIET)
        columns.input(lambda: "", None, reading, **QUIET)  # What it said of the columns is past.
        cancel.click(None, cancels=running, **QUIET)
        # Said once the run has ended: on the click itself, a last progress report could replace it.
        running.failure(self.cancelled, [result, language], outcome, **QUIET)
        gr.on([tab.select, language.change], self.introduce, [upload, language], reading, **QUIET)
        opened = [compare.text, tabs]
        open_row.click(self.open_row, [*source, row], opened, **QUIET).success(**compare.refresh)
        outcome.click(self.open_clicked, source, opened, **QUIET).success(**compare.refresh)

    def _runner(self) -> Callable[..., Any]:
        site = self.site

        def run(
            path: str, sheet: str, columns: list[str], language: str, suffix: str
        ) -> Iterator[tuple[str, str | None]]:
            say = Say(language)
            try:
                yield from _summarise(site, _read(path, sheet, say), columns or [], suffix, say)
            except (ValueError, OSError) as error:
                yield page_text(message(say("problem", cause=error))), None

        if not site.zero_gpu:
            return run
        import spaces

        on_gpu: Callable[..., Any] = spaces.GPU(duration=_GPU_SECONDS)(run)
        return on_gpu

    @staticmethod
    def introduce(path: str | None, language: str) -> Any:
        return gr.skip() if path else page_text(tag("p.card", Say(language)("batch_intro")))

    @staticmethod
    def cancelled(finished: str | None, language: str) -> Any:
        return gr.skip() if finished else page_text(tag("p.card", Say(language)("batch_cancelled")))

    def look(self, path: str | None, sheet: str | None, language: str) -> tuple[Any, ...]:
        """Say what was read and which columns look right, and offer the others."""
        say, source, chosen = Say(language), None, []
        try:
            source = _read(path, sheet, say)
            choice = choose_columns(source)
            chosen, reason = (
                choice.columns,
                choice.reason(say.language),
            )
            note = tag(
                "p.card",
                say("batch_read", name=source.source.name, rows=len(source.rows), reason=reason),
            )
        except (ValueError, OSError) as error:
            note = (
                message(say("problem", cause=error)) if path else tag("p.card", say("batch_intro"))
            )
        sheets = source.sheets if source else []
        return (
            page_text(note),
            gr.update(
                choices=sheets, value=source.sheet if source else None, visible=len(sheets) > 1
            ),
            gr.update(choices=source.columns if source else [], value=chosen),
            "",
            None,
        )

    @staticmethod
    def open_row(
        path: str, sheet: str, columns: list[str], language: str, row: int | None
    ) -> tuple[str, Values]:
        say = Say(language)
        try:
            source = _read(path, sheet, say)
            if not row or not 1 <= row <= len(source.rows):
                raise ValueError(say("no_such_row", rows=len(source.rows)))
            texts = posting_texts(source, choose_columns(source, columns or []).columns)
        except (ValueError, OSError) as error:
            raise refusal(error, say) from None
        return next(islice(texts, row - 1, None)), gr.update(selected="compare")

    def open_clicked(
        self, path: str, sheet: str, columns: list[str], language: str, event: gr.EventData
    ) -> tuple[str, Values]:
        return self.open_row(path, sheet, columns, language, int(event.row))
