"""Read one sheet of an Excel workbook.

pandas and calamine build the whole rectangle first, gigabytes for one far-away cell, and drop
the number formats. openpyxl and xlrd do neither.
"""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias

import openpyxl
import xlrd
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel
from openpyxl.utils.escape import unescape

from jdsum.wording import UserError

from . import sizes
from .columns import posting_weight
from .layout import table_from_grid
from .table import Cell, Row, Table, find_name

# Each sheet's name and whether it is visible, and a function that streams a sheet's rows.
Book: TypeAlias = tuple[dict[str, bool], Callable[[str], Iterator[Row]]]

_EXCEL_ROWS = 1_048_576
_SAMPLE_ROWS = 200

# openpyxl warns of each style and extension that it skips.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def read_workbook(source: Path, sheet: str | None) -> Table:
    data = source.read_bytes()

    def promise(name: str) -> tuple[bool, float, bool]:
        try:
            grid = _grid(islice(rows_of(name), _SAMPLE_ROWS))
        except UserError:
            return False, 0, True
        weight = posting_weight(table_from_grid(source, grid, blank=None))
        return visible[name] and weight > 0, weight, bool(grid)

    try:
        # Exports often carry the wrong suffix.
        visible, rows_of = _xlsx(data) if data.startswith(b"PK") else _xls(data)
        name = max(visible, key=promise) if sheet is None else find_name(sheet, visible, "sheet")
        grid = _grid(rows_of(name))
    except UserError:
        raise
    except Exception as error:  # a damaged workbook fails in dozens of ways
        raise UserError("not_a_workbook", name=source.name) from error
    return replace(table_from_grid(source, grid, blank=None), sheet=name, sheets=list(visible))


def _grid(rows: Iterable[Row]) -> list[Row]:
    """The rows up to the last value: Excel also stores cells that hold only a format."""
    grid: list[Row] = []
    widest = visited = characters = 0
    for index, row in enumerate(islice(rows, _EXCEL_ROWS)):
        visited += len(row)
        sizes.check_size("formatted_cells", visited, 4 * sizes.MAX_CELLS)
        while row and row[-1] is None:
            row.pop()
        if row:
            widest = max(widest, len(row))
            sizes.check_shape(index + 1, widest, sizes.MAX_HEAD_ROWS)
            # One stored text can fill any number of cells.
            characters += sum(len(cell) for cell in row if isinstance(cell, str))
            sizes.check_unpacked(characters)
            grid.extend([] for _ in range(index - len(grid)))
            grid.append(row)
    return grid


def _as_shown(value: Cell, number_format: str) -> Cell:
    if type(value) is int and re.fullmatch("0{2,30}", number_format):
        return str(value).zfill(len(number_format))  # the ID 007, stored as 7
    if isinstance(value, datetime.datetime) and "h" not in number_format.lower():
        return value.date() if value.time() == datetime.time() else value
    return value


def _xlsx(data: bytes) -> Book:
    sizes.check_unpacked(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).filelist))

    @cache
    def book(results: bool) -> Any:
        opened = openpyxl.load_workbook(io.BytesIO(data), True, data_only=results, keep_links=False)
        for sheet in opened.worksheets:
            sheet.reset_dimensions()  # the declared size is often wrong
        return opened

    def value_of(cell: Any, result: Any) -> Cell:
        value = result.value
        if value is None and result.data_type != "str" and isinstance(cell.value, str):
            value = cell.value  # a formula never calculated: usually a text that starts with "="
        return unescape(value) if isinstance(value, str) else _as_shown(value, cell.number_format)

    def rows_of(name: str) -> Iterator[Row]:
        results = None  # a second pass, begun only if there is a formula
        for number, cells in enumerate(book(False)[name].iter_rows(), 1):
            if results is None and any(cell.data_type == "f" for cell in cells):
                results = book(True)[name].iter_rows(min_row=number)
            yield list(map(value_of, cells, next(results) if results else cells))

    sheets = book(False).worksheets
    return {sheet.title: sheet.sheet_state == "visible" for sheet in sheets}, rows_of


def _xls(data: bytes) -> Book:
    # What xlrd calls corruption is how several export libraries write, and Excel opens it.
    book = xlrd.open_workbook(
        file_contents=data, logfile=io.StringIO(), formatting_info=True, ragged_rows=True,
        ignore_workbook_corruption=True,
    )  # fmt: skip

    def value_of(cell: Any) -> Cell:
        value = None if cell.value == "" else cell.value
        match cell.ctype:
            case xlrd.XL_CELL_DATE:
                value = from_excel(value, MAC_EPOCH if book.datemode else WINDOWS_EPOCH)
            case xlrd.XL_CELL_BOOLEAN:
                value = bool(value)
            case xlrd.XL_CELL_ERROR:
                value = xlrd.error_text_from_code[value]
            case xlrd.XL_CELL_NUMBER if cell.value.is_integer():
                value = int(cell.value)
        return _as_shown(
            value, book.format_map[book.xf_list[cell.xf_index].format_key].format_str or ""
        )

    def rows_of(name: str) -> Iterator[Row]:
        return (list(map(value_of, row)) for row in book.sheet_by_name(name))

    return {sheet.name: not sheet.visibility for sheet in book.sheets()}, rows_of
