"""Tell the title, the header and the data apart in a grid of cells."""

import re
from pathlib import Path
from statistics import median_high

from .clues import is_prose, names_postings
from .sizes import MAX_HEAD_ROWS, check_shape
from .table import Cell, Row, Table, column_names, is_blank

_LONGER_THAN_A_NAME = re.compile(r"[\u4e00-\u9fff]{8}")
_NUMBER_OR_DATE = re.compile(r"[\d\s.:/+-]+")


def find_header(grid: list[Row]) -> int | None:
    """The index of the header row, or None if the data starts at once."""
    filled = {
        index: cells
        for index, row in enumerate(grid[:MAX_HEAD_ROWS])
        if (cells := [cell for cell in row if not is_blank(cell)])
    }
    if not filled:
        return None
    usual_width = median_high(map(len, filled.values()))
    wide = [index for index, cells in filled.items() if 2 * len(cells) > usual_width]
    named = []
    for index, cells in filled.items():
        prose = sum(map(is_prose, cells))
        if any(map(names_postings, cells)) and 4 * prose < len(cells):
            named.append(index)
        elif prose and index in wide and (named or len(cells) > 1):
            break  # the data has begun
    if named:
        # A title such as 职位描述汇总表 has fewer cells than the header, or a longer text.
        best = max(named, key=lambda index: (len(filled[index]), -len(str(filled[index]))))
        if len(filled[best]) > 1 or not any(index > best for index in wide[:1]):
            return best
    if all(map(_is_name, filled[wide[0]])) and not _is_short_posting(grid, wide):
        return wide[0]
    return named[0] if named else None


def _is_name(cell: Cell) -> bool:
    return isinstance(cell, str) and not is_prose(cell) and not _NUMBER_OR_DATE.fullmatch(cell)


def _is_short_posting(grid: list[Row], wide: list[int]) -> bool:
    """Whether the first row has, over the next one's longest text, more than a name would be."""
    pairs = zip(grid[wide[0]], grid[wide[1]], strict=False) if len(wide) > 1 else ()
    above, below = max(pairs, key=lambda pair: len(str(pair[1])), default=("", ""))
    return is_prose(below) and bool(_LONGER_THAN_A_NAME.search(str(above)))


def table_from_grid(source: Path, grid: list[Row], blank: Cell) -> Table:
    """Split a grid into a table, padding its rows in place with `blank`."""
    header_index = find_header(grid)
    start = 0 if header_index is None else header_index + 1
    width = max(map(len, grid[header_index:]), default=0)
    check_shape(len(grid), width, start)
    for row in grid[header_index:]:
        row.extend([blank] * (width - len(row)))
    header = None if header_index is None else grid[header_index]
    columns = column_names(header or [None] * width)
    return Table(source, columns, grid[start:], header, title_rows=grid[: header_index or 0])
