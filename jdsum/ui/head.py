"""The styles and scripts that go into the page's head."""

import json
import tomllib
from importlib.resources import files

from jdsum.ui.strings import ASSETS
from jdsum.wording import LANGUAGES

_SCRIPTS = ("basics", "keeping", "calling", "pointing", "compare", "review", "start")


def head_html() -> str:
    """Gradio's `css_paths` would rewrite the selectors, and it breaks those that hold a comma."""
    sheets = sorted(ASSETS.glob("*.css"), key=lambda path: (path.stem != "results", path.stem))
    style = "\n".join(path.read_text(encoding="utf-8") for path in sheets)
    said = tomllib.loads((files("jdsum.wording") / "browser.toml").read_text(encoding="utf-8"))
    words = {key: dict(zip(LANGUAGES, texts, strict=True)) for key, texts in said.items()}
    script = "\n".join((ASSETS / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS)
    shared = f"const WORDS = {json.dumps(words)}; const jdsum = (window.jdsum = {{}});"
    return f"<style>{style}</style><script>(() => {{{shared}\n{script}}})();</script>"
