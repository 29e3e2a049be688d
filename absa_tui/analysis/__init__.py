"""The one pipeline that the screens, the exports and Python callers share."""

from importlib import import_module
from typing import TYPE_CHECKING

from absa_tui.analysis.settings import Selection, Settings

__all__ = [
    "Analysis",
    "Correction",
    "CorrectionStore",
    "NoPackFitsError",
    "Progress",
    "SavedData",
    "Scored",
    "Selection",
    "Settings",
    "Swap",
    "choose_pack",
    "run",
    "score",
]

if TYPE_CHECKING:
    from absa_tui.analysis.choosing import NoPackFitsError, choose_pack
    from absa_tui.analysis.corrections import Correction, CorrectionStore, Swap
    from absa_tui.analysis.pipeline import Progress, run, score
    from absa_tui.analysis.result import Analysis, Scored
    from absa_tui.analysis.saved import SavedData
else:

    def __getattr__(name):
        """The pipeline loads numpy and duckdb, which the first frame must not wait for."""
        if name in __all__:
            for part in ("pipeline", "choosing", "corrections"):
                if hasattr(module := import_module(f"{__name__}.{part}"), name):
                    return getattr(module, name)
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
