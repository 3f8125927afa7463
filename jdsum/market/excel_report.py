"""The market view as a workbook: a sheet for each chart, then every job and every quote."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl
import pandas as pd
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from jdsum.files.writing import text_cell
from jdsum.market.captions import Captions
from jdsum.market.tallies import CHARTS, PAY_BY, Tally, tally

_SHEET_ROWS = 1_000_000  # Excel holds 1,048,576.
_CHARTED = 15
_COLOURS = ("1D4ED8", "A5BDF5")
_BOLD = Font(bold=True)


def _sheet(book: openpyxl.Workbook, title: str, widths: Sequence[int]) -> Any:
    sheet = book.create_sheet(title)
    for number, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(number)].width = width
    return sheet


def _cell(sheet: Any, value: Any) -> Any:
    if isinstance(value, str):
        return text_cell(sheet, value, 0, 0)  # A quote is never too long, so no place is named.
    return None if pd.isna(value) else value


def _append(sheet: Any, values: Iterable[Any], bold: bool = False) -> None:
    cells = [_cell(sheet, value) for value in values]
    for cell in cells if bold else ():
        cell.font = _BOLD
    sheet.append(cells)


def _overview(book: openpyxl.Workbook, captions: Captions) -> None:
    sheet = _sheet(book, captions.say("overview"), (26, 16, 40))
    _append(sheet, [captions.say("report"), captions.source()], bold=True)
    notes = [*captions.notes(), captions.say("method")]
    for row in [[], *captions.key_figures(), [], *([note] for note in notes)]:
        _append(sheet, row)


def _tally_sheet(book: openpyxl.Workbook, captions: Captions, counted: Tally) -> None:
    title, bars = captions.say(f"chart_{counted.name}"), counted.bars
    sheet = _sheet(book, title, (28, 12, 12, 12))
    _append(sheet, [title], bold=True)
    _append(sheet, [" ".join([captions.rests(counted.postings), *captions.footnotes(counted)])])
    _append(sheet, map(captions.say, ["name", *bars.columns]), bold=True)
    for label, *figures in bars.itertuples():
        _append(sheet, [captions.label(counted.name, label), *figures])
    if bars.empty:
        return
    first, last = (3, 4) if "must" in bars or counted.name in PAY_BY else (2, 2)
    bottom = 3 + min(len(bars), _CHARTED)
    chart = BarChart(barDir="bar", gapWidth=50)
    if "must" in bars:
        chart.grouping, chart.overlap = "stacked", 100
    chart.add_data(Reference(sheet, first, 3, last, bottom), titles_from_data=True)
    chart.set_categories(Reference(sheet, 1, 4, 1, bottom))
    chart.x_axis.scaling.orientation = "maxMin"
    chart.x_axis.delete = chart.y_axis.delete = False  # openpyxl hides them otherwise
    chart.width, chart.height = 18, 11
    for series, colour in zip(chart.series, _COLOURS, strict=False):
        series.graphicalProperties.solidFill = colour
    sheet.add_chart(chart, "F4")


def _listing(
    book: openpyxl.Workbook, title: str, widths: dict[str, int], rows: Iterator[Sequence[Any]]
) -> None:
    """Rows past one sheet's room go on to another, which openpyxl numbers."""
    while part := list(islice(rows, _SHEET_ROWS)):
        sheet = _sheet(book, title, list(widths.values()))
        sheet.freeze_panes = "A2"
        sheet.auto_filter.ref = f"A1:{get_column_letter(len(widths))}{len(part) + 1}"
        _append(sheet, widths, bold=True)
        for row in part:
            _append(sheet, row)


def _jobs(captions: Captions) -> Iterator[Sequence[Any]]:
    cards = captions.selection.cards

    def labels(chart: str, column: str) -> "pd.Series[str]":
        return cards[column].map(lambda label: captions.label(chart, label), na_action="ignore")

    return zip(
        cards["posting"] + 1, captions.roles(cards), cards["place"], labels("degree", "degree"),
        cards["years"], cards["pay_quote"], labels("other_pay", "pay_basis"), cards["pay_low"],
        cards["pay_high"], strict=True,
    )  # fmt: skip


def _quotes(captions: Captions, tallies: Iterable[Tally]) -> Iterator[Sequence[Any]]:
    for counted in tallies:
        title = captions.say(f"chart_{counted.name}")
        rows = counted.quotes.reindex(columns=["label", "posting", "quote", "need", "line"])
        for label, posting, quote, need, line in rows.itertuples(index=False):
            said = None if pd.isna(need) else captions.say(need)
            yield title, captions.label(counted.name, label), posting + 1, quote, said, line


def write_excel_report(captions: Captions, path: Path) -> None:
    say, book = captions.say, openpyxl.Workbook(write_only=True)
    tallies = [tally(captions.selection, name) for name in CHARTS]
    jobs = {
        "row": 8, "role": 30, "place": 18, "chart_degree": 14, "chart_years": 18, "pay": 20,
        "basis": 24, "monthly_low": 14, "monthly_high": 14,
    }  # fmt: skip
    quotes = {"chart": 24, "name": 22, "row": 8, "quote": 26, "need": 12, "line": 70}
    try:
        _overview(book, captions)
        for counted in tallies:
            _tally_sheet(book, captions, counted)
        for title, widths, rows in (
            ("sheet_jobs", jobs, _jobs(captions)),
            ("sheet_quotes", quotes, _quotes(captions, tallies)),
        ):
            _listing(book, say(title), {say(key): width for key, width in widths.items()}, rows)
    finally:
        book.save(path)  # also when interrupted: only saving removes openpyxl's scratch files
