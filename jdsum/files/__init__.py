"""Text and JSON Lines files, and writing a file all at once.

Spreadsheets and documents need heavier libraries, so their modules are imported by name.
"""

import gzip
import json
import os
import shutil
import stat
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import charset_normalizer

from jdsum.wording import UserError


def check_not_an_input(target: Path | None, *sources: Path) -> None:
    if target and target.exists() and any(map(target.samefile, filter(Path.exists, sources))):
        raise UserError("output_is_input", path=target)


def check_not_read_only(path: Path) -> None:
    """A rename would replace such a file without asking."""
    if path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & stat.S_IWUSR):
        raise UserError("output_read_only", path=path)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` only when the writing is done."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(path.name + ".partial")
    try:
        yield partial
    except BaseException:
        partial.unlink(missing_ok=True)
        raise
    try:
        check_not_read_only(path)
        if path.exists():
            shutil.copymode(path, partial)
        partial.replace(path)
    except (PermissionError, UserError):  # Windows locks a file that is open in Excel.
        names = (path.with_stem(f"{path.stem} ({number})") for number in count(2))
        kept = partial.rename(next(name for name in names if not name.exists()))
        raise UserError("output_kept_aside", path=path, kept=kept) from None


def decode_text(data: bytes, name: str) -> str:
    encodings = ["utf_8", "utf_16", "gb18030"]
    # Offered Big5, the library takes some short GBK texts for it. Big5 is never all GB2312.
    if "\ufffd" in data.decode("gb2312", "replace"):
        encodings.append("cp950")
    # The default threshold rejects some real GBK postings for their many symbols.
    match = charset_normalizer.from_bytes(data, cp_isolation=encodings, threshold=10).best()
    if match is None:
        raise UserError("not_text", name=name)
    return str(match)


def read_text(path: Path) -> str:
    data = path.read_bytes()
    try:
        return decode_text(gzip.decompress(data) if path.suffix == ".gz" else data, str(path))
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise ValueError(f"{path} is not a whole gzip file: {error}") from None


def read_records(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each record, with its file and line for error messages."""
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip():
            where = f"{path}, line {number}"
            try:
                record = json.loads(line)
            except json.JSONDecodeError as error:
                raise ValueError(f"{where} is not JSON: {error.msg}.") from None
            if not isinstance(record, dict):
                raise ValueError(f"{where} is not a JSON object.")
            yield where, {name.lower(): value for name, value in record.items()}


def write_records(path: Path, records: Iterable[dict[str, Any]]) -> None:
    with replacing(path) as partial, partial.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
