"""A table as it was read, with all that is needed to write it back."""

import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from jdsum.wording import UserError

# Text, a number, a boolean, a date or time, a nested JSON value, or None.
Cell: TypeAlias = object
Row: TypeAlias = list[Cell]
Place: TypeAlias = tuple[int, int]  # row and column from 0, counting the title and the header


@dataclass(frozen=True)
class Table:
    source: Path
    columns: list[str]
    """Unique names to show and to choose by."""
    rows: list[Row]
    """The rows under the header, each as long as `columns`."""
    header: Row | None
    """The header as typed, or None if the file has none."""
    title_rows: list[Row] = field(default_factory=list)
    problems: dict[int, UserError] = field(default_factory=dict)
    """What is wrong with a row, by its index in `rows`."""
    sheet: str | None = None
    sheets: list[str] = field(default_factory=list)
    records: list[dict[str, Cell]] | None = None
    """For JSON Lines, each row as it was: an absent key is not a null."""
    number_formats: dict[Place, str] = field(default_factory=dict)
    links: dict[Place, str] = field(default_factory=dict)


def is_blank(cell: Cell) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def as_text(cell: Cell) -> str:
    if isinstance(cell, list | dict):
        return json.dumps(cell, ensure_ascii=False)
    return "" if cell is None else str(cell)


def without_surrogates(text: str) -> str:
    """JSON can hold half an emoji, which no terminal, page or tokeniser accepts."""
    return text.encode(errors="replace").decode()


def column_names(header: Iterable[Cell]) -> list[str]:
    """Name a blank header by its position, and number the repeats."""
    names: dict[str, None] = {}
    for position, cell in enumerate(header, 1):
        name = typed = " ".join(without_surrogates(as_text(cell)).split()) or f"column {position}"
        repeat = 1
        while name in names:
            repeat += 1
            name = f"{typed} ({repeat})"
        names[name] = None
    return list(names)


def quoted(names: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)


def find_name(wanted: str, names: Collection[str], kind: str) -> str:
    """The column or sheet that a user means, whatever its case and spacing."""
    matches = [name for name in names if name.casefold().split() == wanted.casefold().split()]
    matches = [name for name in matches if name.split() == wanted.split()] or matches
    if len(matches) != 1:
        key = "name_ambiguous" if matches else f"no_such_{kind}"
        raise UserError(key, wanted=wanted, names=quoted(matches or names))
    return matches[0]
