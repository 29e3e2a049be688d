import numpy as np
import pytest
from scipy import stats

from absa_tui.ratings.change_points import change_points
from absa_tui.ratings.splits import normal_tail, splits
from absa_tui.ratings.timeline import STRETCHES, Signals, Tallies, Timeline

FIRST_DAY = np.datetime64("2020-01-01")
RATES = np.geomspace(0.005, 0.5, 30)


def laid_out(flags, groups=1):
    """`flags` is [reviews, signals], each group's reviews together and oldest first."""
    each = len(flags) // groups
    numbers = np.arange(len(flags))
    timeline = Timeline.of(numbers // each, groups, FIRST_DAY + numbers % each)
    rows, columns = np.nonzero(flags)
    interest = np.tile([0.25, 1], (flags.shape[1], 1))
    return timeline, Signals(rows, columns, np.ones(len(rows)), interest[:, 1] > 0, interest)


def search(flags, groups=1):
    alike = np.zeros(len(flags), int)
    return change_points(*laid_out(flags, groups), alike, alike)


@pytest.mark.parametrize(("earlier", "later"), [(0, 10), (3, 27), (40, 65)])
def test_the_far_tail_is_close_to_fishers_exact_test(earlier, later):
    flags = np.r_[np.arange(100) < earlier, np.arange(100) < later][:, None]
    timeline, signals = laid_out(flags)
    first = np.zeros(1, int)
    tallies = Tallies.of(timeline, signals, first, np.zeros(200, int))
    z = splits(tallies, first, first, first + STRETCHES).z[0, timeline.cuts[0] == 100]
    table = [[later, 100 - later], [earlier, 100 - earlier]]
    assert 0.3 < normal_tail(z)[0] / stats.fisher_exact(table, "greater").pvalue < 1


@pytest.mark.parametrize(("groups", "each"), [(1, 200), (6, 40)])
def test_chance_finds_something_in_at_most_a_twentieth_of_runs(groups, each):
    rng = np.random.default_rng(0)
    runs = [search(rng.random((groups * each, 30)) < RATES, groups) for _ in range(200)]
    assert sum(len(found.q) > 0 for found in runs) <= 10


def test_a_complaint_in_a_quarter_of_later_reviews_is_found_alone_and_dated():
    rng, cuts = np.random.default_rng(0), []
    for _ in range(50):
        flags = rng.random((200, 30)) < RATES
        flags[100 + rng.choice(100, 25, replace=False), 10] = True
        found = search(flags)
        if set(found.signals) == {10}:
            cuts.append(found.windows[0, 1])
    assert len(cuts) >= 45
    assert np.median(cuts) == pytest.approx(100, abs=7)


def test_reviews_of_one_day_are_never_split():
    dates = FIRST_DAY + np.repeat([0, 30, 60], [7, 50, 3])
    timeline = Timeline.of(np.zeros(60, int), 1, dates[::-1])
    assert set(timeline.cuts[0]) == {0, 7, 57, 60}
