"""A review's entries, its tally and its report. The entries live in the visitor's browser."""

import shlex
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from jdsum.decoding import DEFAULT_STRATEGIES
from jdsum.ui.corrections import corrected_cards
from jdsum.ui.render.charts import bars
from jdsum.ui.render.grid import grid_html
from jdsum.ui.render.headlines import Results, headlines_html
from jdsum.ui.render.html import Child, Markup, join, message, table, tag
from jdsum.ui.render.job_card import cards_html
from jdsum.ui.screen import headline_texts
from jdsum.ui.site import Site
from jdsum.ui.strings import ASSETS, Say
from jdsum.ui.view import View
from jdsum.wording import UserError

VOTES = (*DEFAULT_STRATEGIES, "none")
LIMITS = {"entries": 100, "characters": 200_000}
_OPENING_WORDS = 24  # characters that name a posting which names no job


@dataclass(frozen=True)
class Entry:
    id: str
    pinned: str  # the time on the visitor's clock
    text: str
    view: dict[str, Any]
    corrections: dict[str, str]
    checkpoint: str
    headlines: dict[str, str]  # those that were voted on
    best: str
    note: str
    removed: bool = False


def checked(entries: list[Entry]) -> list[Entry]:
    characters = sum(len(entry.text + entry.note) for entry in entries)
    if len(entries) > LIMITS["entries"] or characters > LIMITS["characters"]:
        raise UserError("pin_full", entries=LIMITS["entries"], characters=LIMITS["characters"])
    return entries


def _command(view: View, strategy: str) -> str:
    words = ["jdsum", "summarize", "jd.txt", "--strategy", strategy, "--model", view.model]
    words.append("--prior" if view.prior else "--no-prior")
    for name, value in view.settings.items():
        if value is not False:
            words += ["--" + name.replace("_", "-"), *([] if value is True else [str(value)])]
    return shlex.join(words)


def _decoded(site: Site, entry: Entry, say: Say, items: bool) -> Results | None:
    """None where the server no longer writes what was voted on."""
    try:
        view = View.of(entry.view)
        same_model = site.facts(view).fingerprint == entry.checkpoint
    except ValueError:
        return None
    results = site.compare(entry.text, view, items=items)
    return results if same_model and headline_texts(results) == entry.headlines else None


def _name(entry: Entry, results: Results | None, say: Say) -> str:
    cards = corrected_cards(
        results[DEFAULT_STRATEGIES[0]].cards if results else [], entry.corrections
    )
    roles = [fact.text for card in cards for fact in card.facts() if fact.name == "role"]
    words = " ".join(entry.text.split())
    return "、".join(roles) or words[:_OPENING_WORDS] + "…" * (len(words) > _OPENING_WORDS)


def _outputs(entry: Entry, results: Results | None, say: Say, live: bool) -> Child:
    if not results:
        rows = ([say.named("strategy", name), text] for name, text in entry.headlines.items())
        return message(say("entry_outdated")), table([say("strategy"), say("wrote")], rows)
    return (
        headlines_html(results, say, best=entry.best),
        cards_html(results[DEFAULT_STRATEGIES[0]], entry.text, entry.corrections, say, live=False),
        None if live else grid_html(results, say, live=False),
    )


def _entry_html(number: int, entry: Entry, results: Results | None, say: Say, live: bool) -> Markup:
    record: list[Child] = [tag("pre", entry.text, lang="zh")]
    if results:
        view = View.of(entry.view)
        command = _command(view, entry.best if entry.best in DEFAULT_STRATEGIES else view.strategy)
        record += tag("p.muted", say("reproduce")), tag("pre", command)
    facts = {
        "checkpoint": entry.checkpoint,
        "seed": entry.view.get("seed", 0),
        "time": entry.pinned,
    }
    return tag(
        "article.card",
        tag(
            "header",
            tag("h2", f"{number}. {_name(entry, results, say)}"),
            tag("b.flipped", say("entry_best", best=say.named("strategy", entry.best))),
            tag("button.copy", say("remove"), data_do="remove", data_entry=entry.id)
            if live
            else None,
        ),
        tag("p.muted", say("entry_facts", **facts)),
        tag("p.note", entry.note) if entry.note else None,
        _outputs(entry, results, say, live),
        tag("details", tag("summary", say("jd")), record, open=None if live else ""),
    )


def _tally(entries: Sequence[Entry], say: Say, *extra: Child) -> Markup:
    votes = Counter(entry.best for entry in entries)
    counts = {say(f"strategy_{name}"): votes[name] for name in VOTES}
    heading = tag("header", tag("h2", say("tally", count=len(entries))), extra)
    return tag("div.tally", heading, bars(counts, "d"))


def listing_html(site: Site, entries: Sequence[Entry], say: Say) -> Markup:
    """A removed entry holds its place, with a way to bring it back."""
    kept = [entry for entry in entries if not entry.removed]

    def row(entry: Entry) -> Markup:
        results = _decoded(site, entry, say, items=False)
        if not entry.removed:
            return _entry_html(kept.index(entry) + 1, entry, results, say, live=True)
        undo = tag("button.copy", say("undo"), data_do="restore", data_entry=entry.id)
        gone = tag("span.muted", say("entry_removed", name=_name(entry, results, say)))
        return tag("header.card", gone, undo)

    download = tag("button.primary", say("download_report"), data_do="download")
    top = (_tally(kept, say, download), tag("p.muted", say("review_where")))
    return join(tag("div.card", top if kept else say("review_empty")), map(row, entries))


def report(site: Site, entries: Sequence[Entry], date: str, say: Say) -> str:
    """One file with no script and nothing to fetch."""
    if not (kept := [entry for entry in entries if not entry.removed]):
        raise UserError("review_empty")
    decoded = [
        (n, entry, _decoded(site, entry, say, items=True)) for n, entry in enumerate(kept, 1)
    ]
    contents = (
        [f"{number}. {_name(entry, results, say)}", say.named("strategy", entry.best), entry.note]
        for number, entry, results in decoded
    )
    style = Markup((ASSETS / "results.css").read_text(encoding="utf-8"))
    meta = Markup('<meta charset="utf-8"><meta name="viewport" content="width=device-width">')
    head = tag("head", meta, tag("title", f"{say('report_title')} {date}"), tag("style", style))
    body = tag(
        "body.jd.report",
        tag("header", tag("h1", say("report_title")), tag("time.muted", date)),
        tag("div.card", _tally(kept, say), table([say("jd"), say("vote"), say("note")], contents)),
        (_entry_html(*row, say, live=False) for row in decoded),
    )
    return Markup("<!doctype html>") + tag("html", head, body, lang=say.language)
