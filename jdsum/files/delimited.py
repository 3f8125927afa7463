"""Read CSV and its relatives.

This uses the csv module because pandas shifts or drops the fields of a row that has too many.
"""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import mode

from .clues import is_prose, names_postings
from .layout import find_header, table_from_grid
from .sizes import MAX_FILE_BYTES, MAX_HEAD_ROWS, check_separators, check_shape
from .table import Row, Table, is_blank

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_SEPARATOR_LINE = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_ONE_COLUMN = "\x1f"  # a separator that postings do not contain
_SAMPLE_CHARACTERS = 200_000

csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))


def read_delimited(source: Path, text: str) -> Table:
    if declared := _SEPARATOR_LINE.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _find_separator(text, ",\t;|" if source.suffix.lower() == ".csv" else "\t,;|")
    check_separators(text, separator)
    grid: list[Row] = []
    unclosed = set()
    widest = 0
    for row, quotes_pair_up in _records(text, separator):
        if not quotes_pair_up:
            unclosed.add(len(grid))
        grid.append(row)
        widest = max(widest, len(row))
        check_shape(len(grid), widest, MAX_HEAD_ROWS)
    while grid and not grid[-1]:
        grid.pop()

    width = _width(grid, find_header(grid))
    problems = {
        index: f"{len(row)} fields where {width} were expected"
        for index, row in enumerate(grid)
        if not all(map(is_blank, row[width:]))
    } | dict.fromkeys(unclosed, "a quotation mark is not closed")
    table = table_from_grid(source, grid, blank="")
    start = len(grid) - len(table.rows)
    return replace(table, problems={i - start: problems[i] for i in sorted(problems) if i >= start})


def _records(text: str, separator: str) -> Iterator[tuple[Row, bool]]:
    """Each record, and whether its quotes pair up. A stray quote costs only its own line."""
    start = end = reread = 0

    def lines() -> Iterator[str]:
        nonlocal end
        for line in _LINE.finditer(text, start):
            end = line.end()
            yield line[0]

    while start < len(text):
        try:
            for fields in csv.reader(lines(), delimiter=separator, strict=True):
                start = end
                yield list(fields), True
        except csv.Error:
            reread += end - start
            if reread > 5 * len(text) + _SAMPLE_CHARACTERS:  # keeps the time linear
                raise ValueError("Too many quotation marks in the file are not closed.") from None
            line = next(lines()).rstrip("\r\n")
            start = end
            paired = line.count('"') % 2 == 0
            yield list(line.split(separator)), paired


def _width(grid: list[Row], header_index: int | None) -> int:
    if header_index is None:
        return mode([len(row) for row in grid if row] or [0])
    return len(grid[header_index])


def _find_separator(text: str, candidates: str) -> str:
    fits = {separator: _fit(text[:_SAMPLE_CHARACTERS], separator) for separator in candidates}
    best = max(fits, key=fits.__getitem__)
    return best if fits[best] else _ONE_COLUMN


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
