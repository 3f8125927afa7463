"""One file for each strategy. A new file here is found, and appears wherever they are listed."""

from importlib import import_module
from pkgutil import iter_modules

DEFAULT_STRATEGY = "beam"
DEFAULT_STRATEGIES = ("greedy", "beam", "ancestral", "top_k", "nucleus")  # compared unless told

for _name in (*DEFAULT_STRATEGIES, *(module.name for module in iter_modules(__path__))):
    import_module(f"{__name__}.{_name}")
