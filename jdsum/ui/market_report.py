"""The market view as one file that needs nothing else."""

from pathlib import Path

from jdsum.files import replacing
from jdsum.market.captions import Captions
from jdsum.market.excel_report import write_excel_report
from jdsum.ui.render.html import Markup, page_text, tag
from jdsum.ui.render.market_view import market_html
from jdsum.ui.strings import ASSETS

REPORT_SUFFIXES = (".xlsx", ".html")


def _document(captions: Captions) -> str:
    sheets = ((ASSETS / name).read_text(encoding="utf-8") for name in ("results.css", "market.css"))
    title = captions.say("report")
    head = tag(
        "head",
        Markup('<meta charset="utf-8"><meta name="viewport" content="width=device-width">'),
        tag("title", title),
        tag("style", map(Markup, sheets)),
    )
    body = tag("body.jd.report", tag("h1", title), market_html(captions, folded=True))
    return "<!doctype html>" + page_text(tag("html", head, body, lang=captions.language))


def write_report(captions: Captions, path: Path) -> None:
    with replacing(path) as draft:
        if path.suffix.lower() == ".xlsx":
            write_excel_report(captions, draft)
        else:
            draft.write_text(_document(captions), encoding="utf-8")
