"""A finished batch's first rows and figures."""

from jdsum.batch.added import COLUMNS, OK
from jdsum.batch.job import BatchJob
from jdsum.ui.render.charts import bars
from jdsum.ui.render.html import Child, Markup, table, tag
from jdsum.ui.strings import Say

_PREVIEWED = 50


def _row(job: BatchJob, row: int, say: Say) -> list[Child]:
    cells = dict(zip(COLUMNS, map(str, job.rows[row]), strict=True))
    if row in job.problems:
        trouble: str = say("problem", cause=job.problems[row])
    else:
        trouble = "" if cells["status"] == OK else say.named("status", cells["status"])
    said = (
        ("strong", cells["headline"]),
        ("p", cells["card"]),
        ("p.alarm", cells["notices"]),
        ("p.muted", cells["remarks"]),
        ("p.alarm", trouble),
    )
    return [
        str(row + 1),
        [tag(name, text) for name, text in said if text],
        tag("button.copy", say("open"), data_send="", data_row=row + 1),
    ]


def preview_html(job: BatchJob, say: Say) -> Markup:
    shown = min(job.done, _PREVIEWED)
    repetition = {
        say(f"strategy_{name}"): value for name, value in job.strategy_repetition().items()
    }
    rows = (_row(job, row, say) for row in range(shown))
    return tag(
        "div.preview",
        tag(
            "div.card",
            tag("h3", say("preview", rows=shown)),
            table([say("row"), say("batch_said"), ""], rows),
        ),
        tag(
            "div.card",
            tag("h3", say("strategy_repetition", rows=min(job.done, job.compared))),
            bars(repetition, ".3f", max([0.1, *repetition.values()])),
        ),
    )
