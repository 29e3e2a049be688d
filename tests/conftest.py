import os
from pathlib import Path

import pytest
from hypothesis import settings

DATA = Path(os.environ.get("ABSA_DATA", Path(__file__).parents[2] / "shared" / "data")).resolve()

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    if item.get_closest_marker("shared") and not DATA.is_dir():
        pytest.skip(f"no data folder at {DATA}")


@pytest.fixture(scope="session")
def data():
    """The data folder, for tests marked `shared`."""
    return DATA


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Every test has its own cache, corrections and settings."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("ABSA_TUI_HOME", str(folder))
    return folder
