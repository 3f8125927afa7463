"""The decoding settings and their limits."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from numbers import Integral, Real

STRATEGIES = ("greedy", "beam", "ancestral", "top_k", "nucleus")
RANGES: dict[str, tuple[float, float]] = {
    "seed": (0, 2**53),
    "beam_width": (1, 32),
    "k": (1, 10_000),
    "p": (0, 1),
    "temperature": (0, 10),
    "max_length": (1, 200),
    "length_penalty": (0, 2),
    "no_repeat_ngram": (0, 10),
    "repetition_penalty": (1, 100),
}


@dataclass(frozen=True)
class Settings:
    seed: int = 0
    beam_width: int = 4
    k: int = 10
    p: float = 0.95
    temperature: float = 1.0
    max_length: int = 40
    length_penalty: float = 0.8
    source_only: bool = False
    consistent: bool = False
    no_repeat_ngram: int = 0
    repetition_penalty: float = 1.0

    def __post_init__(self) -> None:
        for field in fields(self):
            name, value = field.name, getattr(self, field.name)
            if field.type is bool:
                check_switch(name, value)
                continue
            low, high = RANGES[name]
            whole = field.type is int
            is_number = isinstance(value, Integral if whole else Real) and not isinstance(
                value, bool
            )
            if not is_number or not low <= value <= high:
                noun = "a whole number" if whole else "a number"
                raise ValueError(f"{name} must be {noun} from {low} to {high}, not {value!r:.40}.")
            object.__setattr__(self, name, int(value) if whole else float(value))
        if self.p == 0:
            raise ValueError("p must be above 0.")

    @classmethod
    def of(cls, /, **values: object) -> "Settings":
        known = [field.name for field in fields(cls)]
        if unknown := [name for name in values if name not in known]:
            raise ValueError(f"There is no setting {unknown[0]!r:.40}. Use: {', '.join(known)}.")
        return cls(**values)  # type: ignore[arg-type]

    @property
    def of_beam(self) -> "Settings":
        """These settings with those that only the samplers read put to fixed values."""
        return replace(self, seed=0, k=1, p=1.0, consistent=False)

    @property
    def looks_back(self) -> bool:
        """Whether the next word's chances are adjusted by what was written before."""
        return self.no_repeat_ngram > 0 or self.repetition_penalty > 1


def check_switch(name: str, value: object) -> None:
    if not isinstance(value, bool):
        raise ValueError(f"{name} must be true or false, not {value!r:.40}.")


def check_strategies(names: Sequence[str]) -> None:
    if not isinstance(names, list | tuple) or not names:
        raise ValueError(f"strategies must be a list of one or more of: {', '.join(STRATEGIES)}.")
    for name in names:
        if name not in STRATEGIES:
            raise ValueError(f"There is no strategy {name!r:.40}. Use: {', '.join(STRATEGIES)}.")
