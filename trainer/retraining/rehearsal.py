"""Unlabelled sentences on which the new pack is held to the old one's answers."""

from collections.abc import Set
from itertools import chain
from pathlib import Path

import numpy as np

from absa_tui.demo import DEMO_REVIEWS
from absa_tui.pack import PUNKT, TOKENIZER, Pack
from absa_tui.reviews import read_reviews
from trainer.distillation.corpus import distinct, english_sentences

FOLDER = Path(__file__).parents[1] / "rehearsal"


def rehearsal_sentences(pack: Pack, excluded: Set[str] = frozenset()) -> list[str]:
    """All text written for the project, but for sentences whose `sentence_key` is excluded."""
    lines = (path.read_text("utf-8").splitlines() for path in sorted(FOLDER.glob("*.txt")))
    reviews = read_reviews([DEMO_REVIEWS])
    demo = english_sentences(
        reviews, np.arange(len(reviews)), pack.files[TOKENIZER], pack.files[PUNKT]
    )
    return distinct(chain(*lines, demo), excluded)
