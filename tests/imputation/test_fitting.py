from dataclasses import replace

import numpy as np
import pytest

from absa_tui.base.errors import UserError
from absa_tui.ratings import Tables, impute, rate
from absa_tui.scoring.predicted import Predictor
from tests.imputation.panels import SETTINGS, panel_of, pooled
from tests.ratings.world import ATTRIBUTES, RATED, evidence_from
from trainer.imputation.calibration import subrated_samples
from trainer.imputation.checks.trial import RatingTrial
from trainer.imputation.fitting import calibrated, fit_imputation
from trainer.imputation.panel import FOLDS, joined
from trainer.imputation.predictor import fit_predictor


@pytest.fixture(scope="module")
def fitted():
    """Decor has no sub-ratings."""
    return fit_imputation(panel_of(subrated=(0, 1)), Tables(RATED), None, SETTINGS)


@pytest.fixture(scope="module")
def unseen(fitted):
    panel = panel_of(40, 220, seed=1)
    return panel.with_predicted(Predictor(fitted.predictor, ATTRIBUTES)(panel.features))


def trial(fitted, unseen, attribute, stars=True):
    imputed = impute(unseen.evidence if stars else unseen.evidence.without_stars(), fitted.tables)
    return RatingTrial(unseen, dict.fromkeys(range(FOLDS), imputed), attribute, unseen.subrated)


@pytest.mark.parametrize("attribute", ["taste", "speed"])
def test_corrected_ratings_of_unseen_businesses_beat_mentions_and_stars(fitted, unseen, attribute):
    result = trial(fitted, unseen, attribute).whole()
    rivals = result.mentioned, result.paper, result.calibrated(result.stars)
    assert result.rmse(result.corrected) < 0.7 * min(map(result.rmse, rivals))
    assert result.satisfied == pytest.approx(result.truly_satisfied, abs=0.1)


@pytest.mark.parametrize("size", [10, 30])
def test_intervals_cover_the_truth_and_widen_without_stars(fitted, unseen, size):
    starred, starless = (trial(fitted, unseen, "taste", s).sampled(size) for s in (True, False))
    assert 0.92 <= starred.coverage <= 0.98
    assert starless.coverage >= 0.92
    assert starless.width > starred.width


def test_poor_businesses_are_not_flattered(fitted, unseen):
    result = trial(fitted, unseen, "speed").poor(2.5)
    assert result.stars.mean() == pytest.approx(2.5, abs=0.1)
    assert np.mean(result.corrected - result.truth) == pytest.approx(0, abs=0.08)


def test_an_attribute_without_sub_ratings_borrows_and_has_wider_bars(fitted, unseen):
    ratings = rate(impute(unseen.evidence, fitted.tables), unseen.businesses, 40)
    widths = (ratings.high - ratings.low).mean(axis=0)
    assert ratings.borrowed[0].tolist() == [False, False, True]
    assert widths[2] > 1.5 * widths[:2].max()
    assert trial(fitted, unseen, "decor").whole().coverage >= 0.9
    assert np.abs(ratings.gap.mean(axis=0)).max() < 0.1


def test_correcting_a_score_downwards_lowers_the_rating(fitted):
    praised = evidence_from([[5, 5, 5]] * 10, 4)
    ratings = [
        rate(
            impute(replace(praised, scores=low, expected=low), fitted.tables), np.zeros(10, int), 1
        )
        for low in praised.scores - np.arange(5)[:, None, None] * [1, 0, 0, 0]
    ]
    assert (np.diff([each.corrected[0, 0] for each in ratings]) < -0.1).all()


def test_without_sub_ratings_the_calibration_and_predictor_are_kept(fitted):
    again = fit_imputation(
        panel_of(20, seed=2, subrated=()), fitted.tables, fitted.predictor, SETTINGS
    )
    assert again.predictor == fitted.predictor
    assert again.tables.calibrations == fitted.tables.calibrations
    assert again.tables.blend == fitted.tables.blend
    assert again.tables.paper != fitted.tables.paper


