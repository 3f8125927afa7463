"""The text of a Word file in reading order, with its tables and text boxes."""

import io
import zipfile
from itertools import zip_longest
from typing import Any

import docx
from docx.oxml.ns import qn

from jdsum.wording import UserError

from . import sizes
from .clues import is_prose, names_postings

# Deleted and moved text of tracked changes, and the copy of a text box kept for older programs.
_UNSEEN = (qn("w:del"), qn("w:moveFrom"), "}Fallback")
_LONGEST_LABEL = 12


def word_text(data: bytes) -> str:
    parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    unpacked = sum(part.file_size for part in parts if part.filename.endswith(".xml"))
    if unpacked > sizes.MAX_DOCUMENT_BYTES:
        raise UserError("document_unpacks", limit=sizes.MAX_DOCUMENT_BYTES // 10**6)
    return _text(docx.Document(io.BytesIO(data)).element.body)


def _text(node: Any) -> str:
    """python-docx's own `paragraphs` leaves out tables, text boxes and content controls."""
    if node.tag.endswith(_UNSEEN):
        return ""
    if node.tag == qn("w:tbl"):
        return _table_text([[_text(cell).strip() for cell in row.tc_lst] for row in node.tr_lst])
    inner = "".join(map(_text, node))
    if node.tag == qn("w:r"):
        return "" if node.xpath("w:rPr/w:vanish[not(@w:val)]") else node.text + inner
    if node.tag == qn("w:p"):
        # Word draws a list's numbers itself. With no mark, its entries could pass for one line.
        return "• " * bool(inner and node.xpath("w:pPr/w:numPr")) + inner + "\n"
    return "\n" + inner if node.tag == qn("w:txbxContent") else inner


def _is_label(cell: str) -> bool:
    return 0 < len(cell) <= _LONGEST_LABEL and not is_prose(cell)


def _table_text(rows: list[list[str]]) -> str:
    """Each value after its label, which stands above it in a list and beside it in a form."""
    head = rows[0] if rows else []
    if len(rows) > 1 and all(map(_is_label, head)) and any(map(names_postings, head[1:])):
        pairs = [pair for row in rows[1:] for pair in zip_longest(head, row, fillvalue="")]
    else:
        pairs = [pair for row in rows for pair in zip_longest(row[::2], row[1::2], fillvalue="")]
    return "".join(
        f"{label.rstrip('：:')}：{value}\n" if value and _is_label(label) else f"{label}\n{value}\n"
        for label, value in pairs
    )
