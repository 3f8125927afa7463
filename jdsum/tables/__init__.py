"""Spreadsheets of postings: read one, find its text, write it back with more columns."""

from .columns import ColumnChoice, choose_columns
from .limits import MAX_CELLS, MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS, MAX_UNPACKED_BYTES
from .reading import INPUT_SUFFIXES, read_table
from .table import Table
from .texts import posting_texts
from .writing import OUTPUT_SUFFIXES, check_output, write_table

__all__ = [
    "INPUT_SUFFIXES",
    "MAX_CELLS",
    "MAX_COLUMNS",
    "MAX_FILE_BYTES",
    "MAX_ROWS",
    "MAX_UNPACKED_BYTES",
    "OUTPUT_SUFFIXES",
    "ColumnChoice",
    "Table",
    "check_output",
    "choose_columns",
    "posting_texts",
    "read_table",
    "write_table",
]
