"""Real exports and once-misread files from the data folder, read with no flags."""

import json

import numpy as np
import pytest

from absa_tui.analysis import Settings
from absa_tui.analysis.reading import SampleReader
from absa_tui.reviews import read_reviews


@pytest.mark.shared
@pytest.mark.parametrize(("folder", "prefix"), [("exports", "their_"), ("faults/files", "")])
def test_each_file_has_its_right_reading(data, folder, prefix):
    reader, found, wanted = SampleReader(Settings()), {}, {}
    for name, right in json.loads((data / f"{folder}-expected.json").read_bytes()).items():
        reviews = read_reviews([data / folder / name], reader=reader)
        stars = reviews.stars[~np.isnan(reviews.stars)]
        mean = pytest.approx(stars.mean(), abs=0.01) if len(stars) else None
        found[name] = [len(reviews), len(reviews.business.labels), mean]
        keys = "reviews_with_text", f"{prefix}businesses", f"{prefix}mean_stars"
        wanted[name] = [right.get(key) for key in keys]
    assert found == wanted
