"""One visitor's batch: what was chosen, how far it has come, and what to say about it."""

import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

import gradio as gr

from jdsum.batch.added import OK
from jdsum.batch.job import BatchJob
from jdsum.files.columns import choose_columns
from jdsum.files.reading import read_input
from jdsum.files.table import Table
from jdsum.files.writing import check_output, write_table
from jdsum.market.digest import digest
from jdsum.ui.render.html import Markup, message, tag
from jdsum.ui.site import Site
from jdsum.ui.strings import Say
from jdsum.wording import UserError

Note: TypeAlias = Callable[[Say], Markup]  # said anew when the language changes

_CHUNK = 32  # rows
_GPU_CHUNK = 250
_COMPARED = 100
_REPORT_SECONDS = 0.5


def note(*keys: str, **values: object) -> Note:
    return lambda say: tag("p.card", " ".join(say(key, **values) for key in keys), role="status")


def trouble(error: Exception) -> Note:
    cause = error.with_traceback(None)  # which would hold on to the table
    return lambda say: message(say("problem", cause=cause))


def _progress(job: BatchJob, key: str) -> Note:
    done, rows = job.done, len(job.table.rows)
    bar = tag("progress", value=done, max=rows)
    return lambda say: tag("div.card", bar, say(key, done=done, rows=rows))


@dataclass
class Desk:
    paths: list[str] = field(default_factory=list)
    sheet: str | None = None
    columns: list[str] = field(default_factory=list)
    suffix: str = ".xlsx"
    language: str = "zh"
    reading: Note | None = None
    status: Note | None = None
    job: BatchJob | None = None  # only once it is finished
    file: str | None = None
    # A run goes on while the ticket is its own. Gradio's cancelling would also end the next run.
    ticket: object = None
    waiting: bool = False

    def read(self) -> Table:
        if not self.paths:
            raise UserError("batch_no_file")
        return read_input([Path(path) for path in self.paths], self.sheet or None)

    def clear(self, status: Note | None = None) -> None:
        """Stop any run and withdraw its result."""
        self.ticket, self.waiting, self.job, self.file, self.status = (
            None,
            False,
            None,
            None,
            status,
        )

    def order(self) -> None:
        self.ticket, self.waiting, self.file = object(), True, None
        self.status = note("batch_waiting")

    def work(self, site: Site, offer: Callable[[Path], str | None]) -> Iterator[None]:
        """Carry out the waiting order, pausing when there is news. `offer` keeps a file."""
        if not self.waiting:
            return
        ticket, self.waiting = self.ticket, False
        try:
            for news in self._steps(site, offer):
                if self.ticket is not ticket:
                    return
                self.status, self.job, self.file = news
                yield
        except (ValueError, OSError) as error:
            if self.ticket is ticket:
                self.status = trouble(error)
        finally:
            if self.ticket is ticket:
                self.ticket = None

    def _steps(
        self, site: Site, offer: Callable[[Path], str | None]
    ) -> Iterator[tuple[Note, BatchJob | None, str | None]]:
        job = self.job or self._new_job(site)
        key = "batch_progress"
        while not job.finished:
            yield _progress(job, key), None, None
            report_at = time.monotonic() + _REPORT_SECONDS
            while not job.finished and time.monotonic() < report_at:
                if job.summarizer is site.summarizer:
                    with site.room.turn():
                        job.advance(_CHUNK)
                    continue
                try:
                    job.advance(_GPU_CHUNK)
                except gr.Error:  # ZeroGPU has no GPU free, or the visitor's quota is spent.
                    job.summarizer, key = site.summarizer, "batch_progress_on_cpu"
        yield note("batch_writing"), job, None
        added, stem = job.added, job.table.source.stem[:60] if len(self.paths) == 1 else "documents"
        with tempfile.TemporaryDirectory(prefix="jdsum-") as folder:
            target = Path(folder, f"{stem}-jdsum{self.suffix}")
            write_table(job.table, added, target)
            file = offer(target)
        keys = ["batch_done", "batch_done_csv"] if target.suffix == ".csv" else ["batch_done"]
        yield note(*keys, rows=job.done, good=added["status"].count(OK)), job, file

    def _new_job(self, site: Site) -> BatchJob:
        table = self.read()
        columns = choose_columns(table, self.columns).columns
        check_output(table.source, table.source.with_name(table.source.name + self.suffix), table)
        return BatchJob(site.zero_gpu or site.summarizer, table, columns, _COMPARED, digest)
