"""A simulated world of reviewers, whose opinions are known whether or not they voice them."""

from dataclasses import dataclass

import numpy as np

from absa_tui.pack import Scheme
from absa_tui.ratings import Evidence, Tables
from absa_tui.ratings.tables import Blend, Calibration, Fit, Formula

ATTRIBUTES = ("taste", "speed", "decor", "overall")
RATED = ATTRIBUTES[:-1]
IMPORTANCE = np.array([0.55, 0.35, 0.1])


@dataclass
class World:
    evidence: Evidence
    businesses: np.ndarray
    truth: np.ndarray  # [reviews, rated attributes]
    dates: np.ndarray
    count: int


def evidence_from(scores, stars, tiers=0, attributes=ATTRIBUTES, seed=0):
    """`scores` is [reviews, rated attributes], NaN for silence."""
    scores = np.column_stack([scores, np.full(len(scores), np.nan)]).astype(np.float32)
    said = ~np.isnan(scores)
    tone = (np.nansum(scores, axis=1) + 4) / (said.sum(axis=1) + 1)
    rng = np.random.default_rng(seed)
    return Evidence(
        Scheme.of_attributes(attributes),
        keys=rng.integers(0, 2**64, len(scores), np.uint64),
        stars=np.broadcast_to(stars, len(scores)).astype(np.float32),
        tiers=np.broadcast_to(tiers, len(scores)).astype(np.int8),
        sources=np.zeros(len(scores), np.int8),
        sentences=(said.sum(axis=1) + rng.integers(1, 5, len(scores))).astype(np.int32),
        counts=said.astype(np.int16),
        scores=scores,
        expected=scores,
        predicted=np.where(said, (scores + tone[:, None]) / 2, tone[:, None]).astype(np.float32),
        sub_ratings=np.full((len(scores), len(attributes) - 1), np.nan, np.float32),
    )


def simulate(count=30, each=60, seed=0, shift=None):
    """Complaints are voiced more than contentment. `shift(businesses, dates)` moves opinions."""
    rng = np.random.default_rng(seed)
    businesses = np.repeat(np.arange(count), each)
    size = len(businesses)
    dates = np.datetime64("2023-01-01") + rng.integers(0, 730, size)
    quality = 3.9 + rng.normal(0, 0.3, (count, 1)) + rng.normal(0, 0.3, (count, 3))
    felt = quality[businesses] + rng.normal(0, 0.7, (size, 1)) + rng.normal(0, 0.6, (size, 3))
    truth = np.round(felt + (shift(businesses, dates) if shift else 0)).clip(1, 5)
    stars = np.round(truth @ IMPORTANCE + rng.normal(0, 0.3, size)).clip(1, 5)
    voiced = rng.random(truth.shape) < np.where(truth <= 2, 0.85, 0.4)
    read = np.round(truth + rng.normal(0, 0.4, truth.shape)).clip(1, 5)
    tiers = businesses % 3
    evidence = evidence_from(np.where(voiced, read, np.nan), stars, tiers, seed=seed)
    return World(evidence, businesses, truth, dates, count)


def calibration():
    """Close to what the trainer learns from `simulate`."""

    def fit(error):
        formula = Formula({"constant": 4, "stars": 0.4, "score:*": 0.6}, {"score:*": 0.2})
        return Fit(formula, [-10, 3], 0.6, 0.1, error)

    return Calibration(fit(0.01), fit(0.04), source_variance=0.02)


PAPER = {name: {"pooled": [0, 0.1, 0.2, 0.5, 0.2], "high": [0, 0, 0, 0, 1]} for name in RATED}
BLEND = Blend(0.7, 4, 0.2, 0.35, [-10, 3], 0.04, 0.02)
USUAL = {name: [1.6, 2.4, 3.2, 4, 4.8] for name in RATED}
METHODS = {
    "calibrated": Tables(RATED, PAPER, dict.fromkeys(RATED, calibration()), BLEND, USUAL),
    "blend": Tables(RATED, PAPER, blend=BLEND, usual=USUAL),
    "paper": Tables(RATED, PAPER),
    "mentions": Tables(RATED),
}
