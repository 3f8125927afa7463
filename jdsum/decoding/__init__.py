"""Decoding strategies and their one loop. They know a StepModel, never the model itself."""

from jdsum.decoding.search import STRATEGIES, check_strategies, settings_of
from jdsum.decoding.settings import SETTINGS, Settings, check_switch
from jdsum.decoding.strategies import DEFAULT_STRATEGIES, DEFAULT_STRATEGY

DEFAULT_SETTINGS = Settings()

__all__ = [
    "DEFAULT_SETTINGS", "DEFAULT_STRATEGIES", "DEFAULT_STRATEGY", "SETTINGS", "STRATEGIES",
    "Settings", "check_strategies", "check_switch", "settings_of",
]  # fmt: skip
