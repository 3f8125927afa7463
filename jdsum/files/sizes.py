"""How large a table may be."""

MAX_FILE_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 300_000_000
MAX_ROWS = 100_000
MAX_COLUMNS = 1_000
MAX_CELLS = 6_000_000
MAX_HEAD_ROWS = 50  # a title and the header together


class TooLargeError(ValueError):
    def __init__(self, what: str) -> None:
        super().__init__(f"The table is too large: {what}. Split it or remove what is not needed.")


def check_shape(rows: int, columns: int, head_rows: int = 0) -> None:
    """Refuse a shape past the limits. Readers call this as they go, to stop early."""
    if rows - head_rows > MAX_ROWS:
        raise TooLargeError(f"it has more than {MAX_ROWS:,} rows")
    if columns > MAX_COLUMNS:
        raise TooLargeError(f"it has more than {MAX_COLUMNS:,} columns")
    if rows * columns > MAX_CELLS:
        raise TooLargeError(f"it spans more than {MAX_CELLS:,} cells")


def check_separators(text: str, separator: str) -> None:
    """Parsers build a whole line before it can be measured, so bound the worst line first."""
    if text.count(separator) > 2 * MAX_CELLS:
        raise TooLargeError(f"it has more than {MAX_CELLS:,} values")
