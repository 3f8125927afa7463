"""One name for one skill. The tagger finds the quote; this only looks its spelling up."""

import os
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from jdsum.files import read_text
from jdsum.text.fold import fold
from jdsum.wording import UserError

ALIASES_VARIABLE = "JDSUM_ALIASES"
NAMED_TYPES = ("tool", "certificate", "language", "skill")
_FORMAT = 1
_BUNDLED = Path(__file__).with_name("aliases.toml")
# The types of quote inside which a listed name counts: 3年Java开发经验 asks for Java.
_FOUND_IN = {
    "tool": ("tool", "skill", "experience", "duty"),
    "certificate": ("certificate",),
    "language": ("language", "certificate", "skill", "condition"),
    "skill": (),
}
# A whole Latin word, so that I2C holds no C and MySQL no SQL; any other letter alone.
_TOKEN = re.compile(r"(?:\.(?=net))?[a-z0-9&]+(?:[-._][a-z0-9]+)*(?:\+\+\d*|#)?|\w")
_VERSION = re.compile(r"(?<=[a-z+]{3})\d+x?$")


class Name(NamedTuple):
    key: str  # equal for all its spellings
    listed: str | None = None  # as the alias file spells it
    type: str | None = None  # its section there


def _key(token: str) -> str:
    return token[0] + re.sub(r"[-._]", "", token[1:])


def spelling_key(text: str) -> str:
    return "".join(map(_key, _TOKEN.findall(fold(text))))


def _sections(path: Path) -> dict[str, dict[str, list[str]]]:
    try:
        sections: dict[str, Any] = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise UserError("aliases_not_toml", path=path, cause=error) from None
    if sections.pop("format", _FORMAT) != _FORMAT:
        raise UserError("aliases_format", path=path, known=_FORMAT)
    for section, entries in sections.items():
        if section not in (*NAMED_TYPES, "endings") or not isinstance(entries, dict):
            known = ", ".join(f"[{name}]" for name in NAMED_TYPES)
            raise UserError("aliases_section", path=path, section=section, known=known)
        for name, spellings in entries.items():
            if not isinstance(spellings, list) or not all(
                isinstance(text, str) and spelling_key(text) for text in [name, *spellings]
            ):
                raise UserError("aliases_entry", path=path, name=name)
    return sections


class Names:
    def __init__(self, aliases: str | Path | None = None) -> None:
        """The bundled names, then those of `aliases` or of the file that $JDSUM_ALIASES names."""
        self._whole: dict[str, Name] = {}
        self._only_whole: set[str] = set()
        self._endings: dict[str, list[str]] = {}
        for path in filter(None, (_BUNDLED, aliases or os.environ.get(ALIASES_VARIABLE))):
            sections = _sections(Path(path))
            for type, endings in sections.pop("endings", {}).items():
                self._endings.setdefault(type, []).extend(map(spelling_key, endings))
            for type, entries in sections.items():
                for name, spellings in entries.items():
                    self._add(Name(spelling_key(name), name, type), spellings)
        self._starts = {key[:end] for key in self._whole for end in range(1, len(key) + 1)}

    def _add(self, name: Name, spellings: list[str]) -> None:
        keys = {name.key, *map(spelling_key, spellings)}
        # A name that becomes another's spelling brings its own spellings along.
        keys |= {key for key, earlier in self._whole.items() if earlier.key in keys}
        self._whole |= dict.fromkeys(keys, name)
        self._only_whole |= {spelling_key(text) for text in spellings if text.startswith("=")}

    def of(self, quote: str, type: str) -> list[Name]:
        """One name, or several for a quote such as C/C++."""
        text = fold(quote)
        tokens = list(_TOKEN.finditer(text))
        keys = [_key(token[0]) for token in tokens]
        whole = "".join(keys) or text
        endings = self._endings.get(type, ())
        stems = (whole.removesuffix(ending) for ending in endings if whole.endswith(ending))
        # 操作系统 is not 操作: a short Chinese stem is another word, unless it is a known one.
        stem = next((s for s in stems if s.isascii() or len(s) > 2 or s in self._whole), whole)
        if type in NAMED_TYPES:
            for key in (whole, stem):
                name = self._whole.get(key)
                if name and (name.type == type or (len(key) > 2 and key not in self._only_whole)):
                    return [name]
        found = list(dict.fromkeys(self._inside(text, tokens, keys, type)))
        if type in ("language", "certificate"):  # 英语CET-6 is 英语六级, and not 英语 besides.
            found = [a for a in found if not any(a != b and a.key in b.key for b in found)]
        return found or [Name(stem or whole)]

    def _inside(
        self, text: str, tokens: list[re.Match[str]], keys: list[str], type: str
    ) -> Iterator[Name]:
        spans: list[tuple[int, int, Name]] = []
        start = 0
        while start < len(keys):
            end, name = self._longest(keys, start, type)
            if name:
                spans.append((start, end, name))
            start = end
        known = {index for start, end, _ in spans for index in range(start, end)}

        def is_stranger(index: int, gap: int) -> bool:
            """An unlisted word that makes it another name: Apache Shiro, office manager."""
            return (
                0 <= index < len(keys)
                and index not in known
                and re.match("[a-z]", keys[index]) is not None
                and text[tokens[gap].end() : tokens[gap + 1].start()].isspace()
            )

        for start, end, name in spans:
            if name.type != "tool" or not (
                is_stranger(start - 1, start - 1) or is_stranger(end, end - 1)
            ):
                yield name

    def _longest(self, keys: list[str], start: int, type: str) -> tuple[int, Name | None]:
        best: tuple[int, Name | None] = start + 1, None
        spelt = ""
        for end in range(start + 1, len(keys) + 1):
            spelt += keys[end - 1]
            key = spelt if spelt in self._whole else _VERSION.sub("", spelt)
            name = self._whole.get(key)
            if (
                name
                and type in _FOUND_IN[str(name.type)]
                and key not in self._only_whole
                # The C of C端产品 and the PR of 品牌PR are no tools.
                and (name.type == type or len(key) > 2 or not key.encode().isalpha())
            ):
                best = end, name
            if spelt not in self._starts:
                break
        return best
