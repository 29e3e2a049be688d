"""Attribute ratings with error bars from restaurant and hotel reviews."""

from typing import TYPE_CHECKING

from absa_tui.errors import UserError

__version__ = "0.1.0"
__all__ = ["Result", "UserError", "analyse"]

if TYPE_CHECKING:
    from absa_tui.api import Result, analyse
else:

    def __getattr__(name):
        """The Python interface loads numpy and duckdb, which the first frame must not wait for."""
        if name not in __all__:
            raise AttributeError(f"module 'absa_tui' has no attribute '{name}'")
        from absa_tui import api

        return getattr(api, name)
