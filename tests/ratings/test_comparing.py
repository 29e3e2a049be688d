from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from absa_tui.ratings import impute, rate, trend
from absa_tui.ratings.difference import between_businesses, between_periods, false_discovery_q
from absa_tui.ratings.sources import evened
from tests.ratings.world import METHODS, evidence_from, simulate

TABLES = METHODS["calibrated"]
NEW_YEAR = np.datetime64("2024-01-01")


def evened_world(world, sources=0, tables=TABLES):
    sources = np.broadcast_to(sources, len(world.dates)).astype(np.int8)
    imputed = impute(replace(world.evidence, sources=sources), tables)
    return evened(imputed, world.businesses, world.count, world.dates)


def year_on_year(world, sources=0, tables=TABLES):
    sides = 2 * world.businesses + (world.dates >= NEW_YEAR)
    return between_periods(evened_world(world, sources, tables), sides, world.count)


def on_harsh_site(dates):
    return np.arange(len(dates)) % 10 < np.where(dates >= NEW_YEAR, 8, 2)


def test_false_discovery_q_matches_scipy_and_skips_what_was_not_tested():
    p = np.random.default_rng(0).random(50) ** 3
    q = false_discovery_q(np.r_[np.nan, p])
    assert np.isnan(q[0])
    assert q[1:] == pytest.approx(stats.false_discovery_control(p))


def test_a_difference_agrees_with_welchs_test_on_plain_scores():
    rng = np.random.default_rng(0)
    before, after = rng.integers(1, 6, (200, 3)), rng.integers(1, 6, (200, 3)).clip(2)
    imputed = impute(evidence_from(np.r_[before, after], 3), METHODS["mentions"])
    reviews = evened(imputed, np.zeros(400, int), 1, np.full(400, NEW_YEAR))
    result = between_periods(reviews, np.repeat([0, 1], 200), 1).shown(0)
    low, high = stats.ttest_ind(after, before, equal_var=False).confidence_interval()
    assert result.low == pytest.approx(low, abs=0.03)
    assert result.high == pytest.approx(high, abs=0.03)
    assert ((result.p < 0.05) == (result.low > 0)).all()


@pytest.mark.parametrize("tables", METHODS.values(), ids=METHODS)
def test_a_shift_towards_a_harsher_source_is_no_difference(tables):
    world = simulate(60, 300, shift=lambda _, dates: -1.0 * on_harsh_site(dates)[:, None])
    assert year_on_year(world, 0, tables).estimate.mean() < -0.25
    adjusted = year_on_year(world, on_harsh_site(world.dates), tables)
    assert adjusted.estimate.mean() == pytest.approx(0, abs=0.04)
    assert np.mean(adjusted.p < 0.05) < 0.08


def test_a_real_fall_is_kept_while_the_sources_shift():
    def shift(_, dates):
        return (on_harsh_site(dates) * -1.0 + (dates >= NEW_YEAR) * -0.7)[:, None]

    world = simulate(20, 400, shift=shift)
    moved = year_on_year(world, on_harsh_site(world.dates))
    assert moved.estimate.mean() == pytest.approx(-0.6, abs=0.12)


def test_a_wholly_new_source_gives_no_verdict():
    world = simulate(5, 300, shift=lambda _, dates: -1.0 * (dates >= NEW_YEAR)[:, None])
    assert (year_on_year(world, world.dates >= NEW_YEAR).p > 0.3).all()


def test_a_trend_and_a_comparison_give_one_number():
    world = simulate(3, 200, shift=lambda _, dates: -1.0 * on_harsh_site(dates)[:, None])
    sources = on_harsh_site(world.dates)
    years = trend(evened_world(world, sources), world.dates, period="year").ratings.corrected
    moved = year_on_year(world, sources)
    assert (years[::2] == moved.first).all()
    assert (years[1::2] - years[::2] == moved.estimate).all()


def test_a_sources_error_cancels_only_between_businesses_that_share_it():
    world = simulate(2, 3000)

    def variance(sources):
        moved = between_businesses(evened_world(world, sources).imputed, world.businesses)
        return ((moved.high - moved.low)[0] / 2 / 1.96) ** 2

    # Each business errs by 0.01, and each source by 0.02, a little more where rated under 4.
    assert variance(0) == pytest.approx(0.02, abs=0.002)
    assert variance(world.businesses) == pytest.approx(0.02 + 0.04, abs=0.012)


def test_with_one_source_each_period_is_rated_from_its_own_reviews_alone():
    world = simulate(2, 200)
    world.dates[:5] = "NaT"
    result = trend(evened_world(world), world.dates)
    assert result.labels[:5] == ("2023 Q1", "2023 Q2", "2023 Q3", "2023 Q4", "2024 Q1")
    assert result.groups.tolist() == [0] * 8 + [1] * 8
    assert result.ratings.reviews.sum() == 395

    first, last = map(np.datetime64, result.days[9])
    rows = (world.dates >= first) & (world.dates <= last)
    alone = rate(impute(world.evidence, TABLES), np.where(rows & (world.businesses == 1), 0, -1), 1)
    assert (result.ratings.low[9] == alone.low[0]).all()
    assert trend(evened_world(world), world.dates, period="month").labels[-1] == "2024-12"
