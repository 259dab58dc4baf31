"""Bayesian sample sizes for prevalence surveys. The public names are listed in `bayesss.api`."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.2.0"

if TYPE_CHECKING:
    from bayesss.api import *  # noqa: F403
else:
    # NumPy and SciPy load on first use, by when the command can answer a Ctrl-C.
    def __getattr__(name: str) -> object:
        api = import_module("bayesss.api")
        if name not in ("__all__", *api.__all__):
            raise AttributeError(f"module 'bayesss' has no attribute {name!r}")
        return getattr(api, name)

    def __dir__() -> list[str]:
        return [*globals(), *__getattr__("__all__")]
