"""What to fix first: the stars that go with closing each gap to the best peers."""

from dataclasses import dataclass

import numpy as np

from absa_tui.ratings.arrays import NEUTRAL, Floats, Grouped, Ints, ratio, slices
from absa_tui.ratings.bootstrap import Z95, mean_and_variance
from absa_tui.ratings.evidence import Evidence
from absa_tui.ratings.features import stars_or_predicted
from absa_tui.ratings.opinions import UNCALIBRATED_REVIEW_VARIANCE
from absa_tui.ratings.rating import FEW_MENTIONS

BEST_SHARE = 0.25  # of the businesses, which count as the best peers
FEWEST_REVIEWS = 20  # for a regression
STEADYING_MENTIONS = 5  # average ones, added to every score so that luck makes no gap


@dataclass(frozen=True)
class Drivers:
    """Associations, not effects. Arrays are [groups, attributes] unless noted; NaN if unknown."""

    slope: Floats  # [attributes] stars per point of text score, in a review that mentions it
    slope_low: Floats
    slope_high: Floats
    mention_rate: Floats
    score: Floats  # the mean text score of mentions, steadied where they are few
    target: Floats  # that of the best peers
    gain: Floats  # in mean stars: slope × mention rate × the gap, or 0 if there is no gap
    low: Floats
    high: Floats
    against_peers: bool  # if false there are no peers, and the target is its own best attribute
    from_stars: bool  # if false too few reviews have stars, and the predicted ones stand in


def drivers(evidence: Evidence, groups: Ints, group_count: int, seed: int = 0) -> Drivers:
    """The peers are all the groups given, and share one regression of stars on text scores."""
    starred = ~np.isnan(evidence.stars)
    from_stars = bool(np.sum(starred & (groups >= 0)) >= FEWEST_REVIEWS)
    grouped = Grouped.of(evidence, groups, group_count)
    slope, slope_variance = _slopes(
        Grouped.of(evidence, np.where(starred, groups, -1), group_count)
        if from_stars and not starred.all()
        else grouped
    )

    said = grouped.evidence.counts[:, :-1] > 0
    mentions = grouped.sum(said)
    mean, variance = mean_and_variance(
        grouped, grouped.evidence.expected[:, :-1], said, UNCALIBRATED_REVIEW_VARIANCE, seed
    )
    average = ratio(np.nansum(mean * mentions, axis=0), mentions.sum(axis=0))
    trust = mentions / (mentions + STEADYING_MENTIONS)
    score, variance = average + trust * (mean - average), trust * variance

    against_peers = bool(np.count_nonzero(grouped.sizes) > 1)
    eligible = np.where(mentions >= FEW_MENTIONS, score, np.nan)
    target, target_variance = _best(eligible, variance, axis=0 if against_peers else 1)
    rate = ratio(mentions, grouped.sizes[:, None])
    gap = target - score
    gain = slope * rate * gap
    error = np.sqrt(
        (slope * rate) ** 2 * (variance + target_variance)
        + (rate * gap) ** 2 * slope_variance
        + (slope * gap) ** 2 * ratio(rate * (1 - rate), grouped.sizes[:, None])
    )
    # Being ahead on something that goes with fewer stars is no gain.
    gain = np.where(gap < 0, -np.abs(gain), gain)
    reach = Z95 * np.sqrt(slope_variance)
    return Drivers(
        slope=slope,
        slope_low=slope - reach,
        slope_high=slope + reach,
        mention_rate=rate,
        score=score,
        target=np.broadcast_to(target, score.shape),
        gain=gain.clip(0),
        low=(gain - Z95 * error).clip(0),
        high=(gain + Z95 * error).clip(0),
        against_peers=against_peers,
        from_stars=from_stars,
    )


def _best(scores: Floats, variances: Floats, axis: int) -> tuple[Floats, Floats]:
    """The mean of the best scores along `axis`, and its variance."""
    known = (~np.isnan(scores)).sum(axis=axis, keepdims=True)
    best = np.argsort(np.argsort(-scores, axis=axis), axis=axis) < np.ceil(known * BEST_SHARE)
    count = best.sum(axis=axis, keepdims=True)
    return (
        ratio(scores.sum(axis=axis, keepdims=True, where=best), count),
        ratio(variances.sum(axis=axis, keepdims=True, where=best), count**2),
    )


def _slopes(grouped: Grouped) -> tuple[Floats, Floats]:
    """Stars on scores and mention indicators within groups, with robust (HC1) variances."""
    evidence = grouped.evidence
    said = evidence.counts[:, :-1] > 0
    width = said.shape[1]
    scores = np.where(said, evidence.expected[:, :-1] - NEUTRAL, 0)
    table = np.column_stack([scores, said, stars_or_predicted(evidence)]).astype(np.float32)
    table -= grouped.spread(ratio(grouped.sum(table), grouped.sizes[:, None]))
    freedom = len(table) - np.count_nonzero(grouped.sizes) - 2 * width
    if len(table) < FEWEST_REVIEWS or freedom <= 0:
        return np.full(width, np.nan), np.full(width, np.nan)

    parts = list(slices(len(table), 65536))
    moments = np.sum([table[part].T @ table[part].astype(float) for part in parts], axis=0)
    inverse = np.linalg.pinv(moments[:-1, :-1], rcond=1e-9, hermitian=True)
    coefficients = inverse @ moments[:-1, -1]
    variance = np.zeros(width)
    for part in parts:
        design = table[part, :-1].astype(float)
        residuals = table[part, -1] - design @ coefficients
        variance += np.square(design @ inverse[:, :width] * residuals[:, None]).sum(axis=0)
    # A slope is unknown if the attribute is hardly mentioned, or always with the same score.
    identified = np.isclose(np.diag(inverse @ moments[:-1, :-1])[:width], 1, atol=1e-4)
    known = identified & (said.sum(axis=0) >= FEW_MENTIONS)
    return np.where(known, coefficients[:width], np.nan), variance * len(table) / freedom
