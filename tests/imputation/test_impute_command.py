import csv

import numpy as np
import pytest

from absa_tui.pack import MANIFEST, PREDICTOR, load_pack
from absa_tui.ratings import Tables
from trainer.cli import main

WORDS = ["disgusting", "bad", "okay", "good", "wonderful"]


def write_reviews(path, sub_rating=None):
    rng = np.random.default_rng(0)
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["business", "tier", "stars", "text", "true_price"][: 4 + bool(sub_rating)])
        for row, (food, service) in enumerate(rng.integers(1, 6, (300, 2))):
            said = [f"The food was {WORDS[food - 1]}.", f"Our waiter was {WORDS[service - 1]}."]
            text = " ".join([said, said[:1], said[1:]][row % 3])
            cells = [f"Cafe {row % 4}", "$" * (1 + row % 4), (food + service + 1) // 2, text]
            writer.writerow(cells + ([sub_rating(row, food)] if sub_rating else []))
    return path


def impute(reviews, out, *options):
    with pytest.raises(SystemExit) as stop:
        main(["impute", str(reviews), "--model", "restaurant", "--out", str(out), *options])
    return stop.value.code


def tables_of(source):
    pack = load_pack(source)
    return Tables.from_json(pack.tables, pack.attributes)


def test_impute_writes_a_pack_with_the_papers_tables_and_figures(tmp_path, capsys):
    out = tmp_path / "pack"
    assert impute(write_reviews(tmp_path / "reviews.csv"), out) == 0

    printed = capsys.readouterr()
    assert all(f"Table {number}:" in printed.out for number in (6, 8, 9))
    assert "reviewer effects dropped" in printed.err
    assert [path.read_bytes()[1:4] for path in out.glob("figure-1[12]-*")] == [b"PNG"] * 2
    before, after = tables_of("restaurant"), tables_of(out)
    assert after.paper["food"] != before.paper["food"]
    assert after.calibrations == before.calibrations
    assert load_pack(out).files[PREDICTOR] == load_pack("restaurant").files[PREDICTOR]


def test_a_sub_rating_column_is_learned_and_its_gaps_are_skipped(tmp_path):
    reviews = write_reviews(
        tmp_path / "r.csv", lambda row, food: ["", "N/A", -1, food][row % 7 % 4]
    )
    assert impute(reviews, tmp_path / "pack") == 0
    assert tables_of("restaurant").is_borrowed("price")
    assert not tables_of(tmp_path / "pack").is_borrowed("price")


def test_sub_ratings_on_another_scale_are_refused(tmp_path, capsys):
    reviews = write_reviews(tmp_path / "reviews.csv", lambda _, food: 2 * food)
    assert impute(reviews, tmp_path / "pack") == 2
    assert "true_price" in capsys.readouterr().err
    assert not (tmp_path / "pack").exists()


def test_a_column_can_be_named(tmp_path, capsys):
    reviews = write_reviews(tmp_path / "reviews.csv")
    assert impute(reviews, tmp_path / "pack", "--column", "stars=") == 2
    assert "0 of these reviews have stars" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["impute", "norms"])
def test_a_folder_named_like_a_bundled_pack_is_not_taken_for_it(
    command, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hotel").mkdir()
    (tmp_path / "hotel" / MANIFEST).touch()
    with pytest.raises(SystemExit):
        main([command, "absent.csv", "--model", "hotel", "--out", "hotel"])
    assert "already holds a pack" in capsys.readouterr().err
