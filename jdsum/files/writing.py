"""Write a table back with more columns, all at once or not at all."""

import csv
import datetime
import json
import math
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeAlias

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font

from jdsum.wording import UserError

from . import check_not_an_input, check_not_read_only, replacing
from .table import Cell, Row, Table, as_text

Added: TypeAlias = Mapping[str, Sequence[str | float | None]]

OUTPUT_SUFFIXES = (".xlsx", ".csv", ".jsonl")
_EXCEL_CELL_LENGTH = 32_767
_EXCEL_EXACT_BELOW = 10**15
_LINK_FONT = Font(color="0563C1", underline="single")
_FORMULA = re.compile(r"\s*[=+\-@]")
_HARMLESS = re.compile(r"\s*-(\d[\d,]*(\.\d+)?([eE][+-]?\d+)?%?)?\s*")
_NOT_XML = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def check_output(
    source: Path, target: Path, table: Table | None = None, kinds: Sequence[str] = OUTPUT_SUFFIXES
) -> None:
    """Refuse a target before the work starts; with `table`, also cells that will not fit in it."""
    if target.suffix.lower() not in kinds:
        raise UserError("cannot_write_kind", name=target.name, kinds=", ".join(kinds))
    if not os.access(target.parent, os.W_OK):
        raise UserError("cannot_write_folder", path=target.parent)
    if target.is_dir():
        raise UserError("output_is_folder", path=target)
    check_not_an_input(target, source)
    check_not_read_only(target)
    if table is not None and target.suffix.lower() == ".xlsx":
        for number, row in enumerate(_grid(table, {}), 1):
            for column, cell in enumerate(row, 1):
                _excel_text(cell, number, column)


def write_table(table: Table, added: Added, target: Path) -> list[str]:
    """Write to a target that `check_output` passed. Returns the names given to the `added`."""
    check_not_an_input(target, table.source)
    renamed: dict[str, list[str | float | None]] = {}
    for name, values in added.items():
        while name.casefold() in map(str.casefold, [*table.columns, *renamed]):
            name = f"jdsum_{name}"
        renamed[name] = [None if value != value else value for value in values]  # NaN is blank
    write = {".xlsx": _write_xlsx, ".csv": _write_csv, ".jsonl": _write_json_lines}
    try:
        with replacing(target) as draft:
            write[target.suffix.lower()](table, renamed, draft)
    except RecursionError:
        raise UserError("json_too_deep") from None
    return list(renamed)


def _grid(table: Table, added: Added) -> Iterator[Row]:
    yield from table.title_rows
    yield [*(table.header or table.columns), *added]
    for row, *values in zip(table.rows, *added.values(), strict=True):
        yield [*row, *values]


def _with_percentages(table: Table) -> Table:
    """For outputs with no number formats, where 15% would show as 0.15."""
    rows, first = [list(row) for row in table.rows], len(table.title_rows) + 1
    for (row, column), number_format in table.number_formats.items():
        value = rows[row - first][column] if row >= first else None
        if type(value) in (int, float) and re.search(r"[0#]%", number_format):
            rows[row - first][column] = f"{Decimal(str(value)).scaleb(2):f}%"
    return replace(table, rows=rows)


def _write_csv(table: Table, added: Added, path: Path) -> None:
    table = _with_percentages(table)
    # Excel needs the byte-order mark to read UTF-8.
    with path.open("w", encoding="utf-8-sig", errors="backslashreplace", newline="") as file:
        csv.writer(file).writerows(map(_csv_text, row) for row in _grid(table, added))


def _csv_text(cell: Cell) -> str:
    text = as_text(cell)
    return f"'{text}" if _FORMULA.match(text) and not _HARMLESS.fullmatch(text) else text


def _write_json_lines(table: Table, added: Added, path: Path) -> None:
    table = _with_percentages(table)
    records = table.records or (dict(zip(table.columns, row, strict=True)) for row in table.rows)
    # backslashreplace turns a lone surrogate into its JSON escape.
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
        for record, *values in zip(records, *added.values(), strict=True):
            whole = record | dict(zip(added, values, strict=True))
            file.write(json.dumps(whole, ensure_ascii=False, default=str) + "\n")


def _write_xlsx(table: Table, added: Added, path: Path) -> None:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet(re.sub(r"[\\*?:/\[\]\x00-\x1f]", " ", table.sheet or "Sheet1"))

    def stored(cell: Any, row: int, column: int) -> Cell:
        place = (row - 1, column - 1)
        if _excel_keeps(cell):
            written = WriteOnlyCell(sheet, cell)
            if place in table.number_formats:
                written.number_format = table.number_formats[place]
        elif as_text(cell):
            written = text_cell(sheet, cell, row, column)
        else:
            return None
        if place in table.links:
            written.hyperlink, written.font = table.links[place], _LINK_FONT
        return written

    try:
        for number, row in enumerate(_grid(table, added), 1):
            sheet.append([stored(cell, number, column) for column, cell in enumerate(row, 1)])
    finally:
        book.save(path)  # also when interrupted: only saving removes openpyxl's scratch file


def text_cell(sheet: Any, cell: Cell, row: int, column: int) -> Any:
    written = WriteOnlyCell(sheet, _excel_text(cell, row, column))
    written.data_type = "s"  # or "=1+1" would be a formula and "#N/A" an error
    return written


def _excel_keeps(cell: Cell) -> bool:
    if isinstance(cell, int | float):
        return abs(cell) < (_EXCEL_EXACT_BELOW if isinstance(cell, int) else math.inf)
    return isinstance(cell, datetime.date | datetime.time | datetime.timedelta)


def _excel_text(cell: Cell, row: int, column: int) -> str:
    """A workbook stores what XML forbids as _x000B_. openpyxl would cut a long text silently."""
    text = _NOT_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", as_text(cell))
    if len(text.encode("utf-16-le")) > 2 * _EXCEL_CELL_LENGTH:
        raise UserError("cell_too_long", row=row, column=column, limit=_EXCEL_CELL_LENGTH)
    return text
