from dataclasses import replace

import numpy as np
import pytest

from absa_tui.ratings import impute, rate
from absa_tui.ratings.sub_ratings import adapted, agreement
from tests.ratings.world import METHODS, simulate

TABLES = METHODS["calibrated"]
WORLD = simulate(40, 50)
HARSHER = WORLD.truth - 0.4  # than the sources that the tables know


def told(given, sources=0):
    sub_ratings = np.where(given[:, None], HARSHER, np.nan).astype(np.float32)
    sources = np.broadcast_to(sources, len(given)).astype(np.int8)
    return impute(replace(WORLD.evidence, sub_ratings=sub_ratings, sources=sources), TABLES)


def rated(given, sources=0):
    return rate(adapted(told(given, sources), WORLD.businesses), WORLD.businesses, WORLD.count)


def errors(ratings):
    return ratings.corrected - HARSHER.reshape(40, 50, 3).mean(axis=1)


def test_where_everyone_gave_a_sub_rating_the_rating_is_their_mean():
    ratings = rated(WORLD.businesses >= 0)
    assert errors(ratings) == pytest.approx(0, abs=1e-5)
    assert ratings.satisfied == pytest.approx((HARSHER > 3).reshape(40, 50, 3).mean(axis=1))
    assert ratings.errors.variance == pytest.approx(ratings.errors.sampling)


def test_some_businesses_sub_ratings_mend_the_others_of_their_source_alone():
    sources = WORLD.businesses >= 30
    before = rated(WORLD.businesses < 0, sources)
    after = rated((WORLD.businesses < 20) & (np.arange(2000) % 5 == 0), sources)
    assert errors(before)[20:30].mean() > 0.3
    assert abs(errors(after)[20:30].mean()) < 0.1
    assert (after.errors.variance < before.errors.variance)[20:30].mean() > 0.9
    assert (after.corrected == before.corrected)[30:].all()


@pytest.mark.parametrize("businesses", [1, 12])
def test_agreement_is_that_of_ratings_made_without_the_sub_ratings_measured(businesses):
    given = WORLD.businesses < businesses
    found = agreement(told(given), WORLD.businesses)
    assert found.sub_ratings.tolist() == [50 * businesses] * 3
    assert (found.error < found.unadapted_error).all()
    if businesses > 1:
        hidden = [errors(rated(given & (WORLD.businesses != b)))[b] for b in range(businesses)]
        assert found.error == pytest.approx(np.sqrt(np.mean(np.square(hidden), axis=0)), abs=1e-4)
