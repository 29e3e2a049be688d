import numpy as np
import pytest
from scipy import stats

from absa_tui.ratings import changes, difference, rate, trend
from absa_tui.ratings.changes import false_discovery_q
from tests.ratings.world import METHODS, evidence_from, simulate

TABLES = METHODS["calibrated"]
NEW_YEAR = np.datetime64("2024-01-01")


def changes_in(world, dates=None, sources=None, tables=TABLES, **options):
    dates = world.dates if dates is None else dates
    sources = np.zeros(len(dates), int) if sources is None else sources
    return changes(world.evidence, world.businesses, world.count, dates, sources, tables, **options)


def speed_drop(businesses, dates):
    return np.outer((businesses == 3) & (dates >= NEW_YEAR), [0, -1.2, 0])


@pytest.mark.parametrize("tables", METHODS.values(), ids=METHODS)
def test_a_planted_drop_is_found_and_little_else(tables):
    result = changes_in(simulate(40, 200, shift=speed_drop), tables=tables, months=12)
    assert result.found[3, 1]
    assert result.difference.high[3, 1] < 0
    assert np.delete(result.found, 3, axis=0).sum() <= 1


@pytest.mark.parametrize("recent_share", [0.5, 0.1])
def test_shuffled_dates_raise_almost_nothing(recent_share):
    world = simulate(60, 80, shift=lambda *_: 0.6)  # mostly fives: skewed, as real ratings are
    rng = np.random.default_rng(0)
    shuffles = [NEW_YEAR + 200 * (rng.random(4800) < recent_share) for _ in range(20)]
    assert sum(changes_in(world, dates, months=6).found.any() for dates in shuffles) <= 1


def test_a_shift_in_the_mix_of_sources_is_not_a_change():
    def harsh_site(dates):
        return np.arange(len(dates)) % 10 < np.where(dates >= NEW_YEAR, 8, 2)

    world = simulate(5, 600, shift=lambda _, dates: -1.0 * harsh_site(dates)[:, None])
    assert changes_in(world, months=12).found.all()
    assert not changes_in(world, sources=harsh_site(world.dates) * 7 - 1, months=12).found.any()


def test_periods_with_no_source_in_common_cannot_be_compared():
    world = simulate(2)
    result = changes_in(world, sources=(world.dates >= NEW_YEAR).astype(int), months=12)
    assert np.isnan(result.q).all()


def test_the_window_is_the_shortest_with_ample_reviews():
    def days(each):
        first, last = changes_in(simulate(3, each)).recent
        return (last - first).astype(int) + 1

    assert [days(each) for each in (600, 180, 40)] == [91, 183, 365]


def test_without_dates_nothing_is_tested():
    world = simulate(2)
    result = changes_in(world, np.full(120, "NaT", "datetime64[D]"))
    assert np.isnat(result.recent).all()
    assert not result.found.any()


def test_false_discovery_q_matches_scipy():
    p = np.random.default_rng(0).random(50) ** 3
    assert false_discovery_q(p) == pytest.approx(stats.false_discovery_control(p))


def test_a_difference_agrees_with_welchs_test_on_plain_scores():
    rng = np.random.default_rng(0)
    before, after = rng.integers(1, 6, (200, 3)), rng.integers(1, 6, (200, 3)).clip(2)
    result = difference(evidence_from(before, 3), evidence_from(after, 3), METHODS["mentions"])
    low, high = stats.ttest_ind(after, before, equal_var=False).confidence_interval()
    assert result.low == pytest.approx(low, abs=0.03)
    assert result.high == pytest.approx(high, abs=0.03)
    assert ((result.p < 0.05) == (result.low > 0)).all()


def test_two_businesses_differ_by_their_ratings_with_calibration_error_on_top():
    world = simulate(2, 300)
    sides = [world.evidence.take(world.businesses == b) for b in (0, 1)]
    apart = difference(*sides, TABLES, same_business=False)
    same = difference(*sides, TABLES)
    corrected = rate(world.evidence, world.businesses, 2, TABLES).corrected
    assert apart.estimate == pytest.approx(corrected[1] - corrected[0], abs=1e-5)
    assert (apart.high - apart.low > 1.5 * (same.high - same.low)).all()


def test_each_period_of_a_trend_is_rated_from_its_own_reviews_alone():
    world = simulate(2, 200)
    world.dates[:5] = "NaT"
    result = trend(world.evidence, world.dates, TABLES, groups=world.businesses)
    assert result.labels[:5] == ("2023 Q1", "2023 Q2", "2023 Q3", "2023 Q4", "2024 Q1")
    assert result.groups.tolist() == [0] * 8 + [1] * 8
    assert result.ratings.reviews.sum() == 395

    start, end = result.starts[9:11]
    rows = (world.businesses == 1) & (world.dates >= start) & (world.dates < end)
    alone = rate(world.evidence, np.where(rows, 0, -1), 1, TABLES)
    assert (result.ratings.low[9] == alone.low[0]).all()
    assert trend(world.evidence, world.dates, TABLES, period="month").labels[-1] == "2024-12"
