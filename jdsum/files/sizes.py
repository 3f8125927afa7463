"""How large a table or a document may be."""

from jdsum.wording import UserError

MAX_FILE_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 300_000_000
MAX_ROWS = 100_000
MAX_COLUMNS = 1_000
MAX_CELLS = 6_000_000
MAX_HEAD_ROWS = 50  # a title and the header together

MAX_DOCUMENTS = 5_000
MAX_DOCUMENT_BYTES = 20_000_000
MAX_DOCUMENT_CHARACTERS = 20_000  # as for any posting, and so within an Excel cell
MAX_PAGES = 30


def check_size(what: str, size: float, limit: int) -> None:
    if size > limit:
        raise UserError("table_too_large", cause=UserError(f"over_{what}", limit=limit))


def check_shape(rows: int, columns: int, head_rows: int = 0) -> None:
    """Readers call this as they go, to stop early."""
    check_size("rows", rows - head_rows, MAX_ROWS)
    check_size("columns", columns, MAX_COLUMNS)
    check_size("cells", rows * columns, MAX_CELLS)


def check_separators(text: str, separators: str) -> None:
    """Parsers build a whole line before it can be measured, so bound the worst line first."""
    check_size("cells", max(map(text.count, separators)) / 2, MAX_CELLS)


def check_unpacked(size: int) -> None:
    check_size("unpacked", size / 1e6, MAX_UNPACKED_BYTES // 10**6)