def test_stars_alone_teach_a_predictor_and_the_papers_tables():
    plain = fit_imputation(panel_of(2, 200, subrated=()), Tables(RATED), None, SETTINGS)
    assert "paper" in plain.tables.method
    assert (
        np.corrcoef(plain.panel.evidence.predicted[:, -1], plain.panel.evidence.stars)[0, 1] > 0.5
    )


def test_a_new_predictor_imitates_the_old_where_a_calibration_is_kept(fitted, unseen):
    only_decor = replace(unseen, truth=np.where([False, False, True], unseen.truth, np.nan))
    again = fit_imputation(only_decor, fitted.tables, fitted.predictor, SETTINGS)
    assert again.predictor != fitted.predictor
    moved = again.panel.evidence.predicted - unseen.evidence.predicted
    assert np.abs(moved[:, :2]).mean() < 0.1


def test_the_sub_ratings_of_a_single_business_are_enough(fitted):
    again = fit_imputation(
        panel_of(1, 150, subrated=(2,)), fitted.tables, fitted.predictor, SETTINGS
    )
    assert not again.tables.is_borrowed("decor")
    assert again.tables.calibrations["taste"] == fitted.tables.calibrations["taste"]


def test_reviews_without_stars_or_sub_ratings_are_refused():
    panel = panel_of(5, subrated=())
    panel.evidence.stars[:] = np.nan
    with pytest.raises(UserError, match="Too little to learn from"):
        fit_imputation(panel, Tables(RATED), None, SETTINGS)


def test_a_language_whose_writers_give_more_stars_gets_an_offset():
    panel = panel_of()
    is_spanish = (np.arange(len(panel.truth)) % 4 == 0) & (panel.evidence.stars < 4.5)
    panel.evidence.stars[is_spanish] += 0.5
    panel = replace(panel, languages=np.where(is_spanish, b"es", b"en"))
    predictor = Predictor(fit_predictor(panel, SETTINGS.predictor).stored, ATTRIBUTES)
    english, spanish = (predictor(panel.features, code) for code in (b"en", b"es"))
    assert np.median(spanish[:, -1] - english[:, -1]) > 0.15
    assert abs(np.mean((spanish[:, -1] - panel.evidence.stars)[is_spanish])) < 0.05
    assert (spanish[:, :-1] == english[:, :-1]).all()


def test_the_predictor_beats_the_sentence_scores_and_ignores_neighbouring_rows(fitted, unseen):
    stars, predicted = unseen.evidence.stars, unseen.evidence.predicted
    untrained = Predictor(None, ATTRIBUTES)(unseen.features)
    assert np.mean((predicted[:, -1] - stars) ** 2) < 0.8 * np.mean((untrained[:, -1] - stars) ** 2)
    assert 1 <= predicted.min() <= predicted.max() <= 5
    alone = Predictor(fitted.predictor, ATTRIBUTES)(unseen.features[7:8])
    assert (alone == predicted[7]).all()


def test_the_predictor_serves_a_pack_that_gained_an_attribute(fitted):
    grown = ("taste", "parking", "speed", "decor", "overall")
    before = evidence_from([[5, 2, np.nan]], 4)
    after = evidence_from([[5, np.nan, 2, np.nan], [5, 1, 2, np.nan]], 4, attributes=grown)
    old = Predictor(fitted.predictor, ATTRIBUTES)(pooled(before))
    new = Predictor(fitted.predictor, grown)(pooled(after))
    assert new[0, [0, 2, 3, 4]] == pytest.approx(old[0], abs=1e-5)
    assert new[1, 1] < new[0, 1] - 1


def test_a_large_source_counts_no_more_than_a_small_one():
    large = panel_of(300, 30, seed=3, source="large")
    small = panel_of(70, 30, seed=4, source="small", generosity=0.4)
    both = joined([large, small])
    tables = calibrated(Tables(RATED), both, subrated_samples(both), SETTINGS)
    imputed = dict.fromkeys(range(FOLDS), impute(large.evidence, tables))
    assert RatingTrial(large, imputed, "taste", large.subrated).whole().bias == pytest.approx(
        0.2, abs=0.04
    )
