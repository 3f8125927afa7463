"""Open a spreadsheet, or a pile of documents, as a table."""

import re
from collections.abc import Sequence
from pathlib import Path

from jdsum.wording import UserError

from . import decode_text
from .clues import Role, name_role
from .delimited import read_delimited
from .documents import DOCUMENT_SUFFIXES, NOT_PLAIN_TEXT, read_documents
from .json_lines import read_json_lines
from .sizes import MAX_DOCUMENT_CHARACTERS, MAX_FILE_BYTES, check_size
from .table import Table, is_blank
from .workbooks import read_workbook

INPUT_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".jsonl", ".ndjson")
_LINE_LABEL = re.compile(r"[^\t,;|:：]{2,16}(?=[:：]|\s*$)")


def read_input(paths: Sequence[Path], sheet: str | None = None) -> Table:
    """One spreadsheet as it is, or any documents and folders with a row for each file."""
    for path in paths:
        if not path.exists():
            raise UserError("no_such_file", path=path)
    if len(paths) == 1 and not _holds_documents(paths[0]):
        return read_table(paths[0], sheet)
    if sheet is not None:
        raise UserError("has_no_sheets", name=paths[0].name)
    return read_documents(paths)


def _holds_documents(path: Path) -> bool:
    if path.is_dir() or path.suffix.lower() in NOT_PLAIN_TEXT:
        return True
    if path.suffix.lower() != ".txt" or path.stat().st_size > 4 * MAX_DOCUMENT_CHARACTERS:
        return False
    # A lone text file has a posting on each line, unless its lines are the sections of one.
    first, *rest = decode_text(path.read_bytes(), path.name).strip().splitlines() or [""]
    opening, later = (
        [name_role(label[0]) for label in map(_LINE_LABEL.match, lines) if label]
        for lines in ([first], rest)
    )
    parts = (Role.DUTIES, Role.REQUIREMENTS)
    return any(part in later for part in parts) and all(
        (opening + later).count(part) < 2 for part in parts
    )


def read_table(path: Path, sheet: str | None = None) -> Table:
    """Without `sheet`, a workbook gives the sheet that looks most like postings."""
    suffix = path.suffix.lower()
    if suffix not in INPUT_SUFFIXES:
        kinds = ", ".join(dict.fromkeys(INPUT_SUFFIXES + DOCUMENT_SUFFIXES))
        raise UserError("cannot_read_kind", name=path.name, kinds=kinds)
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
