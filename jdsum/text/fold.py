"""The form in which text is looked up. It keeps the length, so offsets carry over."""

import unicodedata
from functools import lru_cache

import opencc

_TO_SIMPLIFIED = opencc.OpenCC("t2s")


@lru_cache(maxsize=1 << 15)
def _fold_character(char: str) -> str:
    category = unicodedata.category(char)
    if category == "Cs":
        return "\ufffd"
    if category in ("No", "Cc"):  # ① is numbering and must not turn into the digit 1.
        return char
    narrow = unicodedata.normalize("NFKC", char)
    lower = (narrow if len(narrow) == 1 else char).lower()[0]
    return str(_TO_SIMPLIFIED.convert(lower))[0]


def fold(text: str) -> str:
    """Half-width, lower case and Simplified, one character for each character."""
    return "".join(map(_fold_character, text))
