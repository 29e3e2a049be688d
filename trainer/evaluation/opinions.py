"""How well whole reviews are read into opinions and incidents. None where labels cannot tell."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from absa_tui.pack import OVERALL, Scheme
from absa_tui.scores import NEUTRAL_SCORE, NOT_JUDGED, Place, Sentence
from absa_tui.scoring.scorer import Scorer
from absa_tui.scoring.sides import Sides
from trainer.datasets.example import LabelledOpinion
from trainer.datasets.opinions import LabelledReview
from trainer.evaluation.measures import calibration_error, mean

TRUSTED_F1 = 0.6
_COMPLAINT, _PRAISE = -1, 1
_Verdict = tuple[int, str, int]  # a review, a topic, and complaint or praise


@dataclass(frozen=True)
class Tally:
    labelled: int
    found: int
    right: int

    @classmethod
    def of(cls, labelled: Iterable[object], found: Iterable[object]) -> "Tally":
        wanted, got = set(labelled), set(found)
        return cls(len(wanted), len(got), len(wanted & got))

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.labelled + other.labelled, self.found + other.found, self.right + other.right
        )

    @property
    def f1(self) -> float | None:
        return 2 * self.right / (self.labelled + self.found) if self.labelled else None

    @property
    def recall(self) -> float | None:
        return self.right / self.labelled if self.labelled else None

    @property
    def precision(self) -> float | None:
        return self.right / self.found if self.found else None


def is_trusted(complaints: Tally, praise: Tally) -> bool:
    """One miss and one false find are added, so that a few lucky cases prove nothing."""
    return ((complaints + praise + Tally(1, 1, 0)).f1 or 0) >= TRUSTED_F1


@dataclass(frozen=True)
class OpinionMeasures:
    """Tallies count reviews. The totals leave out the topics under `overall`."""

    reviews: int
    complaints: Tally
    praise: Tally
    by_topic: dict[str, tuple[Tally, Tally]]  # complaints, praise
    wrong_side: float | None  # of the verdicts found: labelled the other way, and only so
    target_overlap: float | None  # of the opinions found whose labels have such a span
    words_overlap: float | None
    calibration_error: float | None  # of `confidence`: topic and score both right


@dataclass(frozen=True)
class IncidentMeasures:
    reviews: int
    any_kind: Tally  # of reviews that report an incident
    of_kind: Tally  # of reviews and kinds
    by_kind: dict[str, Tally]


def read_whole(scorer: Scorer, reviews: Sequence[LabelledReview]) -> list[list[Sentence]]:
    """As the app reads them: from the text, with its liked and disliked parts."""
    liked, disliked = (
        np.array([getattr(review, part) or (0, 0) for review in reviews], np.int32)
        for part in ("liked", "disliked")
    )
    texts = [review.text for review in reviews]
    return list(scorer.score_reviews(texts, Sides(liked, disliked)).by_review())


def _verdicts(opinions: Iterable[tuple[int, str, int]]) -> set[_Verdict]:
    """From a review, a topic and a score each."""
    return {
        (review, topic, _PRAISE if score > NEUTRAL_SCORE else _COMPLAINT)
        for review, topic, score in opinions
        if score not in (NOT_JUDGED, NEUTRAL_SCORE)
    }


def measure_opinions(
    reviews: Sequence[LabelledReview], read: Sequence[Sequence[Sentence]], scheme: Scheme
) -> OpinionMeasures:
    codes = [topic.code for topic in scheme.topics]
    labelled = _verdicts(
        (row, one.topic, one.score)
        for row, review in enumerate(reviews)
        for sentence in review.sentences
        for one in sentence.topics or ()
    )
    found = _verdicts(
        (row, codes[one.topic], one.score)
        for row, sentences in enumerate(read)
        for sentence in sentences
        for one in sentence.opinions
    )
    counts = [Counter(one[1:] for one in some) for some in (labelled, found, labelled & found)]

    def tally(code: str, way: int) -> Tally:
        return Tally(*(count[code, way] for count in counts))

    rated = {topic.code for topic in scheme.topics if topic.attribute != OVERALL}
    targets, words, confident = _match_sentences(reviews, read, codes)
    return OpinionMeasures(
        len(reviews),
        sum((tally(code, _COMPLAINT) for code in rated), Tally(0, 0, 0)),
        sum((tally(code, _PRAISE) for code in rated), Tally(0, 0, 0)),
        {code: (tally(code, _COMPLAINT), tally(code, _PRAISE)) for code in codes},
        mean(
            (row, topic, way) not in labelled and (row, topic, -way) in labelled
            for row, topic, way in found
            if topic in rated
        ),
        mean(targets),
        mean(words),
        calibration_error(confident),
    )


def _match_sentences(
    reviews: Sequence[LabelledReview], read: Sequence[Sequence[Sentence]], codes: Sequence[str]
) -> tuple[list[bool], list[bool], list[tuple[float, bool]]]:
    """For each opinion found: whether its spans overlap the labelled ones, and if it is right."""
    targets, words, confident = [], [], []
    for review, sentences in zip(reviews, read, strict=True):
        labels = dict(zip(review.starts, review.sentences, strict=True))
        for sentence in (one for one in sentences if one.start in labels):
            for opinion in sentence.opinions:
                same: list[LabelledOpinion] = [
                    one
                    for one in labels[sentence.start].topics or ()
                    if one.topic == codes[opinion.topic]
                ]
                targets += _overlap(opinion.target, [one.target for one in same])
                words += _overlap(opinion.words, [one.words for one in same])
                if opinion.score != NOT_JUDGED:  # labels skip most of those
                    right = any(one.score == opinion.score for one in same)
                    confident.append((opinion.confidence, right))
    return targets, words, confident


def _overlap(found: Place | None, labelled: Sequence[Place | None]) -> list[bool]:
    """Empty where no such span is labelled. Finding none where one is counts as a miss."""
    places = list(filter(None, labelled))
    if not places:
        return []
    return [found is not None and any(a < found[1] and found[0] < b for a, b in places)]


def measure_incidents(
    reviews: Sequence[LabelledReview], read: Sequence[Sequence[Sentence]], scheme: Scheme
) -> IncidentMeasures:
    codes = [kind.code for kind in scheme.incidents]
    labelled = {
        (row, code)
        for row, review in enumerate(reviews)
        for sentence in review.sentences
        for code in sentence.incidents or ()
    }
    found = {
        (row, codes[incident.kind])
        for row, sentences in enumerate(read)
        for sentence in sentences
        for incident in sentence.incidents
    }
    return IncidentMeasures(
        len(reviews),
        Tally.of((row for row, _ in labelled), (row for row, _ in found)),
        Tally.of(labelled, found),
        {
            code: Tally.of(*([row for row, kind in s if kind == code] for s in (labelled, found)))
            for code in codes
        },
    )
