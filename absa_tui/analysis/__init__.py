"""The one pipeline that the screens, the exports and Python callers share."""

from absa_tui.analysis.corrections import Correction, CorrectionStore
from absa_tui.analysis.pipeline import Progress, choose_pack, run, score
from absa_tui.analysis.result import Analysis, Scored
from absa_tui.settings import Selection, Settings

__all__ = [
    "Analysis",
    "Correction",
    "CorrectionStore",
    "Progress",
    "Scored",
    "Selection",
    "Settings",
    "choose_pack",
    "run",
    "score",
]
