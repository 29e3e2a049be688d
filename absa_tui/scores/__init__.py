"""What was read in some reviews."""

from absa_tui.scores.records import (
    MENTION,
    NOT_JUDGED,
    OPINION,
    SCALE,
    SENTENCE,
    SPAN,
    TARGET,
    Mention,
    Records,
    Scores,
    Sentence,
    assemble,
    from_sentences,
    review_type,
)

__all__ = [
    "MENTION",
    "NOT_JUDGED",
    "OPINION",
    "SCALE",
    "SENTENCE",
    "SPAN",
    "TARGET",
    "Mention",
    "Records",
    "Scores",
    "Sentence",
    "assemble",
    "from_sentences",
    "review_type",
]
