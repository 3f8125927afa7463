"""Files in and out. Spreadsheets and documents need heavy libraries: import their modules by name."""

from .plain import (
    check_not_an_input,
    decode_text,
    read_records,
    read_text,
    replacing,
    write_records,
)

__all__ = [
    "check_not_an_input",
    "decode_text",
    "read_records",
    "read_text",
    "replacing",
    "write_records",
]
