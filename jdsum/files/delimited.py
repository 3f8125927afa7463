"""Read CSV and its relatives. pandas would shift or drop the fields of a row with too many."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import mode

from jdsum.wording import UserError

from .clues import is_prose, names_postings
from .layout import find_header, table_from_grid
from .sizes import MAX_FILE_BYTES, MAX_HEAD_ROWS, check_separators, check_shape
from .table import Row, Table, is_blank

_SEPARATOR_LINE = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_ONE_COLUMN = "\x1f"  # a separator that postings do not contain
_SAMPLE_CHARACTERS = 200_000

csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))


def read_delimited(source: Path, text: str) -> Table:
    if declared := _SEPARATOR_LINE.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        candidates = ",\t;|" if source.suffix.lower() == ".csv" else "\t,;|"
        fits = {separator: _fit(text[:_SAMPLE_CHARACTERS], separator) for separator in candidates}
        separator = max(fits, key=fits.__getitem__) if any(fits.values()) else _ONE_COLUMN
    check_separators(text, separator)
    grid: list[Row] = []
    problems = {}
    widest = 0
    for row, quotes_pair_up in _records(text, separator):
        if not quotes_pair_up:
            problems[len(grid)] = UserError("quote_unclosed")
        grid.append(row)
        widest = max(widest, len(row))
        check_shape(len(grid), widest, MAX_HEAD_ROWS)
    while grid and not grid[-1]:
        grid.pop()
    width = _width(grid, find_header(grid))
    for index, row in enumerate(grid):
        if not all(map(is_blank, row[width:])):
            problems.setdefault(index, UserError("extra_fields", fields=len(row), width=width))
    table = table_from_grid(source, grid, blank="")
    start = len(grid) - len(table.rows)
    return replace(table, problems={i - start: problems[i] for i in problems if i >= start})


def _records(text: str, separator: str) -> Iterator[tuple[Row, bool]]:
    """Each record, and whether its quotes pair up. A stray quote costs only its own line."""
    file = io.StringIO(text, newline="")
    reread = 0
    while (start := file.tell()) < len(text):
        try:
            yield list(next(csv.reader(file, delimiter=separator, strict=True))), True
        except csv.Error:
            reread += file.tell() - start
            if reread > 5 * len(text) + _SAMPLE_CHARACTERS:  # keeps the time linear
                raise UserError("quotes_unclosed") from None
            file.seek(start)
            line = file.readline().rstrip("\r\n")
            yield list(line.split(separator)), line.count('"') % 2 == 0


def _width(grid: list[Row], header_index: int | None) -> int:
    if header_index is None:
        return mode([len(row) for row in grid if row] or [0])
    return len(grid[header_index])


def _fit(sample: str, separator: str) -> float:
    """How well a separator explains the sample: 0 if it only cuts sentences at their commas."""
    grid = [row for row, _ in islice(_records(sample, separator), MAX_HEAD_ROWS) if row]
    header_index = find_header(grid)
    width = _width(grid, header_index)
    if width < 2:
        return 0
    body = grid[header_index:]
    regular = sum(len(row) == width for row in body) / len(body)
    if header_index is not None and any(map(names_postings, body[0])):
        return 2 + regular
    if len(grid[0]) == 1 and names_postings(grid[0][0]):
        return 0
    if len(grid) == 1 and is_prose(grid[0][0]):
        return 0  # a lone posting: any count of commas would look regular
    if header_index == 0 or separator == "\t":
        return 1 + regular
    return regular if regular >= 0.8 else 0
