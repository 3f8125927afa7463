"""What a set of controls asks for, and its form as a link."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from jdsum.decoding import (
    DEFAULT_SETTINGS,
    DEFAULT_STRATEGY,
    SETTINGS,
    STRATEGIES,
    Settings,
    settings_of,
)
from jdsum.pipeline import DEFAULT_REQUEST, Request
from jdsum.ui.examples import EXAMPLES
from jdsum.wording import UserError

SLIDERS = {name: setting.slider for name, setting in SETTINGS.items() if setting.slider}


def expert_settings(strategies: Iterable[str] = STRATEGIES) -> list[str]:
    """What these strategies read: sliders, then switches, then the seed."""
    return sorted(settings_of(strategies), key=lambda name: (name not in SLIDERS, name == "seed"))


def _check_range(name: str, value: Any) -> None:
    low, high = SLIDERS.get(name, SETTINGS[name].limits)[:2]
    whole = type(SETTINGS[name].default) is int
    if type(value) not in ((int,) if whole else (int, float)) or not low <= value <= high:
        key = "setting_whole" if whole else "setting_number"
        raise UserError(key, name=UserError(name), low=low, high=high)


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

    @classmethod
    def on_page(cls, values: Mapping[str, Any]) -> "View":
        """As `of`, but held to the controls' own ranges, and refused in the reader's language."""
        for name, value in values.items():
            if name in SETTINGS and not isinstance(SETTINGS[name].default, bool):
                _check_range(name, value)
        return cls.of(values)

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


def read_link(query: Mapping[str, str]) -> tuple[str | None, View]:
    """Any example's name, and the view. Parameters that are not ours are passed over."""
    values: dict[str, Any] = {}
    for name in DEFAULTS.keys() & query.keys():
        kind, typed = type(DEFAULTS[name]), query[name]
        try:
            values[name] = (
                {"true": True, "false": False}[typed.lower()] if kind is bool else kind(typed)
            )
        except (KeyError, ValueError):
            raise UserError("link_value", name=name, value=typed[:40]) from None
    example = query.get("example")
    if example is not None and example not in EXAMPLES:
        raise UserError("link_value", name="example", value=example[:40])
    return example, View.on_page(values)
