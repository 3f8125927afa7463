"""The _x000B_ notation in which a workbook stores the characters that XML cannot."""

import re

_CODE = "x(00[01][0-9A-F]|005F|D[89A-F][0-9A-F]{2}|FFF[EF])_"
_ESCAPED = re.compile(f"_{_CODE}")
_UNSAFE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def escape(text: str) -> str:
    return _UNSAFE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def unescape(text: str) -> str:
    return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), text)
