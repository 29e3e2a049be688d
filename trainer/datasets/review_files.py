"""The review files that a recipe names."""

from pathlib import Path

from absa_tui.base.read_options import ReadOptions
from absa_tui.reviews import Reviews, read_reviews


def read_review_files(*paths: Path) -> Reviews:
    """Without the sites and column choices that this user has saved, so that anyone reads alike."""
    return read_reviews(list(paths), ReadOptions(use_saved=False))
