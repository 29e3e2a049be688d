"""Every group's rating on every attribute, by each method, with error bars."""

from dataclasses import dataclass

import numpy as np

from absa_tui.ratings.arrays import BEST, WORST, Flags, Floats, Grouped, Ints, ratio
from absa_tui.ratings.bootstrap import mean_and_variance, rating_interval
from absa_tui.ratings.evidence import Evidence
from absa_tui.ratings.opinions import (
    calibration_variances,
    context_share,
    opinions,
    review_variances,
    satisfied_chances,
)
from absa_tui.ratings.paper import paper_ratings
from absa_tui.ratings.tables import Tables

FEW_MENTIONS = 5  # a rating that rests on fewer is thin
INSET = 0.01  # keeps a rating inside its own error bar at the ends of the scale

# For ranking, every group also gets this many reviews that give this middling rating.
RANKING_REVIEWS, RANKING_RATING = 8, 3.5


@dataclass(frozen=True)
class Ratings:
    """Arrays are [groups, attributes], NaN where there is nothing to go on."""

    attributes: tuple[str, ...]
    reviews: Ints  # [groups]
    mentions: Ints  # reviews that judge the attribute
    mentioned: Floats  # their mean score
    paper: Floats
    paper_se: Floats
    corrected: Floats
    low: Floats
    high: Floats
    satisfied: Floats  # the corrected share above 3
    borrowed: Flags
    gap: Floats  # `corrected` less what the group's stars alone predict
    thin: Flags
    ranking: Floats  # to sort by: `corrected`, drawn to the middle where reviews are few


def rate(
    evidence: Evidence, groups: Ints, group_count: int, tables: Tables, seed: int = 0
) -> Ratings:
    """Rate each group from its own reviews alone. Reviews in a negative group are left out."""
    grouped = Grouped.of(evidence, groups, group_count)
    evidence = grouped.evidence
    said = evidence.counts[:, :-1] > 0
    mentions = grouped.sum(said)
    paper, paper_se = paper_ratings(grouped, tables, seed)

    imputed = opinions(evidence, tables)
    counts = grouped.sum(imputed.counted)

    def mean(values: Floats) -> Floats:
        return ratio(grouped.sum(values * imputed.counted), counts)

    sizes = grouped.sizes[:, None]
    share = context_share(sizes)
    starless = ratio(grouped.sum(imputed.starless[:, None]), sizes)
    values = imputed.in_context(grouped.spread(share))
    corrected, variance = mean_and_variance(
        grouped, values, imputed.counted, review_variances(tables), seed
    )
    corrected = corrected.clip(WORST + INSET, BEST - INSET)
    variance += ratio(mean(imputed.imputation_variance), counts)
    variance += calibration_variances(tables, corrected, starless)
    low, high = rating_interval(corrected, variance)
    each = imputed.value + grouped.spread(share * mean(imputed.context))
    from_stars = mean(imputed.stars_value) + share * mean(imputed.stars_context)
    return Ratings(
        attributes=tables.attributes,
        reviews=grouped.sizes,
        mentions=mentions.astype(np.int64),
        mentioned=ratio(grouped.sum(np.where(said, evidence.scores[:, :-1], 0)), mentions),
        paper=paper,
        paper_se=paper_se,
        corrected=corrected,
        low=low,
        high=high,
        satisfied=mean(satisfied_chances(evidence, tables, each)),
        borrowed=np.tile([tables.is_borrowed(a) for a in tables.attributes], (group_count, 1)),
        gap=corrected - from_stars.clip(WORST + INSET, BEST - INSET),
        thin=mentions < FEW_MENTIONS,
        ranking=(corrected * counts + RANKING_RATING * RANKING_REVIEWS)
        / (counts + RANKING_REVIEWS),
    )
