"""The decoding settings and their limits. A strategy declares its own beside its code."""

from collections.abc import Iterator, Mapping
from numbers import Integral, Real
from typing import Any, NamedTuple


def check_switch(name: str, value: object) -> None:
    if not isinstance(value, bool):
        raise ValueError(f"{name} must be true or false, not {value!r:.40}.")


class Setting(NamedTuple):
    name: str
    default: float  # Its type is the setting's: bool, int or float.
    help: str
    limits: tuple[float, float] = (0, 1)
    slider: tuple[float, float, float] | None = None  # the part of interest, and its step
    above_zero: bool = False

    def checked(self, value: Any) -> float:
        kind, (low, high) = type(self.default), self.limits
        number, noun = (Integral, "a whole number") if kind is int else (Real, "a number")
        if kind is bool:
            check_switch(self.name, value)
        elif isinstance(value, bool) or not (isinstance(value, number) and low <= value <= high):  # type: ignore[operator]
            raise ValueError(f"{self.name} must be {noun} from {low} to {high}, not {value!r:.40}.")
        elif self.above_zero and not value:
            raise ValueError(f"{self.name} must be above 0.")
        return kind(value)


COMMON = (
    Setting("temperature", 1.0, "below 1 sharpens, above 1 flattens, 0 is greedy", (0, 10), (0, 3, 0.05)),
    Setting("max_length", 40, "the cap on an output's tokens", (1, 200), (1, 200, 1)),
    Setting("no_repeat_ngram", 0, "block repeats of this many words; 0 is off", (0, 10), (0, 4, 1)),
    Setting("repetition_penalty", 1.0, "multiplies a written word's log-probability", (1, 100), (1, 20, 0.1)),
    Setting("source_only", False, "mask every word that is not in the item"),
)  # fmt: skip
SEED = Setting("seed", 0, "fixes the samplers' draws", (0, 2**53))
CONSISTENT = Setting("consistent", False, "truncated samplers always keep the end token")
SETTINGS = {setting.name: setting for setting in COMMON}  # Registering a strategy adds its own.


class Settings(Mapping[str, Any]):
    """A checked, frozen value for each of `SETTINGS`, read by key or as an attribute."""

    def __init__(self, /, **values: object) -> None:
        if unknown := [name for name in values if name not in SETTINGS]:
            raise ValueError(f"There is no setting {unknown[0]!r:.40}. Use: {', '.join(SETTINGS)}.")
        vars(self).update({n: s.checked(values.get(n, s.default)) for n, s in SETTINGS.items()})

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(name)  # Defined so that type checkers accept the settings' names.

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("Settings are frozen; `but` makes a changed copy.")

    def __getitem__(self, name: str) -> Any:
        return vars(self)[name]

    def __iter__(self) -> Iterator[str]:
        return iter(vars(self))

    def __len__(self) -> int:
        return len(vars(self))

    def __eq__(self, other: object) -> bool:
        """Mapping's own builds two dicts, at each look-up in the cache."""
        return vars(self) == (vars(other) if isinstance(other, Settings) else other)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        return f"Settings(**{vars(self)})"

    def but(self, **changes: object) -> "Settings":
        return Settings(**vars(self) | changes)

    @property
    def looks_back(self) -> bool:
        """Whether the next word's chances are adjusted by what was written before."""
        return bool(self.no_repeat_ngram > 0 or self.repetition_penalty > 1)
