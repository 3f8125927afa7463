"""Decide which columns hold the postings, and say why."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from jdsum.wording import UserError, translate

from . import clues
from .clues import DETAIL_NAME, WISH_NAME, Role
from .postings import cell_text
from .table import Cell, Row, Table, find_name, is_blank, quoted

_SAMPLE_ROWS = 200
_SAMPLE_CHARACTERS = 1_000
_FIELD_LENGTH = 20  # in Chinese characters or English words
_PARTS = (Role.POSTING, Role.DUTIES, Role.REQUIREMENTS)
_RESULT_COLUMNS = ("summary", "duties", "requirements", "notices", "repetition", "status")


@dataclass(frozen=True)
class ColumnChoice:
    columns: list[str]
    ground: str

    def reason(self, language: str = "en") -> str:
        return translate(f"chosen_by_{self.ground}", language, names=quoted(self.columns))


@dataclass(frozen=True)
class _Contender:
    name: str
    role: Role
    by_name: bool
    texts: list[str]
    weight: float
    """How much posting-like text the sampled cells hold."""

    @property
    def length(self) -> float:
        return fmean(len(re.findall(r"[A-Za-z]+|\w", text)) for text in self.texts if text)


def choose_columns(table: Table, names: Sequence[str] = ()) -> ColumnChoice:
    """Check the named columns, or with no names pick the likeliest."""
    if names:
        found = (find_name(name, table.columns, "column") for name in names)
        return ColumnChoice(list(dict.fromkeys(found)), "request")
    chosen = _pick(_candidates(table))
    if not chosen:
        raise UserError("no_column_fits", names=quoted(table.columns))
    columns = [candidate.name for candidate in chosen] + _supplements(table, chosen)
    clue = "name" if all(candidate.by_name for candidate in chosen) else "text"
    return ColumnChoice(columns, clue if len(columns) == 1 else f"{clue}_of_parts")


def posting_weight(table: Table) -> float:
    """How much a table looks like postings, to compare the sheets of a workbook."""
    return sum(column.weight * (3 if column.by_name else 1) for column in _candidates(table))


def _earlier_results(columns: list[str]) -> set[str]:
    """The columns that jdsum added, when the input is one of its own outputs."""
    if not set(_RESULT_COLUMNS) <= set(columns):
        return set()
    renamed = {name for name in columns if name.startswith("jdsum_")}
    results = renamed | {name for name in _RESULT_COLUMNS if f"jdsum_{name}" not in renamed}
    # The card's columns follow the status, and so does any that a user has added since.
    status = "jdsum_status" if "jdsum_status" in columns else "status"
    later = columns[columns.index(status) :]
    return results | {name for name in later if clues.name_role(name) not in _PARTS}


def _sample(table: Table) -> list[Row]:
    rows = [
        row
        for index, row in enumerate(table.rows)
        if index not in table.problems and not all(map(is_blank, row))
    ] or table.rows
    return rows[:: len(rows) // _SAMPLE_ROWS + 1]


def _says_yes_or_no(sample: list[Row], index: int) -> bool:
    texts = {cell_text(row[index]) for row in sample} - {""}
    return bool(texts) and all(map(clues.YES_OR_NO.fullmatch, texts))


def _candidates(table: Table) -> list[_Contender]:
    sample = _sample(table)
    results = _earlier_results(table.columns)
    candidates = []
    for index, name in enumerate(table.columns):
        role = clues.name_role(name)
        if role is Role.UNRELATED or name in results or WISH_NAME.search(name):
            continue
        if role is None and any(_holds_records(row[index]) for row in sample):
            continue
        texts = [cell_text(row[index])[:_SAMPLE_CHARACTERS] for row in sample]
        filled, joined = sum(map(bool, texts)), "\n".join(filter(None, texts))
        duties = len(clues.DUTY_WORDS.findall(joined))
        requirements = len(clues.REQUIREMENT_WORDS.findall(joined))
        words = duties + requirements
        if role is None and len(table.columns) > 1:
            evidence = words - len(clues.EMPLOYER_WORDS.findall(joined))
            # The length rules out fields such as 本科及以上 and 3年以上经验.
            plausible = 2 * evidence >= filled and len(joined) >= 12 * filled
        else:
            plausible = any(map(str.isalpha, joined))
        if filled and plausible and not _says_yes_or_no(sample, index):
            weight = words + len(joined) / 200
            part = role if role in _PARTS else _role_by_words(duties, requirements)
            candidates.append(_Contender(name, part, role in _PARTS, texts, weight))
    # Beside a longer text, industry_requirement is a field about the posting and no part of it.
    shortest = min(_FIELD_LENGTH, 0.75 * max((c.length for c in candidates), default=0))
    return [c for c in candidates if c.length >= shortest or clues.PLAIN_NAME.fullmatch(c.name)]


def _holds_records(cell: Cell) -> bool:
    """A JSON list of objects is data about a posting, such as its labels."""
    return isinstance(cell, list) and any(isinstance(entry, dict) for entry in cell)


def _supplements(table: Table, chosen: list[_Contender]) -> list[str]:
    """A column of wishes, and ones such as 学历要求 where the chosen text holds no requirements."""
    has_requirements = any(
        column.role is Role.REQUIREMENTS
        or (
            column.role is Role.POSTING
            and 2 * sum(bool(clues.REQUIREMENT_WORDS.search(text)) for text in column.texts)
            >= sum(map(bool, column.texts))
        )
        for column in chosen
        if not DETAIL_NAME.search(column.name)
    )
    return [
        name
        for index, name in enumerate(table.columns)
        if name not in [column.name for column in chosen]
        and (WISH_NAME.search(name) or (DETAIL_NAME.search(name) and not has_requirements))
        and not _says_yes_or_no(_sample(table), index)
    ]


def _role_by_words(duties: int, requirements: int) -> Role:
    if duties > 4 * requirements:
        return Role.DUTIES
    return Role.REQUIREMENTS if requirements > 8 * duties else Role.POSTING


def _pick(candidates: list[_Contender]) -> list[_Contender]:
    heaviest = max((column.weight for column in candidates), default=0)
    strong = [column for column in candidates if 4 * column.weight >= heaviest]
    named = [column for column in candidates if column.by_name]
    if not any(column.by_name for column in strong):
        named = []  # such as a 岗位要求 of "本科" beside the real text
    roles = {column.role for column in named}
    complete = Role.POSTING in roles or len(roles) == 2
    pool = named if complete else named + [c for c in strong if c.role not in roles]
    leaders = [
        _leader(rivals) for role in _PARTS if (rivals := [c for c in pool if c.role is role])
    ]
    whole = next((column for column in leaders if column.role is Role.POSTING), None)
    # A 职位描述 may hold only the duties, with 任职要求 beside it, or may repeat both parts.
    return [c for c in leaders if whole is None or c is whole or not _repeats(c, whole)]


def _leader(rivals: list[_Contender]) -> _Contender:
    best = max(rivals, key=lambda column: column.weight)
    close = [
        column
        for column in rivals
        if column is best or (2 * column.weight > best.weight and not _repeats(column, best))
    ]
    if len(close) > 1:
        raise UserError("columns_tie", names=quoted(column.name for column in close))
    return best


def _repeats(part: _Contender, whole: _Contender) -> bool:
    pairs = [pair for pair in zip(part.texts, whole.texts, strict=True) if pair[0]]
    return sum(text[:50] in other for text, other in pairs) >= 0.8 * len(pairs)
