import json
from dataclasses import replace

import numpy as np
import pytest

from absa_tui.base.errors import UserError
from absa_tui.pack import Scheme
from absa_tui.ratings import Tables, impute, rate
from tests.ratings.world import ATTRIBUTES, METHODS, PAPER, evidence_from, simulate

CALIBRATED = METHODS["calibrated"]


def format_1(donor):
    fit = {
        "formula": {"review": {"constant": 4, "stars": 0.9, "score:*": 0.1}, "context": {}},
        "stars_alone": {"review": {"constant": 4, "stars": 0.9}, "context": {"stars": 0.1}},
        "satisfied": [-10, 3],
        "review_variance": 0.6,
        "imputation_variance": 0.04,
        "calibration_variance": 0.01,
        "calibration_power": 1.5,
    }
    return {"starred": fit, "starless": fit, "donor": donor}


def test_tables_survive_json_and_lend_their_blend_to_a_new_attribute():
    stored = json.loads(json.dumps(CALIBRATED.to_json()))
    assert Tables.from_json(stored, ATTRIBUTES) == CALIBRATED

    renamed, world = ("taste", "speed", "parking", "overall"), simulate(1)
    evidence = replace(world.evidence, scheme=Scheme.of_attributes(renamed))
    ratings = rate(impute(evidence, Tables.from_json(stored, renamed)), world.businesses, 1)
    assert ratings.borrowed.tolist() == [[False, False, True]]


def test_format_1_keeps_its_own_calibrations_and_lets_the_text_lead_the_borrowed():
    calibrations = {"taste": format_1(None), "speed": format_1("hotel value")}
    stored = {"format": 1, "paper": PAPER, "calibrations": calibrations, "generic": format_1("all")}
    tables = Tables.from_json(stored, ATTRIBUTES)
    scores = np.where(np.arange(100)[:, None] < 10, [2, 2, 2], np.nan)

    ratings = rate(impute(evidence_from(scores, 4.5), tables), np.zeros(100, int), 1)

    assert tables.paper == PAPER
    assert ratings.borrowed.tolist() == [[False, True, True]]
    assert ratings.corrected[0, 0] == pytest.approx(4 + 0.9 * 0.5 + 0.1 * -2 / 10)
    assert ratings.gap[0, 0] == pytest.approx(ratings.corrected[0, 0] - 4.5)
    assert (ratings.corrected[0, 1:] < 3).all()
    assert Tables.from_json(json.loads(json.dumps(tables.to_json())), ATTRIBUTES) == tables


def test_format_1_without_a_calibration_stays_with_the_paper():
    stored = {"format": 1, "paper": PAPER, "calibrations": {}, "generic": None}
    assert Tables.from_json(stored, ATTRIBUTES) == METHODS["paper"]


@pytest.mark.parametrize("damage", [{"format": 99}, {"format": 1}, {"calibrations": {"taste": {}}}])
def test_unreadable_tables_are_refused_with_the_mend(damage):
    with pytest.raises(UserError, match="absa-train impute"):
        Tables.from_json(CALIBRATED.to_json() | damage, ATTRIBUTES)
