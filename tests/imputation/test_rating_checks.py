from dataclasses import replace

import numpy as np
import pytest

from absa_tui.ratings import Tables
from tests.imputation.panels import SETTINGS, panel_of
from tests.ratings.world import RATED
from trainer.imputation.checks import accuracy, transfer
from trainer.imputation.checks.bench import Bench
from trainer.imputation.checks.tables import sub_rating_tables
from trainer.imputation.checks.trial import Comparison
from trainer.imputation.fitting import fit_imputation
from trainer.imputation.panel import joined


@pytest.fixture(scope="module")
def bench():
    """Two sources, one of which marks everything 0.4 higher."""
    panel = joined([panel_of(30), panel_of(30, seed=1, source="lodge", generosity=0.4)])
    settings = replace(SETTINGS, predictor=replace(SETTINGS.predictor, passes=1))
    return Bench(fit_imputation(panel, Tables(RATED), None, settings), settings, [3, 4])


def test_a_source_left_out_is_off_by_its_whole_bias_until_its_own_sub_ratings_mend_it(bench):
    seen = {row[0]: float(row[3]) for row in accuracy.by_source(bench)}
    assert (seen["inn"], seen["lodge"]) == pytest.approx((0.2, -0.2), abs=0.06)
    rows = list(transfer.unseen_sources(bench))
    assert [float(row[2]) for row in rows] == pytest.approx([0.4, -0.4], abs=0.06)
    assert all(float(row[5]) < float(row[1]) / 2 for row in rows)


def test_every_table_has_its_rows(bench):
    rows = [table.count("\n|") - 2 for table in sub_rating_tables(bench, "Diner")]
    assert rows == [3, 2, 5, 3, 4, 4, 4, 3, 4]


def test_beyond_stars_is_the_partial_correlation():
    truth, stars, estimate = np.random.default_rng(0).normal(size=(3, 50)).cumsum(axis=0)
    precision = np.linalg.inv(np.cov([truth, estimate, stars]))
    partial = -precision[0, 1] / np.sqrt(precision[0, 0] * precision[1, 1])
    comparison = Comparison(truth, truth, stars, *[estimate] * 8)
    assert comparison.beyond_stars(estimate) == pytest.approx(partial)
