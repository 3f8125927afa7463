"""Postings that come one to a file: Word, PDF, a web page or plain text."""

import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path

import lxml.html
import pypdfium2
from pypdfium2 import raw as pdfium

from jdsum.wording import UserError

from . import decode_text, sizes
from .table import Row, Table
from .word import word_text

DOCUMENT_SUFFIXES = (".docx", ".pdf", ".txt", ".html", ".htm")
_OLD_WORD = (".doc", ".wps", ".rtf")
_PICTURES = (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".webp", ".heic")
# Files that would be misread as plain text.
NOT_PLAIN_TEXT = {*DOCUMENT_SUFFIXES, *_OLD_WORD, *_PICTURES} - {".txt"}

_OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0"
_STAMP = 20  # characters: a scanner's name or a page number is not a text layer
_PDFIUM = threading.Lock()  # It may not run in two threads, even on different files.
_UNSEEN = """//head | //script | //style | //template | //noscript | //svg | //nav | //select
    | //body//*[@hidden or re:test(@style, 'display\\s*:\\s*none|visibility\\s*:\\s*hidden', 'i')]"""
_BLOCKS = lxml.html.defs.block_tags | {"br", "section", "article", "header", "footer", "aside"}


def read_document(path: Path) -> str:
    """The text that a reader sees, or a UserError that says why there is none."""
    try:
        text = re.sub(r"\n\s*\n", "\n\n", re.sub(r"\r\n?", "\n", _extracted(path))).strip()
        if len(text) > sizes.MAX_DOCUMENT_CHARACTERS:
            raise UserError("document_too_long", limit=sizes.MAX_DOCUMENT_CHARACTERS)
    except UserError as error:
        cause = error
    except OSError as error:
        cause = UserError("document_unopened", reason=error.strerror)
    except Exception:  # a damaged file fails in dozens of ways
        cause = UserError("document_damaged")
    else:
        return text
    raise UserError("document_unread", name=path.name, cause=cause)


def read_documents(paths: Sequence[Path]) -> Table:
    """A row for each file, in a folder's subfolders too. A bad file is a problem of its row."""
    files = list(islice(_named_files(paths), sizes.MAX_DOCUMENTS + 1))
    if len(files) > sizes.MAX_DOCUMENTS:
        raise UserError("too_many_documents", limit=sizes.MAX_DOCUMENTS)
    rows: list[Row] = []
    problems = {}
    for index, (name, path) in enumerate(files):
        try:
            rows.append([name, read_document(path)])
        except UserError as error:
            rows.append([name, ""])
            problems[index] = error
    if not any(text for _, text in rows):
        raise next(iter(problems.values()), UserError("no_documents", path=paths[0].name))
    return Table(paths[0], ["file", "text"], rows, ["file", "text"], problems=problems)


def _named_files(paths: Sequence[Path]) -> Iterator[tuple[str, Path]]:
    for path in paths:
        if not path.is_dir():
            yield path.name, path
            continue
        for file in sorted(path.rglob("*")):
            name = file.relative_to(path)
            hidden = any(part.startswith((".", "~$")) for part in name.parts)  # ~$ is Word's lock
            if file.suffix.lower() in {*NOT_PLAIN_TEXT, ".txt"} and file.is_file() and not hidden:
                yield name.as_posix(), file


def _extracted(path: Path) -> str:
    suffix = path.suffix.lower()
    if path.stat().st_size > sizes.MAX_DOCUMENT_BYTES:
        raise UserError("document_too_large", limit=sizes.MAX_DOCUMENT_BYTES // 10**6)
    data = path.read_bytes()
    if data.startswith(_OFFICE_CONTAINER) and "EncryptedPackage".encode("utf-16-le") in data:
        raise UserError("document_encrypted")
    if suffix in _OLD_WORD or (suffix == ".docx" and data.startswith(_OFFICE_CONTAINER)):
        raise UserError("document_old")
    if suffix in _PICTURES:
        raise UserError("document_scanned")
    if suffix not in DOCUMENT_SUFFIXES:
        raise UserError("document_other", kinds=", ".join(DOCUMENT_SUFFIXES))
    if suffix == ".txt":
        return decode_text(data, path.name)
    if suffix == ".pdf":
        return _pdf_text(data)
    if suffix != ".docx":
        return _page_text(decode_text(data, path.name))
    if not (text := word_text(data)).strip() and b"word/media/" in data:
        raise UserError("document_scanned")
    return text


def _pdf_text(data: bytes) -> str:
    with _PDFIUM:
        try:
            document = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            locked = error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)
            raise UserError("document_encrypted" if locked else "document_damaged") from None
        with closing(document):
            if len(document) > sizes.MAX_PAGES:
                raise UserError("document_pages", limit=sizes.MAX_PAGES)
            texts, scans = [], 0
            for page in document:
                with closing(page), closing(page.get_textpage()) as layer:
                    texts.append(layer.get_text_bounded())
                    pictures = page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE])
                    scans += len(texts[-1].strip()) < _STAMP and any(True for _ in pictures)
    # One such page beside a page of text is a cover or a QR code.
    if 2 * scans > len(texts) or not "".join(texts).strip():
        raise UserError("document_scanned")
    return "\n".join(texts)


def _page_text(html: str) -> str:
    page = lxml.html.document_fromstring(html.encode(), lxml.html.HTMLParser(encoding="utf-8"))
    for element in page.xpath(_UNSEEN, namespaces={"re": "http://exslt.org/regular-expressions"}):
        element.drop_tree()
    for element in page.iter(*_BLOCKS):
        element.text, element.tail = f"\n{element.text or ''}", f"\n{element.tail or ''}"
    return "\n".join(line.strip() for line in page.text_content().split("\n"))
