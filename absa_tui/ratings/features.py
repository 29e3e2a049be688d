"""The numbers that describe a review to the calibration, each with a name."""

from collections.abc import Sequence

import numpy as np

from absa_tui.base.arrays import Floats
from absa_tui.ratings.evidence import Evidence
from absa_tui.ratings.tables import OWN, Weights

TYPICAL = 4.0  # ratings are centred here, so that a feature a pack lacks does little harm

STAR_FEATURES = ("constant", "stars", "stars_below_4", "stars_below_3", "stars_below_2")
SCORE_FEATURES = ("score", "complaint", "emphasis", "score_if_mixed")  # all rise with the score
ATTRIBUTE_FEATURES = ("mentioned", *SCORE_FEATURES, "predicted", "predicted_if_mixed")


def feature_names(attributes: Sequence[str]) -> list[str]:
    own = (f"{feature}:{name}" for feature in ATTRIBUTE_FEATURES for name in attributes)
    return [*STAR_FEATURES, "length", *own]


def features(evidence: Evidence) -> Floats:
    """[reviews, features], in the order of `feature_names`."""
    stars = evidence.stars_or_predicted[:, None] - TYPICAL
    mentioned = evidence.counts > 0
    score = np.where(mentioned, evidence.expected - TYPICAL, 0)
    overall = evidence.predicted[:, evidence.scheme.overall]
    predicted = evidence.predicted - overall[:, None]  # how each departs from overall
    predicted[:, evidence.scheme.overall] = overall - TYPICAL
    # Whoever gives 1 or 5 stars tends to give that to everything; in between, the text tells more.
    mixed = (2 - np.abs(stars + 1)).clip(0, 1)
    columns = [
        np.ones_like(stars),
        stars,
        np.minimum(stars + np.arange(3, dtype=np.float32), 0),
        np.log1p(evidence.sentences[:, None], dtype=np.float32) - 2,
        mentioned,
        score,
        np.minimum(score + 1, 0),
        score * np.log(np.maximum(evidence.counts, 1), dtype=np.float32),
        score * mixed,
        predicted,
        predicted * mixed,
    ]
    return np.nan_to_num(np.concatenate(columns, axis=1, dtype=np.float64), copy=False)


def weight_vector(weights: Weights, attribute: str, names: Sequence[str]) -> Floats:
    """`weights` in the order of `names`, for rating `attribute`."""
    own = {name.replace(f":{OWN}", f":{attribute}"): value for name, value in weights.items()}
    return np.array([own.get(name, 0.0) for name in names])
