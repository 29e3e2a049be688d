"""What each review, taken alone, tells of each attribute, by the best method the tables allow."""

from dataclasses import dataclass

import numpy as np

from absa_tui.base.arrays import Flags, Floats
from absa_tui.ratings.arrays import slices
from absa_tui.ratings.evidence import Evidence, RowChoice
from absa_tui.ratings.features import feature_names, features, weight_vector
from absa_tui.ratings.paper import SCORES, silence_chances
from absa_tui.ratings.tables import Tables

_REVIEWS_AT_ONCE = 4096


@dataclass(frozen=True)
class Imputed:
    """Arrays are [reviews, rated attributes]. The last three start as neutral, and are set by
    `sub_ratings.adapted` and `sources.evened`."""

    evidence: Evidence
    tables: Tables
    value: Floats  # the calibrated or the paper's; with neither, the stars
    context: Floats  # what the review suggests of its group's other reviewers
    imputation_variance: Floats
    adaptation: Floats  # to add where the reviewer gave no sub-rating
    source_doubt: Floats  # the share of the source's likely error that is left after that
    evening: Floats  # to add so that a period's mix of sources does not count

    def take(self, rows: RowChoice) -> "Imputed":
        arrays = {n: v[rows] for n, v in vars(self).items() if isinstance(v, np.ndarray)}
        return Imputed(self.evidence.take(rows), self.tables, **arrays)


def impute(evidence: Evidence, tables: Tables) -> Imputed:
    shape = (len(evidence), len(tables.attributes))
    value, context, variance, adaptation, evening = np.zeros((5, *shape), np.float32)
    value[:] = evidence.stars_or_predicted[:, None]
    doubt = np.ones_like(value)
    imputed = Imputed(evidence, tables, value, context, variance, adaptation, doubt, evening)
    for column in np.flatnonzero(uses_paper(tables)).tolist():
        _fill_from_paper(imputed, column)
    if tables.calibrations:
        _fill_calibrated(imputed)
    return imputed


def is_calibrated(tables: Tables) -> Flags:
    return np.array([name in tables.calibrations for name in tables.attributes])


def uses_paper(tables: Tables) -> Flags:
    has_table = np.array([name in tables.paper for name in tables.attributes])
    return np.asarray(has_table & ~is_calibrated(tables) & (tables.blend is None))


def follows_mentions(tables: Tables) -> Flags:
    """Where nothing is known of what silence means."""
    return ~is_calibrated(tables) & ~uses_paper(tables)


def _fill_calibrated(into: Imputed) -> None:
    evidence, calibrations = into.evidence, into.tables.calibrations
    names = feature_names(evidence.scheme.attributes)
    columns = [into.tables.attributes.index(attribute) for attribute in calibrations]
    for starless in (False, True):
        fits = {a: both.starless if starless else both.starred for a, both in calibrations.items()}
        review = np.array([weight_vector(f.formula.review, a, names) for a, f in fits.items()])
        context = np.array([weight_vector(f.formula.context, a, names) for a, f in fits.items()])
        matching = np.flatnonzero(np.isnan(evidence.stars) == starless)
        for part in slices(len(matching), _REVIEWS_AT_ONCE):
            cells, described = (
                np.ix_(matching[part], np.array(columns, np.int64)),
                features(evidence.take(matching[part])),
            )
            into.value[cells], into.context[cells] = described @ review.T, described @ context.T
            into.imputation_variance[cells] = [fit.imputation_variance for fit in fits.values()]


def _fill_from_paper(into: Imputed, column: int) -> None:
    evidence, chances = into.evidence, silence_chances(into.tables)[:, column]
    said = evidence.said[:, column]
    mean = chances @ SCORES
    variance = chances @ SCORES**2 - mean**2
    into.value[:, column] = np.where(said, evidence.scores[:, column], mean[evidence.tiers])
    into.imputation_variance[:, column] = np.where(said, 0, variance[evidence.tiers])
