"""Write a table back with more columns, all at once or not at all."""

import csv
import datetime
import json
import math
import os
import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

import openpyxl
from openpyxl.cell import WriteOnlyCell

from .excel_text import escape
from .plain import check_not_an_input
from .table import Cell, Row, Table, as_text

Added: TypeAlias = Mapping[str, Sequence[str | float | None]]

OUTPUT_SUFFIXES = (".xlsx", ".csv", ".jsonl")
_EXCEL_CELL_LENGTH = 32_767
_EXCEL_LARGEST_EXACT = 999_999_999_999_999
_FORMULA = re.compile(r"\s*[=+\-@]")
_HARMLESS = re.compile(r"\s*-(\d[\d,]*(\.\d+)?([eE][+-]?\d+)?%?)?\s*")


def check_output(source: Path, target: Path, table: Table | None = None) -> None:
    """Refuse a target before the work starts; with `table`, also cells that will not fit in it."""
    if target.suffix.lower() not in OUTPUT_SUFFIXES:
        raise ValueError(f"Cannot write {target.name}: use one of {', '.join(OUTPUT_SUFFIXES)}.")
    if not os.path.isdir(target.parent):
        raise ValueError(f"The folder {target.parent} does not exist.")
    if os.path.isdir(target):
        raise ValueError(f"{target} is a folder.")
    if not os.access(target.parent, os.W_OK):
        raise ValueError(f"The folder {target.parent} is read-only.")
    check_not_an_input(target, source)
    if table is not None and target.suffix.lower() == ".xlsx":
        _check_cells_fit(table, {})


def write_table(table: Table, added: Added, target: Path) -> list[str]:
    """Write the table and the `added` columns. Returns the names that those were given."""
    check_output(table.source, target)
    renamed: dict[str, Sequence[str | float | None]] = {}
    taken = {name.casefold() for name in table.columns}
    for name, values in added.items():
        if len(values) != len(table.rows):
            raise ValueError(f'"{name}" has {len(values)} values for {len(table.rows)} rows.')
        while name.casefold() in taken:
            name = f"jdsum_{name}"
        taken.add(name.casefold())
        renamed[name] = [None if isinstance(v, float) and math.isnan(v) else v for v in values]
    write = {".xlsx": _write_xlsx, ".csv": _write_csv, ".jsonl": _write_json_lines}
    try:
        # Beside the target, so that the rename stays within one file system.
        with tempfile.TemporaryDirectory(prefix=".jdsum-", dir=target.parent) as folder:
            draft = Path(folder, "draft")
            write[target.suffix.lower()](table, renamed, draft)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
    except OSError as error:
        raise ValueError(f"Cannot write {target}: {error.strerror}.") from error
    except RecursionError:
        raise ValueError(f"Cannot write {target}: a JSON value is nested too deeply.") from None
    return list(renamed)


def _grid(table: Table, added: Added) -> Iterator[Row]:
    yield from table.title_rows
    yield [*(table.header or table.columns), *added]
    for index, row in enumerate(table.rows):
        yield [*row, *(values[index] for values in added.values())]


def _write_csv(table: Table, added: Added, path: Path) -> None:
    # Excel needs the byte-order mark to read UTF-8.
    with path.open("w", encoding="utf-8-sig", errors="backslashreplace", newline="") as file:
        csv.writer(file).writerows(map(_csv_text, row) for row in _grid(table, added))


def _csv_text(cell: Cell) -> str:
    text = as_text(cell)
    return f"'{text}" if _FORMULA.match(text) and not _HARMLESS.fullmatch(text) else text


def _write_json_lines(table: Table, added: Added, path: Path) -> None:
    keys = [str(key) for key in table.header or ()] if table.row_keys else table.columns
    # backslashreplace turns a lone surrogate into its JSON escape.
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
        for index, row in enumerate(table.rows):
            record = dict(zip(keys, row, strict=True))
            if table.row_keys:
                record = {key: record[key] for key in table.row_keys[index]}
            record |= {name: values[index] for name, values in added.items()}
            file.write(json.dumps(record, ensure_ascii=False, default=str) + "\n")


def _write_xlsx(table: Table, added: Added, path: Path) -> None:
    _check_cells_fit(table, added)
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet(re.sub(r"[\\*?:/\[\]\x00-\x1f]", " ", table.sheet or "Sheet1"))

    def stored(cell: Cell) -> Cell:
        if _excel_keeps(cell):
            return cell
        text = WriteOnlyCell(sheet, escape(as_text(cell)))
        text.data_type = "s"  # or "=1+1" would be a formula and "#N/A" an error
        return text

    try:
        for row in _grid(table, added):
            sheet.append([None if cell == "" else stored(cell) for cell in row])
    finally:
        book.save(path)  # also when interrupted: only saving removes openpyxl's scratch file


def _excel_keeps(cell: Cell) -> bool:
    if isinstance(cell, int):
        return abs(cell) <= _EXCEL_LARGEST_EXACT
    if isinstance(cell, float):
        return math.isfinite(cell)
    return cell is None or isinstance(cell, datetime.date | datetime.time | datetime.timedelta)


def _check_cells_fit(table: Table, added: Added) -> None:
    for row_number, row in enumerate(_grid(table, added), 1):
        for column_number, cell in enumerate(row, 1):
            text = as_text(cell)
            # Excel counts UTF-16 units, and an escaped character takes seven.
            if (
                7 * len(text) > _EXCEL_CELL_LENGTH
                and len(escape(text).encode("utf-16-le")) > 2 * _EXCEL_CELL_LENGTH
            ):
                raise ValueError(
                    f"Row {row_number}, column {column_number} is longer than the "
                    f"{_EXCEL_CELL_LENGTH:,} characters that an Excel cell holds. "
                    "Write .csv or .jsonl instead."
                )
