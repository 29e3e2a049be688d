"""All sentences here were written for these tests."""

import csv
from itertools import cycle, product

import pytest

from trainer import cli


@pytest.fixture
def train(capsys):
    """Run absa-train; gives its exit status, its output and its messages."""

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            cli.main([str(argument) for argument in arguments])
        return ended.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def sheet(tmp_path):
    def write(rows, name="labels.csv"):
        with (tmp_path / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("text", "attribute", "score"), *rows])
        return tmp_path / name

    return write


@pytest.fixture
def about():
    """Rows for an attribute: each of its nouns in several frames."""
    frames = [
        ("The {} was wonderful.", 5),
        ("Our {} was terrible.", 1),
        ("I liked the {} here.", 4),
        ("Sadly the {} is not very good.", 2),
        ("Best {} in town!", 5),
    ]

    def rows(attribute, nouns, each=5):
        turns = cycle(frames)
        pairs = ((noun, next(turns)) for noun, _ in product(nouns.split(), range(each)))
        return [(frame.format(noun), attribute, score) for noun, (frame, score) in pairs]

    return rows


@pytest.fixture
def clinic(sheet, about):
    rows = about("doctors", "doctor nurse surgeon") + about("parking", "garage parking lot")
    return sheet([*rows, ("We went on a Tuesday.", "", "")], "clinic.csv")
