"""Read JSON Lines. pandas would stop at a broken line, and change the values' types."""

import json
import re
from pathlib import Path

from jdsum.wording import UserError

from .sizes import check_separators, check_shape
from .table import Cell, Table, column_names


def read_json_lines(source: Path, text: str) -> Table:
    check_separators(text, ",[{")
    records: list[dict[str, Cell]] = []
    problems = {}
    keys: dict[str, str] = {}
    for line in (match[0] for match in re.finditer(r"[^\r\n]+", text) if match[0].strip()):
        try:
            record = _record(line)
        except UserError as error:
            problems[len(records)], record = error, {"jdsum_unread_line": line}
        # One shared string for each key, not one in every row.
        records.append({keys.setdefault(key, key): value for key, value in record.items()})
        check_shape(len(records), len(keys))
    if records and len(problems) == len(records):
        raise UserError("not_json_lines", name=source.name, cause=problems[0])
    rows = [[record.get(key) for key in keys] for record in records]
    return Table(source, column_names(keys), rows, list(keys), problems=problems, records=records)


def _record(line: str) -> dict[str, Cell]:
    # Joined files have byte-order marks inside; lines cut from an array end in a comma.
    line = line.lstrip("\ufeff").rstrip(", ")
    try:
        value = json.loads(line, strict=False, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        raise UserError("json_invalid", position=error.colno) from None
    except RecursionError:
        raise UserError("json_too_deep") from None
    if not isinstance(value, dict | str):
        raise UserError("json_not_object")
    return {"text": value} if isinstance(value, str) else value


def _object(pairs: list[tuple[str, Cell]]) -> dict[str, Cell]:
    if len(record := dict(pairs)) < len(pairs):
        raise UserError("json_repeated_key")
    return record
