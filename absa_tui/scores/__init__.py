"""What was read in some reviews: sentences, with their mentions, opinions and incidents."""

from absa_tui.scores.building import LONGEST_SPAN, Columns, assemble, from_columns, from_sentences
from absa_tui.scores.objects import (
    NEUTRAL_SCORE,
    NOT_JUDGED,
    Incident,
    Mention,
    Opinion,
    Place,
    Sentence,
)
from absa_tui.scores.queries import Scores

__all__ = [
    "LONGEST_SPAN",
    "NEUTRAL_SCORE",
    "NOT_JUDGED",
    "Columns",
    "Incident",
    "Mention",
    "Opinion",
    "Place",
    "Scores",
    "Sentence",
    "assemble",
    "from_columns",
    "from_sentences",
]
