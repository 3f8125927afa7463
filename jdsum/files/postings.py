"""Turn the chosen cells of each row into one posting."""

import ast
import json
import re
import warnings
from collections.abc import Iterator, Sequence

from .clues import DETAIL_NAME, WISH_NAME, Role, name_role
from .table import Cell, Table, without_surrogates

_HEADINGS: dict[Role | None, str] = {Role.DUTIES: "岗位职责：\n", Role.REQUIREMENTS: "任职要求：\n"}
_PRINTED_LIST = re.compile(r"""\[\s*(u?['"].*)?\]""", re.DOTALL)
_LONGEST_LIST = 100_000  # Python's parser needs hundreds of bytes for each character
_PLACEHOLDERS = {"nan", "none", "null", "na", "n/a", "#n/a", "-", "无"}


def _heading(name: str) -> str:
    if WISH_NAME.search(name):
        return "加分项：\n"
    if detail := DETAIL_NAME.search(name):  # Its cell may be a bare value, such as 25-35.
        return f"{_HEADINGS[Role.REQUIREMENTS]}{detail[1]}要求："
    return _HEADINGS.get(name_role(name), "")


def posting_texts(table: Table, columns: Sequence[str], start: int = 0) -> Iterator[str]:
    """One text for each row, "" where there is none. `columns` come from `choose_columns`."""
    parts = [(table.columns.index(n), _heading(n) if len(columns) > 1 else "") for n in columns]
    for row in map(table.rows.__getitem__, range(start, len(table.rows))):
        yield "\n".join(
            heading + text for index, heading in parts if (text := cell_text(row[index]))
        )


def cell_text(cell: Cell) -> str:
    """A cell's text, with a line for each entry of a list, real or printed."""
    lines = []
    pending = [_printed_list(cell.strip()) if isinstance(cell, str) else cell]
    while pending:
        value = pending.pop()
        if isinstance(value, dict):
            pending.extend(reversed(value.values()))
        elif isinstance(value, list):
            pending.extend(reversed(value))
        elif (line := str(value).strip()) and line.lower() not in _PLACEHOLDERS:
            lines.append(line)
    return without_surrogates("\n".join(lines))


def _printed_list(text: str) -> Cell:
    if len(text) > _LONGEST_LIST or not _PRINTED_LIST.fullmatch(text):
        return text
    for parse in (json.loads, ast.literal_eval):
        try:
            with warnings.catch_warnings(action="ignore"):  # of stray backslashes
                parsed: Cell = parse(text)
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
        return parsed
    return text
