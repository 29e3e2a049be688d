from dataclasses import replace

import numpy as np
import pytest
from statsmodels.regression.linear_model import OLS

from absa_tui.ratings import drivers
from tests.ratings.world import simulate

WORLD = simulate(12, 150, shift=lambda b, _: np.outer(b == 0, [0, -1.5, -1.5]))


def test_slopes_equal_a_dummy_regression_of_stars_on_text_scores():
    scores = WORLD.evidence.expected[:, :3]
    design = np.column_stack(
        [np.nan_to_num(scores), np.isnan(scores), np.eye(12)[WORLD.businesses]]
    )
    fitted = OLS(WORLD.evidence.stars.astype(float), design).fit(cov_type="HC1")
    result = drivers(WORLD.evidence, WORLD.businesses, 12)
    assert result.slope == pytest.approx(fitted.params[:3], abs=1e-5)
    assert result.slope_low == pytest.approx(fitted.conf_int()[:3, 0], abs=1e-5)


def test_of_two_equal_gaps_the_one_that_matters_to_stars_comes_first():
    result = drivers(WORLD.evidence, WORLD.businesses, 12)
    assert result.gain[0].argmax() == 1
    assert 0 < result.low[0, 1] < result.gain[0, 1] < result.high[0, 1]
    assert (result.gain[result.score.argmax(axis=0), range(3)] == 0).all()
    assert result.against_peers
    assert result.from_stars


def test_a_lone_business_is_measured_against_its_own_best_attribute():
    result = drivers(WORLD.evidence, np.where(WORLD.businesses == 0, 0, -1), 1)
    assert not result.against_peers
    assert (result.target == result.score[0, 0]).all()
    assert result.gain[0, 1] > result.gain[0, 0] == 0


def test_without_stars_the_predicted_ones_stand_in():
    evidence = replace(WORLD.evidence, stars=WORLD.evidence.stars * np.nan)
    result = drivers(evidence, WORLD.businesses, 12)
    assert not result.from_stars
    assert (result.slope > 0).all()


def test_too_few_reviews_give_no_advice():
    assert np.isnan(drivers(WORLD.evidence.take(np.arange(8)), np.zeros(8, int), 1).gain).all()
