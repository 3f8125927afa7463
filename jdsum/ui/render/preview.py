"""A finished batch's first rows and figures."""

from jdsum.batch.job import BatchJob
from jdsum.ui.render.charts import bars
from jdsum.ui.render.html import Markup, join, table, tag
from jdsum.ui.strings import Say

_PREVIEWED = 50


def preview_html(job: BatchJob, say: Say) -> Markup:
    added, shown = job.added, min(job.done, _PREVIEWED)
    repetition = {
        say(f"strategy_{name}"): value for name, value in job.strategy_repetition().items()
    }
    rows = (
        [
            str(row + 1),
            [str(added["summary"][row]), tag("div.alarm", str(added["notices"][row]))],
            say("problem", cause=job.problems[row])
            if row in job.problems
            else say.named("status", str(added["status"][row])),
            tag("button.copy", say("open"), data_send="", data_row=row + 1),
        ]
        for row in range(shown)
    )
    return join(
        tag(
            "div.card",
            tag("h3", say("preview", rows=shown)),
            table([say("row"), say("summary"), say("status"), ""], rows),
        ),
        tag(
            "div.card",
            tag("h3", say("strategy_repetition", rows=min(job.done, job.compared))),
            bars(repetition, ".3f"),
        ),
    )
