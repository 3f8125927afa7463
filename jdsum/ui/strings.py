"""The page's words, in Chinese and English. They stand in jdsum/wording."""

from pathlib import Path
from typing import Any, TypeVar

import gradio as gr
from gradio.blocks import Block

from jdsum.wording import LANGUAGES, STRINGS, translate

ASSETS = Path(__file__).with_name("assets")

Labelled = TypeVar("Labelled", bound=Block)


class Say:
    """Gives a key's text in one language."""

    def __init__(self, language: object) -> None:
        self.language = "en" if language == "en" else "zh"

    def __call__(self, key: str, /, **values: object) -> str:
        return translate(key, self.language, **values)

    def named(self, group: str, name: str) -> str:
        """A user's own model has no translation and goes by its name."""
        return self(f"{group}_{name}") if f"{group}_{name}" in STRINGS else name


class Labels:
    """Makes components, and remembers their texts so that the language switch can redo them."""

    def __init__(self) -> None:
        self.keys: dict[Any, dict[str, Any]] = {}

    @staticmethod
    def _texts(keys: dict[str, Any], say: Say) -> dict[str, Any]:
        texts: dict[str, Any] = {name: say(key) for name, key in keys.items() if name != "choices"}
        if "choices" in keys:
            group, names = keys["choices"]
            texts["choices"] = [(say.named(group, name), name) for name in names]
        return texts

    def make(self, component: type[Labelled], keys: dict[str, Any], **options: Any) -> Labelled:
        """`keys` maps an argument to a string's key, or `choices` to a key prefix and the values."""
        made = component(**self._texts(keys, Say(LANGUAGES[0])), **options)
        self.keys[made] = keys
        return made

    def button(self, key: str, **options: Any) -> gr.Button:
        return self.make(gr.Button, {"value": key}, size="md", **options)

    def translated(self, language: str) -> list[dict[str, Any]]:
        return [gr.update(**self._texts(keys, Say(language))) for keys in self.keys.values()]
