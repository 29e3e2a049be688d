"""How well scored sentences match their labels. A measure that the labels cannot give is None."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from absa_tui.pack import OVERALL
from absa_tui.scores import NOT_JUDGED, Mention, Sentence
from trainer.datasets.example import (
    ABSENT,
    ANYTHING,
    NEGATIVE,
    NEUTRAL,
    POSITIVE,
    Example,
    Span,
)

SCATTERED_WORDS = 20
SENTENCE_TYPES = ("simple", "scattered", "implied", "contrastive")
_CONFIDENCE_BINS = 10

Places = Sequence[tuple[int, int]]


@dataclass(frozen=True)
class Measures:
    """`overall` counts as no attribute throughout, but for spans and calibration."""

    sentences: int
    dominant_accuracy: float | None
    attribute_f1: float | None
    f1_by_attribute: dict[str, float | None]
    judged_f1: float | None  # only mentions with a verdict count as found
    score_accuracy: float | None  # of the attributes found; not judged counts as 3
    score_accuracy_by_type: dict[str, float | None]
    confusion: list[list[int]]  # rows: labelled 1 to 5; columns: scored 1 to 5
    polarity_accuracy: float | None  # three-way, of the attributes found
    valence_correlation: float | None  # of `expected`, of the attributes found
    target_f1: float | None  # a span is right if it overlaps a labelled one
    opinion_f1: float | None
    calibration_error: float | None  # of `confidence`: attribute and score both right


def sentence_types(example: Example) -> list[str]:
    scattered = ["scattered"] if len(example.text.split()) > SCATTERED_WORDS else []
    return [*example.hard, *scattered] or ["simple"]


def mean(values: Iterable[float]) -> float | None:
    listed = list(values)
    return sum(listed) / len(listed) if listed else None


def _f1(pairs: Sequence[tuple[bool, bool]]) -> float | None:
    """From (labelled, found) pairs."""
    total = sum(labelled + found for labelled, found in pairs)
    return 2 * sum(labelled and found for labelled, found in pairs) / total if total else None


def _span_f1(pairs: Iterable[tuple[Sequence[Span] | None, Places]]) -> float | None:
    def overlaps(some: Places, others: Places) -> list[bool]:
        return [any(a < d and c < b for c, d in others) for a, b in some]

    precise, recalled = [], []
    for spans, found in pairs:
        if spans is not None:
            labelled = list({(span.start, span.end) for span in spans})
            precise += overlaps(found, labelled)
            recalled += overlaps(labelled, found)
    precision, recall = mean(precise) or 0, mean(recalled)
    if recall is None:
        return None
    return 2 * precision * recall / (precision + recall) if precision + recall else 0


def calibration_error(pairs: Sequence[tuple[float, bool]]) -> float | None:
    if not pairs:
        return None
    confidence, right = np.array(pairs).T
    bins = np.minimum(confidence * _CONFIDENCE_BINS, _CONFIDENCE_BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, confidence - right)).sum() / len(pairs))


def _is_exact(example: Example, attributes: Sequence[str]) -> bool:
    return {len(example.allowed(name)) for name in attributes} == {1}


def measure(
    examples: Sequence[Example], sentences: Sequence[Sentence], attributes: Sequence[str]
) -> Measures:
    told = [name for name in attributes if any(e.allowed(name) != ANYTHING for e in examples)]
    rated = [name for name in attributes if name != OVERALL]
    found: dict[str, list[tuple[bool, bool]]] = {name: [] for name in rated}
    judged: list[tuple[bool, bool]] = []
    hits: list[tuple[Example, str, Mention]] = []
    dominant, confident = [], []
    for example, sentence in zip(examples, sentences, strict=True):
        mentions = {attributes[mention.attribute]: mention for mention in sentence.mentions}
        mentions = {name: mention for name, mention in mentions.items() if name in told}
        for name in rated:
            allowed, mention = example.allowed(name), mentions.get(name)
            if ABSENT in allowed and max(allowed) > NOT_JUDGED:  # the source leaves it open
                continue
            found[name].append((ABSENT not in allowed, mention is not None))
            judged.append((max(allowed) > NOT_JUDGED, bool(mention and mention.score)))
            if mention and ABSENT not in allowed:
                hits.append((example, name, mention))
        if _is_exact(example, told):
            dominant.append((example.dominant or OVERALL) == next(iter(mentions), OVERALL))
            confident += [
                (m.confidence, m.score in example.allowed(n)) for n, m in mentions.items()
            ]

    levels = [
        (example, min(example.allowed(name)) or 3, mention.score or 3)
        for example, name, mention in hits
        if _is_exact(example, told)
    ]
    confusion = np.zeros((5, 5), int)
    for _, labelled, scored in levels:
        confusion[labelled - 1, scored - 1] += 1
    valences = [(e.valence[name], m.expected) for e, name, m in hits if name in e.valence]
    pairs = list(zip(examples, sentences, strict=True))
    return Measures(
        sentences=len(examples),
        dominant_accuracy=mean(dominant),
        attribute_f1=_f1([pair for some in found.values() for pair in some]),
        f1_by_attribute={
            name: _f1(some) if any(labelled for labelled, _ in some) else None
            for name, some in found.items()
        },
        judged_f1=_f1(judged),
        score_accuracy=mean(labelled == scored for _, labelled, scored in levels),
        score_accuracy_by_type={
            kind: mean(a == b for example, a, b in levels if kind in sentence_types(example))
            for kind in SENTENCE_TYPES
        },
        confusion=confusion.tolist(),
        polarity_accuracy=mean(
            mention.score in side
            for example, name, mention in hits
            for side in (POSITIVE, NEUTRAL, NEGATIVE)
            if example.allowed(name) <= side
        ),
        valence_correlation=float(np.corrcoef(np.array(valences).T)[0, 1])
        if valences[2:]
        else None,
        target_f1=_span_f1((e.targets, s.targets()) for e, s in pairs),
        opinion_f1=_span_f1((e.opinions, s.opinion_words()) for e, s in pairs),
        calibration_error=calibration_error(confident),
    )
