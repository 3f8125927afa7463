"""Open a file of any supported format as a table."""

from pathlib import Path

from jdsum.wording import UserError

from . import decode_text
from .delimited import read_delimited
from .json_lines import read_json_lines
from .sizes import MAX_FILE_BYTES, check_size
from .table import Table, is_blank
from .workbooks import read_workbook

INPUT_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".jsonl", ".ndjson")


def read_table(path: Path, sheet: str | None = None) -> Table:
    """Without `sheet`, a workbook gives the sheet that looks most like postings."""
    suffix = path.suffix.lower()
    if suffix not in INPUT_SUFFIXES:
        raise UserError("cannot_read_kind", name=path.name, kinds=", ".join(INPUT_SUFFIXES))
    if not path.is_file():
        raise UserError("no_such_file", path=path)
    check_size("megabytes", path.stat().st_size / 1e6, MAX_FILE_BYTES // 10**6)
    if suffix in (".xlsx", ".xls"):
        table = read_workbook(path, sheet)
    elif sheet is not None:
        raise UserError("has_no_sheets", name=path.name)
    else:
        read = read_json_lines if suffix in (".jsonl", ".ndjson") else read_delimited
        table = read(path, decode_text(path.read_bytes(), path.name))
    if all(is_blank(cell) for row in table.rows for cell in row):
        raise UserError(
            "no_rows_in_sheet" if table.sheet else "no_rows", name=path.name, sheet=table.sheet
        )
    return table
