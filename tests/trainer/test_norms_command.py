import csv

import pytest

from absa_tui.pack import load_pack
from trainer import norms
from trainer.cli import main

NOUNS = ["soup", "bread", "fish", "rice", "cake", "salad", "lamb", "pie"]


def test_columns_are_told_as_the_app_tells_them(tmp_path, monkeypatch):
    monkeypatch.setattr(norms, "FEWEST_BUSINESSES", 2)
    monkeypatch.setattr(norms, "FEWEST_REVIEWS", 4)
    rows = [
        (
            f"Cafe {n % 2}",
            f"The {noun} was cold and the waiter was rude",
            f"Booked by phone for the {n}th of May at {n}, and asked for table number {n}",
        )
        for n, noun in enumerate(NOUNS, 4)
    ]
    reviews, out = tmp_path / "reviews.csv", tmp_path / "pack"
    with reviews.open("w", newline="") as file:
        csv.writer(file).writerows([("k1", "k2", "k3"), *rows])
    options = ["--model", "restaurant", "--out", str(out), "--column", "business=k1"]
    with pytest.raises(SystemExit) as ended:
        main(["norms", str(reviews), *options])
    assert ended.value.code == 0
    found = load_pack(out).norms
    assert found.spreads[""].businesses == 2
    assert sum(sum(stratum.complaints) for stratum in found.strata) >= len(rows)
