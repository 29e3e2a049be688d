"""How well each other language is read: its opinions, incidents and predicted stars."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from absa_tui.scoring.scorer import Scorer
from absa_tui.scoring.sides import Sides
from trainer.datasets.language_parts import checks_stars, rows_by_part
from trainer.datasets.opinions import LabelledReview
from trainer.datasets.review_files import read_review_files
from trainer.evaluation.opinions import Tally, measure_incidents, measure_opinions, read_whole

_STARRED_REVIEWS = 2000  # of a language, at most


@dataclass(frozen=True)
class LanguageMeasures:
    labelled_reviews: int
    complaints: Tally
    praise: Tally
    incidents: Tally  # reviews that report one
    starred_reviews: int
    told: float  # the share of those whose language was told as their file has it
    star_bias: float  # the mean of `predicted` less the stars


def measure_languages(
    scorer: Scorer, domain: str, labelled: Sequence[LabelledReview], starred: Path
) -> dict[str, LanguageMeasures]:
    """By the name of each of the pack's languages that `labelled` has."""
    reviews, scheme, measures = read_review_files(starred), scorer.pack.scheme, {}
    parts = rows_by_part(reviews)
    for language in scorer.pack.languages:
        if not (own := [review for review in labelled if review.language == language.code]):
            continue
        sentences = read_whole(scorer, own)
        opinions = measure_opinions(own, sentences, scheme)
        rows = parts[language.code, domain]
        rows = rows[checks_stars(reviews)[rows]]
        rows = rows[np.argsort(reviews.keys[rows])[:_STARRED_REVIEWS]]  # by hash
        read = scorer.score_reviews(reviews.texts(rows), Sides.of(reviews, rows)).reviews
        errors = (read.predicted[:, scheme.overall] - reviews.stars[rows])[read.is_scored]
        measures[language.name] = LanguageMeasures(
            len(own),
            opinions.complaints,
            opinions.praise,
            measure_incidents(own, sentences, scheme).any_kind,
            len(rows),
            float(np.mean(read.language == language.code.encode())),
            float(np.nanmean(errors)),
        )
    return measures
