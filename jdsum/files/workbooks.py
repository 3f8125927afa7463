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
from typing import Any, NamedTuple, TypeAlias
from xml.etree import ElementTree

import openpyxl
import xlrd
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.utils import coordinate_to_tuple
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import REL_NS

from jdsum.wording import UserError

from . import sizes
from .columns import posting_weight
from .layout import table_from_grid
from .table import Cell, Place, Row, Table, find_name

Stored: TypeAlias = tuple[Cell, str]  # a value and its number format

_EXCEL_ROWS = 1_048_576
_SAMPLE_ROWS = 200
_LINK_FORMULA = re.compile(r'=HYPERLINK\("([^"]+)"(?:, ?"([^"]*)"|,[^"]*)?\)', re.IGNORECASE)

# openpyxl warns of each style and extension that it skips.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


class _Book(NamedTuple):
    visible: dict[str, bool]  # by the sheet's name
    rows: Callable[[str], Iterator[list[Stored]]]
    links: Callable[[str], dict[Place, str]]  # once the rows have been read


def read_workbook(source: Path, sheet: str | None) -> Table:
    data = source.read_bytes()

    def promise(name: str) -> tuple[bool, float, bool]:
        try:
            grid, _ = _grid(islice(book.rows(name), _SAMPLE_ROWS))
        except UserError:
            return False, 0, True
        weight = posting_weight(table_from_grid(source, grid, blank=None))
        return book.visible[name] and weight > 0, weight, bool(grid)

    try:
        # Exports often carry the wrong suffix.
        book = _xlsx(data) if data.startswith(b"PK") else _xls(data)
        names = list(book.visible)
        name = max(names, key=promise) if sheet is None else find_name(sheet, names, "sheet")
        grid, formats = _grid(book.rows(name))
        links = book.links(name)
    except UserError:
        raise
    except Exception as error:  # a damaged workbook fails in dozens of ways
        raise UserError("not_a_workbook", name=source.name) from error
    table = table_from_grid(source, grid, blank=None)
    if table.header is None:  # It will gain one.
        formats, links = ({(r + 1, c): v for (r, c), v in by.items()} for by in (formats, links))
    return replace(table, sheet=name, sheets=names, number_formats=formats, links=links)


def _grid(rows: Iterable[list[Stored]]) -> tuple[list[Row], dict[Place, str]]:
    """The rows up to the last value: Excel also stores cells that hold only a format."""
    grid: list[Row] = []
    formats = {}
    widest = visited = characters = 0
    for index, row in enumerate(islice(rows, _EXCEL_ROWS)):
        visited += len(row)
        sizes.check_size("formatted_cells", visited, 4 * sizes.MAX_CELLS)
        while row and row[-1][0] is None:
            row.pop()
        if row:
            widest = max(widest, len(row))
            sizes.check_shape(index + 1, widest, sizes.MAX_HEAD_ROWS)
            # One stored text can fill any number of cells.
            characters += sum(len(cell) for cell, _ in row if isinstance(cell, str))
            sizes.check_unpacked(characters)
            grid.extend([] for _ in range(index - len(grid)))
            grid.append([_as_shown(*cell) for cell in row])
            for column, (value, number_format) in enumerate(row):
                if not isinstance(value, str | None) and number_format != "General":
                    formats[index, column] = number_format
    return grid, formats


def _as_shown(value: Cell, number_format: str) -> Cell:
    if type(value) is int and re.fullmatch("0{2,30}", number_format):
        return str(value).zfill(len(number_format))  # the ID 007, stored as 7
    if isinstance(value, datetime.datetime) and "h" not in number_format.lower():
        return value.date() if value.time() == datetime.time() else value
    return value


def _xlsx(data: bytes) -> _Book:
    archive = zipfile.ZipFile(io.BytesIO(data))
    sizes.check_unpacked(sum(part.file_size for part in archive.infolist()))
    by_formula: dict[tuple[str, Place], str] = {}

    @cache
    def book(results: bool) -> Any:
        opened = openpyxl.load_workbook(io.BytesIO(data), True, data_only=results, keep_links=False)
        for sheet in opened.worksheets:
            sheet.reset_dimensions()  # the declared size is often wrong
        return opened

    def stored(cell: Any, result: Any) -> Stored:
        value = result.value
        if cell.data_type == "f" and (link := _LINK_FORMULA.fullmatch(str(cell.value))):
            by_formula[cell.parent.title, (cell.row - 1, cell.column - 1)] = link[1]
            value = value or link[2] or link[1]
        if value is None and result.data_type != "str" and isinstance(cell.value, str):
            value = cell.value  # a formula never calculated: usually a text that starts with "="
        return unescape(value) if isinstance(value, str) else value, cell.number_format

    def rows_of(name: str) -> Iterator[list[Stored]]:
        results = None  # a second pass, begun only if there is a formula
        for number, cells in enumerate(book(False)[name].iter_rows(), 1):
            if results is None and any(cell.data_type == "f" for cell in cells):
                results = book(True)[name].iter_rows(min_row=number)
            yield list(map(stored, cells, next(results) if results else cells))

    def links_of(name: str) -> dict[Place, str]:
        """openpyxl does not give a streamed sheet's links: they stand after its last row."""
        links = {place: link for (sheet, place), link in by_formula.items() if sheet == name}
        part = book(False)[name]._worksheet_path
        if get_rels_path(part) in archive.namelist():
            targets = {to.id: to.Target for to in get_dependents(archive, get_rels_path(part))}
            for _, node in ElementTree.iterparse(archive.open(part)):
                if node.tag.endswith("}hyperlink") and (
                    to := targets.get(node.get(f"{{{REL_NS}}}id"))
                ):
                    row, column = coordinate_to_tuple(node.attrib["ref"].partition(":")[0])
                    links[row - 1, column - 1] = "#".join(filter(None, [to, node.get("location")]))
                node.clear()
        return links

    visible = {sheet.title: sheet.sheet_state == "visible" for sheet in book(False).worksheets}
    return _Book(visible, rows_of, links_of)


def _xls(data: bytes) -> _Book:
    # What xlrd calls corruption is how several export libraries write, and Excel opens it.
    book = xlrd.open_workbook(
        file_contents=data, logfile=io.StringIO(), formatting_info=True, ragged_rows=True,
        ignore_workbook_corruption=True,
    )  # fmt: skip

    def stored(cell: Any) -> Stored:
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
        style = book.format_map[book.xf_list[cell.xf_index].format_key]
        return value, style.format_str or "General"

    def rows_of(name: str) -> Iterator[list[Stored]]:
        return (list(map(stored, row)) for row in book.sheet_by_name(name))

    def links_of(name: str) -> dict[Place, str]:
        links = book.sheet_by_name(name).hyperlink_list
        return {(link.frowx, link.fcolx): link.url_or_path for link in links if link.type == "url"}

    return _Book({sheet.name: not sheet.visibility for sheet in book.sheets()}, rows_of, links_of)
