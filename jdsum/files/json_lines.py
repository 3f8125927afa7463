"""Read JSON Lines.

This goes line by line because pandas stops at a broken line and changes the values' types.
"""

import json
import re
from pathlib import Path

from .sizes import check_separators, check_shape
from .table import Cell, Table, column_names

UNREAD_LINE = "jdsum_unread_line"
_LINE = re.compile(r"[^\r\n]+")


def read_json_lines(source: Path, text: str) -> Table:
    for separator in ",[{":
        check_separators(text, separator)
    records: list[dict[str, Cell]] = []
    problems: dict[int, str] = {}
    keys: dict[str, str] = {}
    for match in _LINE.finditer(text):
        line = match[0]
        if line.isspace():
            continue
        try:
            record = _record(line)
        except ValueError as error:
            problems[len(records)] = str(error)
            record = {UNREAD_LINE: line}
        # One shared string for each key, not one in every row.
        records.append({keys.setdefault(key, key): value for key, value in record.items()})
        check_shape(len(records), len(keys))
    if records and len(problems) == len(records):
        raise ValueError(
            f"{source.name} is not JSON Lines, with one object on each line. "
            f"Its first line: {problems[0]}."
        )
    return Table(
        source,
        columns=column_names(keys),
        rows=[[record.get(key) for key in keys] for record in records],
        header=list(keys),
        problems=problems,
        row_keys=[list(record) for record in records],
    )


def _record(line: str) -> dict[str, Cell]:
    try:
        # Joined files have byte-order marks inside; lines cut from an array end in a comma.
        value = json.loads(
            line.lstrip("\ufeff").rstrip(", "), strict=False, object_pairs_hook=_object
        )
    except json.JSONDecodeError as error:
        raise ValueError(f"not valid JSON at character {error.colno}") from None
    except RecursionError:
        raise ValueError("nested too deeply") from None
    if isinstance(value, str):
        return {"text": value}
    if not isinstance(value, dict):
        raise ValueError("not a JSON object")
    return value


def _object(pairs: list[tuple[str, Cell]]) -> dict[str, Cell]:
    result = dict(pairs)
    if len(result) < len(pairs):
        raise ValueError("a key appears twice")
    return result
