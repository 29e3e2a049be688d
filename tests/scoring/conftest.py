import pytest

from absa_tui.pack import load_pack
from absa_tui.scoring.scorer import Scorer


@pytest.fixture(scope="session")
def scorer():
    return Scorer(load_pack("restaurant"))
