import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.regression.linear_model import OLS

from absa_tui.ratings import Tables, impute, rate
from tests.ratings.world import IMPORTANCE, RATED, evidence_from, simulate
from trainer.imputation.overlap import log_overlap, overlap_chances
from trainer.imputation.regression import fit_paper, score_classes

FREE = [0, 2, 3, 4, 5]  # every class but the baseline


def dummies(codes):
    return (codes[:, None] == np.unique(codes)).astype(float)


def dummy_regression(evidence, tiers, *effects):
    classes = np.nan_to_num(evidence.scores[:, :3])
    columns = [
        (tiers == tier) & (classes[:, attribute] == score)
        for tier in np.unique(tiers)
        for attribute in range(3)
        for score in FREE
    ]
    design = np.column_stack([*columns, evidence.sentences, *map(dummies, effects)])
    fitted = OLS(evidence.stars.astype(float), design).fit()
    return [values[: len(columns)].reshape(-1, 3, 5) for values in (fitted.params, fitted.bse)]


@pytest.mark.filterwarnings("ignore:.*rank")
@pytest.mark.parametrize("with_reviewers", [True, False])
def test_absorbed_effects_equal_the_dummy_regression(with_reviewers):
    world = simulate(count=12, each=150, shift=lambda *_: -0.8)
    rng = np.random.default_rng(1)
    # Two sets of businesses that share no reviewer: each set has one redundant effect.
    reviewers = rng.integers(0, 60, len(world.businesses)) + 60 * (world.businesses >= 6)
    fit = fit_paper(
        world.evidence, world.businesses, reviewers if with_reviewers else -1 - reviewers
    )

    everyone, tiered = world.evidence.tiers >= 0, world.evidence.tiers > 0
    for names, rows in ((["pooled"], everyone), (["low", "high"], tiered)):
        evidence = world.evidence.take(rows)
        effects = [world.businesses[rows], *([reviewers[rows]] * with_reviewers)]
        coefficients, errors = dummy_regression(
            evidence, evidence.tiers * (len(names) - 1), *effects
        )
        for index, name in enumerate(names):
            ours = fit.estimates[name]
            assert ours.coefficients[:, FREE] == pytest.approx(coefficients[index], abs=1e-6)
            assert ours.errors[:, FREE] == pytest.approx(errors[index], abs=1e-6)
            assert (ours.coefficients[:, 1] == 0).all()
            assert np.isnan(ours.errors[:, 1]).all()
    assert all(("dropped" in note) != with_reviewers for note in fit.notes)


def test_silent_reviewers_who_all_think_four_are_given_four():
    rng = np.random.default_rng(0)
    size = 20_000
    businesses, reviewers = rng.integers(0, 40, size), rng.integers(0, 4000, size)
    silent = rng.random((size, 3)) < 0.5
    truth = np.where(silent, 4, rng.integers(1, 6, (size, 3)))
    habits = rng.normal(0, 0.3, 4000)[reviewers] + rng.normal(0, 0.3, 40)[businesses]
    stars = truth @ IMPORTANCE + habits + rng.normal(0, 0.2, size)
    evidence = evidence_from(np.where(silent, np.nan, truth), stars, businesses % 3)

    tables = fit_paper(evidence, businesses, reviewers).tables

    assert all(chances[3] > 0.99 for name in RATED for chances in tables[name].values())
    ratings = rate(impute(evidence, Tables(RATED, tables)), businesses * 0, 1)
    assert ratings.paper[0] == pytest.approx(truth.mean(axis=0), abs=0.01)


def test_the_reviewer_filter_is_an_option_and_too_few_rows_drop_the_effects():
    world = simulate(count=12, each=150)
    reviewers = np.arange(len(world.businesses)) % 450
    by_minimum = {
        n: fit_paper(world.evidence, world.businesses, reviewers, n).notes[0] for n in (2, 10)
    }
    assert "with reviewer and business effects" in by_minimum[2]
    assert "reviewer effects dropped" in by_minimum[10]


def test_a_mean_score_rounds_half_up():
    evidence = evidence_from([[2.5, 3.5, np.nan], [4.49, 1.0, 4.5]], 4)
    assert score_classes(evidence).tolist() == [[3, 4, 0], [4, 1, 5]]


def test_scores_nobody_gave_are_never_imputed_and_unmentioned_attributes_get_no_table():
    world = simulate(count=9)
    world.evidence.scores[:, 0] = world.evidence.scores[:, 0].clip(3)
    world.evidence.scores[:, 2] = np.nan
    tables = fit_paper(world.evidence, world.businesses, world.businesses * 0 - 1).tables
    assert set(tables) == {"taste", "speed"}
    assert tables["taste"]["pooled"][:3] == [0, 0, 0]
    assert sum(tables["taste"]["pooled"]) == pytest.approx(1)


@given(st.floats(-3, 3), st.floats(0.1, 2), st.floats(0.1, 2))
def test_overlap_is_the_area_under_both_densities(distance, first, second):
    grid = np.linspace(-15, 15, 20_001)
    lower = np.minimum(stats.norm.pdf(grid, 0, first), stats.norm.pdf(grid, distance, second))
    area = np.exp(log_overlap(0, first, distance, second))
    assert area == pytest.approx(np.trapezoid(lower, grid), abs=1e-4)


@pytest.mark.parametrize("error", [1e-3, 1e-7, 0])
def test_overlaps_too_small_for_floats_still_pick_the_nearest_score(error):
    coefficients = np.array([0.83, 0, 0.3, 0.6, 0.9, 1.2])
    errors = error * np.array([1, np.nan, 1.3, 1, 1.1, 0.9])
    assert overlap_chances(coefficients, errors) == pytest.approx([0, 0, 0, 1, 0])
