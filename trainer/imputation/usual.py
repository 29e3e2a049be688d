"""The rating that a business usually gets for its stars, which `gap` is measured from."""

import numpy as np

from absa_tui.base.arrays import Floats, Indices
from absa_tui.ratings import Ratings, Tables, impute, rate
from absa_tui.ratings.arrays import ratio
from absa_tui.ratings.paper import SCORES
from trainer.imputation.formulas import business_weights
from trainer.imputation.panel import Panel

FEWEST_BUSINESSES, FEWEST_REVIEWS = 10, 10  # of those, and in each
BEND = 0.1  # how far the line is likely to bend at a whole star


def rate_businesses(panel: Panel, tables: Tables) -> tuple[Ratings, Floats, Indices]:
    """Each business's ratings, its mean stars, and its first row in the panel."""
    _, firsts, owners = np.unique(panel.businesses, return_index=True, return_inverse=True)
    ratings = rate(impute(panel.evidence, tables), owners, len(firsts)).where_judged()
    stars = ratio(np.bincount(owners, panel.evidence.stars_or_predicted), ratings.reviews)
    return ratings, stars, firsts


def fit_usual(panel: Panel, tables: Tables) -> dict[str, list[float]]:
    """At 1 to 5 mean stars, for each attribute that enough businesses are rated on."""
    ratings, stars, firsts = rate_businesses(panel, tables)
    design = (1 - np.abs(stars[:, None] - SCORES)).clip(0)
    bends = np.diff(np.eye(len(SCORES)), 2, axis=0) / BEND
    usual = {}
    for attribute, corrected in zip(tables.attributes, ratings.corrected.T, strict=True):
        kept = ~np.isnan(corrected) & (ratings.reviews >= FEWEST_REVIEWS)
        if kept.sum() >= FEWEST_BUSINESSES:
            sizes = ratings.reviews[kept].astype(float)
            weighted = design[kept].T * business_weights(sizes, panel.sources[firsts[kept]])[0]
            line = np.linalg.lstsq(
                weighted @ design[kept] + bends.T @ bends, weighted @ corrected[kept]
            )
            usual[attribute] = line[0].round(4).tolist()
    return usual
