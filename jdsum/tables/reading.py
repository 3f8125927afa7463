"""Open a file of any supported format as a table."""

from pathlib import Path

import charset_normalizer

from . import limits
from .delimited import read_delimited
from .json_lines import read_json_lines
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
        if path.stat().st_size > limits.MAX_FILE_BYTES:
            raise limits.TooLargeError(f"the file is over {limits.MAX_FILE_BYTES // 10**6} MB")
        if suffix in (".xlsx", ".xls"):
            table = read_workbook(path, sheet)
        elif sheet is not None:
            raise ValueError(f"{path.name} has no sheets: only .xlsx and .xls files do.")
        elif suffix in (".jsonl", ".ndjson"):
            table = read_json_lines(path, _read_text(path))
        else:
            table = read_delimited(path, _read_text(path))
    except OSError as error:
        raise ValueError(f"Cannot read {path}: {error.strerror}.") from error
    if all(is_blank(cell) for row in table.rows for cell in row):
        where = f'Sheet "{table.sheet}" of {path.name}' if table.sheet else path.name
        raise ValueError(f"{where} has no rows of data.")
    return table


def _read_text(path: Path) -> str:
    encodings = ["utf_8", "utf_16", "gb18030"]
    # The default threshold rejects some real GBK postings for their many symbols.
    text = charset_normalizer.from_bytes(
        path.read_bytes(), cp_isolation=encodings, threshold=10
    ).best()
    if text is None:
        raise ValueError(f"{path.name} is not text in UTF-8, UTF-16 or GBK. Save it as UTF-8.")
    return str(text)
