from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from absa_tui.ratings import Tables, impute, rate
from absa_tui.ratings.arrays import Grouped
from absa_tui.ratings.bootstrap import bootstrap_variance
from absa_tui.ratings.tables import Calibration, Fit, Formula
from tests.ratings.world import METHODS, RATED, evidence_from, simulate

NAN = np.nan
CALIBRATED = METHODS["calibrated"]
WORLD = simulate(count=6, each=25)

every_method = pytest.mark.parametrize("tables", METHODS.values(), ids=METHODS)


def rate_one(evidence, tables=CALIBRATED, seed=0):
    return rate(impute(evidence, tables), np.zeros(len(evidence), int), 1, seed)


def numbers(ratings, group):
    return {name: v[group] for name, v in vars(ratings).items() if isinstance(v, np.ndarray)}


def test_mentions_are_counted_and_averaged():
    ratings = rate_one(evidence_from([[5, NAN, NAN], [2.5, 1, NAN], [NAN, NAN, NAN]], 4))
    assert ratings.reviews.tolist() == [3]
    assert ratings.mentions.tolist() == [[2, 1, 0]]
    np.testing.assert_equal(ratings.mentioned, [[3.75, 1, NAN]])
    assert ratings.thin.all()


@pytest.mark.parametrize(
    ("present", "mentioned", "chances", "published"),
    [(0.457, 3.7, [0, 0, 0, 0.5, 0.5], 4.1), (0.282, 3.9, [0, 0.41, 0.23, 0.36, 0], 3.2)],
    ids=["price", "location"],
)
def test_the_papers_table_8_gives_its_table_9(present, mentioned, chances, published):
    scores = np.where(np.arange(226) < 226 * present, mentioned, NAN)
    evidence = evidence_from(np.tile(scores[:, None], 3), 4, tiers=1)
    tables = Tables(RATED, {"taste": {"pooled": [0, 1, 0, 0, 0], "low": chances}})

    ratings = rate_one(evidence, tables)

    assert round(ratings.paper[0, 0], 1) == published
    values = np.arange(1, 6)
    variance = chances @ values**2 - (chances @ values) ** 2
    spread = np.sqrt(np.isnan(scores).sum() * variance) / 226
    assert ratings.paper_se[0, 0] == pytest.approx(spread, rel=0.15)


def test_each_review_is_imputed_from_its_own_tier_or_else_the_pooled_table():
    tables = Tables(RATED, {"taste": {"pooled": [0, 1, 0, 0, 0], "high": [0, 0, 0, 0, 1]}})
    ratings = rate_one(evidence_from(np.full((3, 3), NAN), 4, tiers=[0, 1, 2]), tables)
    assert (ratings.paper[0, 0], ratings.paper_se[0, 0]) == (3, 0)


def test_without_a_calibration_corrected_is_the_paper_and_without_tables_the_mentions():
    paper = rate_one(WORLD.evidence, METHODS["paper"])
    assert paper.corrected == pytest.approx(paper.paper, abs=0.01)
    bare = rate_one(WORLD.evidence, METHODS["mentions"])
    assert bare.corrected == pytest.approx(bare.mentioned)
    assert np.isnan(bare.paper).all()
    assert len({tables.method for tables in METHODS.values()}) == 3


@every_method
@given(seed=st.integers(0, 1000))
def test_a_group_depends_on_neither_row_order_nor_other_groups(tables, seed):
    evidence = replace(WORLD.evidence, keys=WORLD.evidence.keys.copy())
    twins = np.flatnonzero(WORLD.businesses == 2)[:10]  # one text, with various stars
    evidence = evidence.take(np.where(np.isin(np.arange(150), twins), twins[0], np.arange(150)))
    evidence = replace(evidence, stars=WORLD.evidence.stars)
    order = np.random.default_rng(seed).permutation(len(evidence))

    together = rate(impute(evidence.take(order), tables), WORLD.businesses[order], 6, seed)
    alone = rate_one(evidence.take(WORLD.businesses == 2), tables, seed)

    unsettled = {} if tables.usual else {"gap": None}  # the other groups then tell what is usual
    np.testing.assert_equal(numbers(together, 2) | unsettled, numbers(alone, 0) | unsettled)


def test_the_seed_moves_the_bars_a_little_and_the_rating_not_at_all():
    first, second = (rate_one(WORLD.evidence, seed=seed) for seed in (1, 2))
    assert (first.corrected == second.corrected).all()
    assert 0 < np.abs(first.low - second.low).max() < 0.03


@every_method
@pytest.mark.parametrize("size", [1, 5])
@pytest.mark.parametrize("score", [1, 3, 5])
def test_identical_reviews_never_give_a_narrow_bar(tables, size, score):
    one = evidence_from([[score] * 3], score)
    ratings = rate_one(one.take(np.zeros(size, int)), tables)
    assert (ratings.high - ratings.low > 0.5).all()
    assert (np.diff([ratings.low, ratings.corrected, ratings.high], axis=0) > 0).all()
    assert ratings.low.min() >= 1
    assert ratings.high.max() <= 5
    assert 0 <= ratings.satisfied.min() <= ratings.satisfied.max() <= 1


