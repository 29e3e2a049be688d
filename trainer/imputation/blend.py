"""What attributes with sub-ratings teach about rating one that has none."""

from collections.abc import Mapping

import numpy as np

from absa_tui.base.arrays import Floats
from absa_tui.ratings.arrays import Grouped
from absa_tui.ratings.marks import middling
from absa_tui.ratings.tables import Blend, Calibration
from trainer.imputation.formulas import business_weights
from trainer.imputation.panel import Panel
from trainer.imputation.settings import BlendSettings

LIFT_PRIOR = 0.3  # how large a lift is likely to be


def fit_blend(panel: Panel, donors: Mapping[str, Calibration], settings: BlendSettings) -> Blend:
    """Only the two lifts are fitted. The weight of mentions is a setting, since sub-rated
    attributes follow the stars more closely than one such as wifi does."""
    parts = [_businesses(panel, attribute, settings) for attribute in donors]
    design, missed, weights = map(np.concatenate, zip(*parts, strict=True))
    weighted = design.T * weights
    lifts = np.linalg.solve(weighted @ design + np.eye(2) / LIFT_PRIOR**2, weighted @ missed)
    stars_lift, text_lift = lifts.round(4).tolist()
    return Blend(
        settings.lead,
        settings.steadying_mentions,
        stars_lift,
        text_lift,
        satisfied=np.mean([one.starred.satisfied for one in donors.values()], axis=0).tolist(),
        calibration_variance=settings.business_deviation**2,
        source_variance=settings.source_deviation**2,
    )


def _businesses(panel: Panel, attribute: str, settings: BlendSettings) -> tuple[Floats, ...]:
    """For each: what the lifts multiply, what the blend misses without them, and its weight."""
    column = panel.evidence.scheme.rated.index(attribute)
    rows = np.flatnonzero(~np.isnan(panel.truth[:, column]))
    _, firsts, owners = np.unique(panel.businesses[rows], return_index=True, return_inverse=True)
    grouped = Grouped.of(panel.evidence.take(rows), owners, len(firsts))
    evidence = grouped.evidence
    stars = grouped.mean(evidence.stars_or_predicted[:, None])[:, 0]
    mentioned = np.nan_to_num(grouped.mean(evidence.rated_scores, evidence.said)[:, column])
    mentions = grouped.sum(evidence.said)[:, column]
    weight = settings.lead * mentions / (mentions + settings.steadying_mentions)
    truth = grouped.mean(panel.truth[rows[grouped.order]])[:, column]
    return (
        np.column_stack([(1 - weight) * middling(stars), weight * middling(mentioned)]),
        truth - (1 - weight) * stars - weight * mentioned,
        business_weights(grouped.sizes.astype(float), panel.sources[rows[firsts]])[0],
    )
