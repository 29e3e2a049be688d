"""Unlabelled sentences on which the new pack is held to the old one's answers."""

from collections.abc import Set
from pathlib import Path

from trainer.distillation.corpus import distinct

FOLDER = Path(__file__).parents[1] / "rehearsal"


def rehearsal_sentences(excluded: Set[str] = frozenset()) -> list[str]:
    """The text written for the project, but for sentences whose `sentence_key` is excluded."""
    paths = sorted(FOLDER.glob("*.txt"))
    return distinct((line for p in paths for line in p.read_text("utf-8").splitlines()), excluded)
