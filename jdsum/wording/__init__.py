"""All that users read, in Chinese and English: `key = [Chinese, English]` in the files beside this."""

import tomllib
from pathlib import Path

LANGUAGES = ("zh", "en")
STRINGS: dict[str, list[str]] = {
    key: texts
    for path in sorted(Path(__file__).parent.glob("*.toml"))
    for key, texts in tomllib.loads(path.read_text(encoding="utf-8")).items()
}


def translate(key: str, language: str, /, **values: object) -> str:
    """A value that is a `UserError` is put into the same language."""
    for name, value in values.items():
        if isinstance(value, UserError):
            values[name] = translate(value.key, language, **value.values)
    return STRINGS[key][LANGUAGES.index(language)].format(**values)


class UserError(ValueError):
    """Bad input. It reads as English, and its key and values let the page say it in Chinese."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.key, self.values = key, values

    def __str__(self) -> str:
        return translate(self.key, "en", **self.values)
