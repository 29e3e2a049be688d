import csv

import pytest

from absa_tui.analysis import SavedData, Settings, run


@pytest.fixture
def analysed(tmp_path):
    """Write rows as a CSV file and run the pipeline on it."""

    def analyse(rows, **settings):
        path = tmp_path / "reviews.csv"
        with path.open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(rows)
        return run([path], Settings(**{"domain": "restaurant"} | settings), saved=SavedData.load())

    return analyse
