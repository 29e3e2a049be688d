"""What is watched for change, and the search of it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers.changes.change import RATES, Measure
from absa_tui.answers.once import once
from absa_tui.answers.topics import topic_verdicts
from absa_tui.base.arrays import Floats
from absa_tui.ratings.arrays import BEST, WORST, Ints
from absa_tui.ratings.change_points import ChangePoints, change_points
from absa_tui.ratings.rates import LENGTH_EDGES
from absa_tui.ratings.timeline import Signals, Timeline
from absa_tui.ratings.verdicts import Verdicts

# How keenly a fall and a rise are looked for. New complaints are what a manager most needs to hear.
INTEREST: dict[Measure, tuple[float, float]] = {
    "complaints": (0.25, 1.0),
    "praise": (0.04, 0.04),
    "rating": (0.3, 0.2),
    "stars": (0.5, 0.5),
}


@dataclass(frozen=True)
class Watched:
    measure: Measure
    attribute: int
    topic: int | None = None


@dataclass(frozen=True)
class ChangeSearch:
    watched: list[Watched]  # by signal
    timeline: Timeline
    points: ChangePoints


# Some things watched, and for each value its review, its index among those, and the value itself.
SignalGroup = tuple[list[Watched], Ints, Ints, Floats]


@once
def search(analysis: Analysis) -> ChangeSearch:
    reviews = analysis.reviews
    timeline = Timeline.of(analysis.groups, len(analysis.labels), reviews.dates)
    watched: list[Watched] = []
    entries = []
    for own, rows, indices, values in (*_rates(analysis), *_marks(analysis)):
        entries.append((rows, indices + len(watched), values))
        watched += own
    rows, indices, values = map(np.concatenate, zip(*entries, strict=True))
    is_rate = np.array([one.measure in RATES for one in watched])
    interest = np.array([INTEREST[one.measure] for one in watched])
    points = change_points(
        timeline,
        Signals(rows, indices, values, is_rate, interest),
        reviews.review_site.codes.astype(np.int64) + 1,
        np.searchsorted(LENGTH_EDGES, reviews.lengths),
    )
    return ChangeSearch(watched, timeline, points)


def _rates(analysis: Analysis) -> Iterator[SignalGroup]:
    """Of each topic, and of each attribute with several. Overall verdicts only echo the stars."""
    scheme, verdicts = analysis.scheme, topic_verdicts(analysis)
    owners = np.array(scheme.topic_attributes)
    has_several = np.bincount(owners)[owners] > 1
    for measure, found in zip(RATES, (verdicts["complaints"], verdicts["praises"]), strict=True):
        kept = owners[found.topics] != scheme.overall
        topics = [Watched(measure, own, topic) for topic, own in enumerate(owners.tolist())]
        yield topics, found.reviews[kept], found.topics[kept], np.ones(kept.sum())

        kept &= has_several[found.topics]
        whole = Verdicts.of(found.reviews[kept], owners[found.topics[kept]], len(scheme.rated))
        attributes = [Watched(measure, attribute) for attribute in range(len(scheme.rated))]
        yield attributes, whole.reviews, whole.topics, np.ones(len(whole.reviews))


def _marks(analysis: Analysis) -> Iterator[SignalGroup]:
    """A rating is watched through what was said of its own attribute, which stars cannot move."""
    scheme, evidence = analysis.scheme, analysis.scored.evidence
    ratings = [Watched("rating", attribute) for attribute in range(len(scheme.rated))]
    for watched, marks in (
        (ratings, evidence.rated_scores),
        (ratings, evidence.sub_ratings),
        ([Watched("stars", scheme.overall)], evidence.stars[:, None]),
    ):
        rows, columns = np.nonzero(~np.isnan(marks))
        yield watched, rows, columns, (marks[rows, columns] - WORST) / (BEST - WORST)
