"""Read one sheet of an Excel workbook.

xlsx goes through openpyxl, which streams: pandas and calamine build the whole rectangle first,
gigabytes for one far-away cell. Only calamine reads xls.
"""

import re
import subprocess
import sys
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cache
from itertools import chain, islice, repeat
from pathlib import Path
from typing import Any, TypeAlias

import openpyxl
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from . import sizes
from .columns import posting_weight
from .excel_text import unescape
from .layout import table_from_grid
from .table import Cell, Row, Table

# Each sheet's name and whether it is visible, and a function that streams a sheet's rows.
Book: TypeAlias = tuple[dict[str, bool], Callable[[str], Iterator[Row]]]

_XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
_EXCEL_ROWS = 1_048_576
_SAMPLE_ROWS = 200
_ZERO_PADDED = re.compile("0{2,30}")
_TRY_XLS = """
import contextlib, sys, python_calamine
with contextlib.suppress(ImportError, ValueError):  # no such limit on Windows or macOS
    import resource
    resource.setrlimit(resource.RLIMIT_AS, (500_000_000, 500_000_000))
with open(sys.argv[1], "rb") as file:
    python_calamine.CalamineWorkbook.from_filelike(file)
"""

# openpyxl warns of each style and extension that it skips; only values are read here.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


class _NoSuchSheetError(ValueError):
    pass


def read_workbook(source: Path, sheet: str | None) -> Table:
    with source.open("rb") as file:
        is_xls = file.read(4) == _XLS_SIGNATURE  # exports often carry the wrong suffix
    try:
        with ExitStack() as stack:
            visible, rows_of = _open_xls(source, stack) if is_xls else _open_xlsx(source, stack)
            name = _likeliest(source, visible, rows_of) if sheet is None else _named(sheet, visible)
            grid = _grid(rows_of(name))
    except (sizes.TooLargeError, _NoSuchSheetError):
        raise
    except Exception as error:  # a damaged workbook fails in dozens of ways
        raise ValueError(
            f"{source.name} cannot be read as a workbook: it is damaged, has a password, or is a "
            "web page or text under an Excel name. Open it in Excel and save it as .xlsx or .csv."
        ) from error
    return replace(table_from_grid(source, grid, blank=None), sheet=name, sheets=list(visible))


def _named(wanted: str, names: Iterable[str]) -> str:
    for name in names:
        if name.strip().casefold() == wanted.strip().casefold():
            return name
    raise _NoSuchSheetError(f'There is no sheet "{wanted}". The sheets are: {", ".join(names)}.')


def _likeliest(
    source: Path, visible: dict[str, bool], rows_of: Callable[[str], Iterator[Row]]
) -> str:
    def promise(name: str) -> tuple[bool, float, bool]:
        try:
            grid = _grid(islice(rows_of(name), _SAMPLE_ROWS))
        except sizes.TooLargeError:
            return False, 0, True
        weight = posting_weight(table_from_grid(source, grid, blank=None))
        return visible[name] and weight > 0, weight, bool(grid)

    return max(visible, key=promise)


def _grid(rows: Iterable[Row]) -> list[Row]:
    """The rows up to the last value: Excel also stores cells that hold only a format."""
    grid: list[Row] = []
    widest = visited = characters = 0
    for index, row in enumerate(islice(rows, _EXCEL_ROWS)):
        visited += len(row)
        if visited > 4 * sizes.MAX_CELLS:
            raise sizes.TooLargeError("it has millions of empty, formatted cells")
        while row and row[-1] is None:
            row.pop()
        if row:
            widest = max(widest, len(row))
            sizes.check_shape(index + 1, widest, sizes.MAX_HEAD_ROWS)
            # One stored text can fill any number of cells.
            characters += sum(len(cell) for cell in row if isinstance(cell, str))
            if characters > sizes.MAX_UNPACKED_BYTES:
                raise _unpacks_too_large()
            grid.extend([] for _ in range(index - len(grid)))
            grid.append(row)
    return grid


def _unpacks_too_large() -> ValueError:
    return sizes.TooLargeError(f"it unpacks to more than {sizes.MAX_UNPACKED_BYTES // 10**6} MB")


def _open_xlsx(source: Path, stack: ExitStack) -> Book:
    with zipfile.ZipFile(source) as archive:
        if sum(part.file_size for part in archive.infolist()) > sizes.MAX_UNPACKED_BYTES:
            raise _unpacks_too_large()

    @cache
    def book(results: bool) -> Any:
        file = stack.enter_context(source.open("rb"))
        opened = openpyxl.load_workbook(file, read_only=True, data_only=results, keep_links=False)
        for sheet in opened.worksheets:
            sheet.reset_dimensions()  # the declared size is often wrong
        return stack.enter_context(closing(opened))

    def rows_of(name: str) -> Iterator[Row]:
        results = None  # a second pass, begun only if there is a formula
        for number, cells in enumerate(book(False)[name].iter_rows(), 1):
            if results is None and any(cell.data_type == "f" for cell in cells):
                results = book(True)[name].iter_rows(min_row=number)
            yield list(map(_xlsx_value, cells, next(results) if results else cells))

    return {
        sheet.title: sheet.sheet_state == "visible" for sheet in book(False).worksheets
    }, rows_of


def _xlsx_value(cell: Any, result: Any) -> Cell:
    value = result.value
    if value is None and result.data_type != "str" and isinstance(cell.value, str):
        value = cell.value  # a formula never calculated: usually a text that starts with "="
    if isinstance(value, str):
        return unescape(value)
    if type(value) is int and _ZERO_PADDED.fullmatch(cell.number_format):
        return str(value).zfill(len(cell.number_format))  # the ID 007, stored as 7
    return value


def _open_xls(source: Path, stack: ExitStack) -> Book:
    # calamine ends the process when a damaged or sparse file asks for too much memory,
    # so a child with a memory limit opens it first.
    command = [sys.executable, "-P", "-c", _TRY_XLS, str(source)]
    trial = subprocess.run(command, capture_output=True, timeout=60, check=False)
    if b"memory allocation" in trial.stderr:
        raise sizes.TooLargeError("it spans too many cells, or the file is damaged")
    trial.check_returncode()
    book = CalamineWorkbook.from_filelike(stack.enter_context(source.open("rb")))

    def rows_of(name: str) -> Iterator[Row]:
        sheet = book.get_sheet_by_name(name)
        if sheet.start is not None:
            for row in sheet.iter_rows():
                yield list(chain(repeat(None, sheet.start[1]), map(_xls_value, row)))

    sheets = (sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet)
    return {sheet.name: sheet.visible == SheetVisibleEnum.Visible for sheet in sheets}, rows_of


def _xls_value(value: Cell) -> Cell:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return None if value == "" else value
