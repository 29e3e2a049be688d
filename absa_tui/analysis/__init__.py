"""The one pipeline that the screens, the exports and Python callers share."""

from importlib import import_module
from typing import TYPE_CHECKING

from absa_tui.analysis.settings import Selection, Settings

__all__ = [
    "Analysis",
    "Correction",
    "CorrectionStore",
    "Progress",
    "Scored",
    "Selection",
    "Settings",
    "Swap",
    "choose_pack",
    "run",
    "score",
]

if TYPE_CHECKING:
    from absa_tui.analysis.corrections import Correction, CorrectionStore, Swap
    from absa_tui.analysis.pipeline import Progress, choose_pack, run, score
    from absa_tui.analysis.result import Analysis, Scored
else:

    def __getattr__(name):
        """The pipeline loads numpy and duckdb, which the first frame must not wait for."""
        if name not in __all__:
            raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
        return getattr(import_module("absa_tui.analysis.pipeline"), name)
