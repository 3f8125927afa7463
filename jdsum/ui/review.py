"""A review's entries, its tally and its report. The entries live in the visitor's browser."""

import json
import shlex
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from jdsum.decoding import DEFAULT_STRATEGIES
from jdsum.ui.render.charts import bars
from jdsum.ui.render.grid import grid_html
from jdsum.ui.render.html import Child, Markup, join, tag
from jdsum.ui.render.summary import summary_html
from jdsum.ui.site import Site
from jdsum.ui.strings import ASSETS, Say
from jdsum.ui.view import View

VOTES = (*DEFAULT_STRATEGIES, "none")
MAX_ENTRIES, MAX_CHARACTERS = 100, 200_000


@dataclass(frozen=True)
class Entry:
    text: str
    view: dict[str, Any]
    best: str
    note: str


def checked(entries: list[Entry], say: Say) -> list[Entry]:
    if len(entries) > MAX_ENTRIES or sum(len(e.text + e.note) for e in entries) > MAX_CHARACTERS:
        raise ValueError(say("pin_full", limit=MAX_ENTRIES, characters=MAX_CHARACTERS))
    return entries


def loads(stored: str, say: Say) -> list[Entry]:
    return checked([Entry(**entry) for entry in json.loads(stored or "[]")], say)


def dumps(entries: Sequence[Entry]) -> str:
    return json.dumps(list(map(asdict, entries)))


def tally_html(entries: Sequence[Entry], say: Say) -> Markup:
    votes = Counter(entry.best for entry in entries)
    counts = {say(f"strategy_{name}"): votes[name] for name in VOTES}
    return tag("div.tally", tag("h3", say("tally", count=len(entries))), bars(counts, "d"))


def _command(view: View, strategy: str) -> str:
    words = ["jdsum", "summarize", "jd.txt", "--strategy", strategy, "--model", view.model]
    words.append("--prior" if view.prior else "--no-prior")
    for name, value in view.settings.items():
        if value is not False:
            words += ["--" + name.replace("_", "-"), *([] if value is True else [str(value)])]
    return shlex.join(words)


def _entry_html(site: Site, index: int, entry: Entry, say: Say, live: bool) -> Markup:
    view = View.of(entry.view)
    facts = site.facts(view)
    results = site.compare(entry.text, view, say)
    strategy = entry.best if entry.best in DEFAULT_STRATEGIES else view.strategy
    record: Child = (
        grid_html(results, facts.has_twin, site.typical_repetition, say, live=False),
        tag("h3", say("jd")),
        tag("pre", entry.text, lang="zh"),
        tag(
            "p",
            f"{say('checkpoint')}: {facts.fingerprint} · {say('seed')}: {view.settings.seed}",
        ),
        tag("p.muted", say("reproduce")),
        tag("pre", _command(view, strategy)),
    )
    return tag(
        "article.card",
        tag(
            "header",
            tag("h2", say("entry", number=index + 1, best=say.named("strategy", entry.best))),
            tag("button.copy", say("remove"), data_send="", data_entry=index) if live else None,
        ),
        tag("p.note", entry.note) if entry.note else None,
        summary_html(results[strategy], say, live=False),
        tag("details", tag("summary", say("tab_compare")), record) if live else record,
    )


def review_html(site: Site, entries: Sequence[Entry], say: Say, live: bool = True) -> Markup:
    if not entries:
        return tag("p.card", say("review_empty"))
    return join(
        tag(
            "div.card",
            tally_html(entries, say),
            tag("p.muted", say("review_where")) if live else None,
        ),
        (_entry_html(site, index, entry, say, live) for index, entry in enumerate(entries)),
    )


def report(site: Site, entries: Sequence[Entry], say: Say) -> str:
    """One file with no script and nothing to fetch."""
    style = Markup((ASSETS / "results.css").read_text(encoding="utf-8"))
    meta = Markup('<meta charset="utf-8"><meta name="viewport" content="width=device-width">')
    head = tag("head", meta, tag("title", say("report_title")), tag("style", style))
    body = tag(
        "body.jd.report",
        tag("h1", say("report_title")),
        review_html(site, entries, say, live=False),
    )
    return Markup("<!doctype html>") + tag("html", head, body, lang=say.language)
