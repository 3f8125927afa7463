"""The components that make up a View, for each side of the Lab."""

from collections.abc import Iterable
from typing import Any

import gradio as gr
from gradio.components import Component

from jdsum.decoding import STRATEGIES
from jdsum.ui.site import Site, Values
from jdsum.ui.view import DEFAULTS, SLIDERS, View


class Controls:
    def __init__(self, site: Site, prefix: str) -> None:
        self.site, self.prefix = site, prefix
        self.parts: dict[str, Any] = {}

    def add(self, names: Iterable[str], explained: bool = True, **options: Any) -> None:
        for name in names:
            keys: dict[str, Any] = {"label": name} | ({"info": f"{name}_info"} if explained else {})
            own = options | {"value": DEFAULTS[name], "elem_id": f"{self.prefix}-{name}"}
            component: type[Component] = gr.Checkbox
            if name in SLIDERS:
                component = gr.Slider
                own |= dict(zip(("minimum", "maximum", "step"), SLIDERS[name], strict=True))
                own["buttons"] = []
            elif name in ("model", "strategy"):
                component = gr.Dropdown
                keys["choices"] = (
                    name,
                    self.site.summarizer.models if name == "model" else STRATEGIES,
                )
                own["filterable"] = False
            elif not isinstance(DEFAULTS[name], bool):
                component = gr.Number
                own["precision"] = 0 if isinstance(DEFAULTS[name], int) else None
            self.parts[name] = self.site.labels.make(component, keys, interactive=True, **own)

    @property
    def components(self) -> list[Any]:
        return list(self.parts.values())

    def read(self, values: Values) -> View:
        return View.on_page({name: values[part] for name, part in self.parts.items()})

    def showing(self, view: View) -> Values:
        return {part: view.values()[name] for name, part in self.parts.items()}
