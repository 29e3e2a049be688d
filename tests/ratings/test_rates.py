import numpy as np
import pytest
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from absa_tui.ratings.rates import PeerRates, Strata, excess, peer_rates, wilson_interval
from absa_tui.ratings.stakes import LEAST_COST, complaint_costs
from absa_tui.ratings.verdicts import Verdicts


def verdicts_of(flags):
    return Verdicts.of(*np.nonzero(flags), flags.shape[1])


def test_intervals_match_statsmodels():
    counts, reviews = np.array([0, 1, 41, 30]), np.array([10, 3, 172, 30])
    expected = proportion_confint(counts, reviews, method="wilson")
    assert np.allclose(wilson_interval(counts / reviews, reviews), expected, atol=1e-4)


def test_a_gap_is_clear_exactly_where_newcombes_interval_leaves_out_zero():
    counts = np.arange(41)
    theirs = PeerRates(np.full((1, 41), 0.4), np.array([60.0]))
    found = excess(counts[None] / 40, np.array([40]), theirs)
    low, _ = confint_proportions_2indep(counts, 40, 24, 60, method="newcomb")
    assert found.clear[0].tolist() == (low > 0).tolist()


@pytest.mark.parametrize("differing", ["lengths", "sources"])
def test_peers_are_matched_on_what_makes_a_review_complain(differing):
    """Group 0 differs only in its mix: 40% of one kind of review complain, and 5% of the other."""
    random = np.random.default_rng(0)
    groups = np.repeat([0, 1, 2], 4000)
    wordy = random.random(len(groups)) < np.where(groups == 0, 0.9, 0.2)
    complains = random.random(len(groups)) < np.where(wordy, 0.4, 0.05)
    lengths = np.where(wordy & (differing == "lengths"), 1200, 100)
    sources = (wordy & (differing == "sources")).astype(int)
    strata = Strata.of(verdicts_of(complains[:, None]), groups, sources, lengths)
    assert complains[groups > 0].mean() < 0.14
    assert peer_rates(strata, np.ones(3, bool)).rate[0, 0] == pytest.approx(0.365, abs=0.025)


def test_costs_are_told_apart_from_each_other_and_from_the_business():
    random = np.random.default_rng(0)
    groups = np.repeat([0, 1], 3000)
    first = random.random(6000) < 0.3
    second = random.random(6000) < np.where(first, 0.6, 0.1)
    third = random.random(6000) < np.where(groups == 0, 0.5, 0.05)
    stars = 3.5 + groups - 1.0 * first - 0.2 * second + random.normal(0, 0.5, 6000)
    flags = np.column_stack([first, second, third, np.zeros(6000, bool)])
    costs = complaint_costs(verdicts_of(flags), stars, groups, prior=np.full(4, 0.3))
    assert costs.stars == pytest.approx([1.0, 0.2, LEAST_COST, 0.3], abs=0.05)
