"""Attribute ratings with error bars from restaurant and hotel reviews."""

from importlib import import_module
from typing import TYPE_CHECKING

from absa_tui.base.errors import UserError

__version__ = "0.2.0"
__all__ = ["Result", "UserError", "analyse", "score"]

if TYPE_CHECKING:
    from absa_tui.api import Result, analyse, score
else:

    def __getattr__(name):
        """The Python interface loads numpy and duckdb, which the first frame must not wait for."""
        if name not in __all__:
            raise AttributeError(f"module 'absa_tui' has no attribute '{name}'")
        return getattr(import_module("absa_tui.api"), name)
