"""Open a file of any supported format as a table."""

from pathlib import Path

from . import sizes
from .delimited import read_delimited
from .json_lines import read_json_lines
from .plain import decode_text
from .table import Table, is_blank
from .workbooks import read_workbook

INPUT_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".jsonl", ".ndjson")


def read_table(path: Path, sheet: str | None = None) -> Table:
    """Read every row and column of a file, or raise a ValueError that says why not.

    Without `sheet`, a workbook gives the sheet that looks most like postings.
    """
    suffix = path.suffix.lower()
    if suffix not in INPUT_SUFFIXES:
        raise ValueError(f"Cannot read {path.name}: use one of {', '.join(INPUT_SUFFIXES)}.")
    try:
        if not path.is_file():
            raise ValueError(f"There is no file {path}.")
        if path.stat().st_size > sizes.MAX_FILE_BYTES:
            raise sizes.TooLargeError(f"the file is over {sizes.MAX_FILE_BYTES // 10**6} MB")
        if suffix in (".xlsx", ".xls"):
            table = read_workbook(path, sheet)
        elif sheet is not None:
            raise ValueError(f"{path.name} has no sheets: only .xlsx and .xls files do.")
        elif suffix in (".jsonl", ".ndjson"):
            table = read_json_lines(path, decode_text(path.read_bytes(), path.name))
        else:
            table = read_delimited(path, decode_text(path.read_bytes(), path.name))
    except OSError as error:
        raise ValueError(f"Cannot read {path}: {error.strerror}.") from error
    if all(is_blank(cell) for row in table.rows for cell in row):
        where = f'Sheet "{table.sheet}" of {path.name}' if table.sheet else path.name
        raise ValueError(f"{where} has no rows of data.")
    return table
