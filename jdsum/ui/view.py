"""What a set of controls asks for, and its form as a link."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from jdsum.decoding import DEFAULT_SETTINGS, DEFAULT_STRATEGY, Settings
from jdsum.pipeline import DEFAULT_REQUEST, Request
from jdsum.ui.examples import EXAMPLES, OPENING


@dataclass(frozen=True)
class View:
    model: str = DEFAULT_REQUEST.model
    prior: bool = True
    strategy: str = DEFAULT_STRATEGY
    settings: Settings = DEFAULT_SETTINGS

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> "View":
        rest = DEFAULTS | dict(values)
        model, prior, strategy = (rest.pop(name) for name in ("model", "prior", "strategy"))
        asked = Request([strategy], str(model), prior, Settings(**rest))
        return cls(asked.model, prior, strategy, asked.settings)

    def request(self, strategies: Sequence[str]) -> Request:
        return Request(strategies, self.model, self.prior, self.settings)

    def values(self) -> dict[str, Any]:
        return {"model": self.model, "prior": self.prior, "strategy": self.strategy} | dict(
            self.settings
        )

    def changes(self) -> dict[str, Any]:
        return {name: value for name, value in self.values().items() if value != DEFAULTS[name]}


DEFAULTS = View().values()


def link_query(view: View, text: str) -> str:
    """The text itself never enters a link; a bundled example goes by its name."""
    example = [("example", name) for name, bundled in EXAMPLES.items() if bundled == text]
    return urlencode([*example, *view.changes().items()])


def read_link(query: Mapping[str, str]) -> tuple[str, View]:
    """The example's name and the view. Parameters that are not ours are passed over."""
    values: dict[str, Any] = {}
    for name in DEFAULTS.keys() & query.keys():
        kind, typed = type(DEFAULTS[name]), query[name]
        try:
            values[name] = (
                {"true": True, "false": False}[typed.lower()] if kind is bool else kind(typed)
            )
        except (KeyError, ValueError):
            raise ValueError(f"{name} cannot be {typed!r:.40}.") from None
    example = query.get("example", OPENING)
    if example not in EXAMPLES:
        raise ValueError(f"There is no example {example!r:.40}.")
    return example, View.of(values)