@every_method
def test_empty_groups_are_nan_and_negative_groups_are_left_out(tables):
    ratings = rate(impute(WORLD.evidence, tables), np.where(WORLD.businesses == 0, 1, -1), 3)
    assert ratings.reviews.tolist() == [0, 25, 0]
    assert np.isnan(ratings.corrected).all(axis=1).tolist() == [True, False, True]
    nothing = WORLD.evidence.take(np.zeros(0, int))
    assert rate(impute(nothing, tables), np.zeros(0, int), 0).corrected.shape == (0, 3)


@pytest.mark.parametrize("size", [2, 40, 3000])
def test_the_bootstrap_agrees_with_its_closed_form(size):
    values = np.random.default_rng(0).exponential(size=(size, 8)).astype(np.float32)
    grouped = Grouped(WORLD.evidence, np.array([size]), np.arange(size))
    variance = bootstrap_variance(grouped, values - values.mean(axis=0), seed=0)
    assert variance[0] == pytest.approx(values.var(axis=0) / (size + 1), rel=0.25)


def test_reviews_without_stars_get_wider_bars():
    starred = rate_one(WORLD.evidence)
    starless = rate_one(replace(WORLD.evidence, stars=WORLD.evidence.stars * NAN))
    assert (starless.high - starless.low > starred.high - starred.low).all()
    assert starless.corrected == pytest.approx(starred.corrected, abs=0.3)


def test_good_taste_and_slow_speed_show_as_gaps_from_the_stars():
    ratings = rate_one(evidence_from([[5, 2, NAN]] * 30, 4))
    assert ratings.gap[0, 0] > 0.5
    assert ratings.gap[0, 1] < -1
    assert ratings.gap[0, 2] == pytest.approx(0, abs=0.05)
    assert ratings.satisfied[0, 0] > 0.9 > 0.2 > ratings.satisfied[0, 1]
    assert ratings.thin.tolist() == [[False, False, True]]


def test_two_lucky_reviews_do_not_rank_first():
    scores = np.array([5] * 2 + [4, 5] * 20)
    evidence = evidence_from(np.tile(scores[:, None], 3), scores)
    ratings = rate(impute(evidence, CALIBRATED), np.array([0] * 2 + [1] * 40), 2)
    assert (ratings.corrected[0] > ratings.corrected[1]).all()
    assert (ratings.ranking[0] < ratings.ranking[1]).all()


@every_method
@pytest.mark.parametrize(("stars", "score"), [(5, 1), (5, 2), (1, 4), (1, 5)])
def test_stars_never_overrule_what_everyone_wrote(tables, stars, score):
    stars_only = Fit(Formula({"constant": 4, "stars": 1}, {}), [-10, 3], 0.6, 0.1, 0.01)
    deaf = dict.fromkeys(tables.calibrations, Calibration(stars_only, stars_only, 0.01))
    evidence = evidence_from([[score, NAN, NAN]] * 120, stars)
    ratings = rate_one(evidence, replace(tables, calibrations=deaf))
    assert (ratings.corrected[0, 0] > 3) == (score > 3)
    assert (ratings.satisfied[0, 0] > 0.45) == (score > 3)


def test_without_sub_ratings_an_attribute_follows_its_mentions_once_there_are_several():
    def rating(complaints):
        scores = np.where(np.arange(200)[:, None] < complaints, [2, NAN, NAN], NAN)
        return rate_one(evidence_from(scores, 4.2), METHODS["blend"]).corrected[0, 0]

    assert rating(1) > 3.8 > 3 > rating(9) > rating(40) > 2


def test_an_attribute_that_nobody_judges_shows_no_rating_and_no_rank():
    shown = rate_one(evidence_from([[5, 2, NAN]] * 30, 4)).where_judged()
    for figures in (shown.corrected, shown.low, shown.ranking, shown.satisfied, shown.paper):
        assert np.isnan(figures).tolist() == [[False, False, True]]


def test_the_papers_tables_never_narrow_a_bar():
    world = simulate(30, 100)
    paper, bare = (
        rate(impute(world.evidence, METHODS[name]), world.businesses, 30)
        for name in ("paper", "mentions")
    )
    assert (paper.errors.variance > bare.errors.variance).all()


def test_gaps_centre_on_the_other_groups_where_the_pack_knows_no_usual_rating():
    world = simulate(30, 100, shift=lambda *_: [0, 0, -1.5])
    tables = replace(METHODS["blend"], usual={})
    ratings = rate(impute(world.evidence, tables), world.businesses, 30)
    assert ratings.corrected[:, 2].mean() < world.evidence.stars.mean() - 0.5
    assert ratings.gap.mean(axis=0) == pytest.approx(0, abs=0.05)


@every_method
def test_the_steps_lead_from_the_mentions_to_the_rating(tables):
    ratings = rate(impute(WORLD.evidence, tables), WORLD.businesses, 6)
    moved = ratings.corrected - ratings.mentioned
    assert sum(vars(ratings.steps).values()) == pytest.approx(moved, abs=1e-5)
