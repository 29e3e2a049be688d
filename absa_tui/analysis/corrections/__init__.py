"""The user's own labels for sentences that the model got wrong."""

from absa_tui.analysis.corrections.applying import apply_corrections
from absa_tui.analysis.corrections.correction import Correction, Label, Swap, correction_of
from absa_tui.analysis.corrections.store import CorrectionStore

__all__ = ["Correction", "CorrectionStore", "Label", "Swap", "apply_corrections", "correction_of"]
