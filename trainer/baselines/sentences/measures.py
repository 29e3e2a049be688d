"""The paper's Tables 7a and 7b: accuracy, overall and by sentence type, with 95% intervals."""

from collections.abc import Sequence
from typing import Any

from scipy.stats import binomtest

from trainer.baselines.sentences.task import TaskSentence
from trainer.evaluation.measures import SENTENCE_TYPES, sentence_types


def measure(
    test: Sequence[TaskSentence], attributes: Sequence[str], scores: Sequence[int]
) -> dict[str, Any]:
    """Scores are judged on the sentences that have an attribute, whichever one was found."""
    judged = [(s, score in s.scores) for s, score in zip(test, scores, strict=True) if s.attribute]
    outcomes = {
        "attribute": [s.attribute == found for s, found in zip(test, attributes, strict=True)],
        "sentiment": [right for _, right in judged],
    }
    for kind in SENTENCE_TYPES:
        outcomes[kind] = [right for s, right in judged if kind in sentence_types(s.example)]
    figures: dict[str, Any] = {}
    for name, right in outcomes.items():
        figures[f"{name}_accuracy"] = round(sum(right) / len(right), 4) if right else None
        figures[f"{name}_interval"] = _wilson(sum(right), len(right)) if right else None
        figures[f"{name}_sentences"] = len(right)
    return figures


def _wilson(right: int, total: int) -> list[float]:
    return [round(float(end), 4) for end in binomtest(right, total).proportion_ci(method="wilson")]
