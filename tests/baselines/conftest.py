"""Small written tasks, and the commands as a user calls them."""

import csv
import json
import random

import pytest
from typer.testing import CliRunner

from trainer.baselines.parsing import Parse
from trainer.baselines.tokens import tokenise
from trainer.cli import app

NOUNS = {
    "food": ["soup", "pasta", "curry"],
    "service": ["waiter", "host", "staff"],
    "price": ["bill", "cost", "fee"],
}
OPINIONS = {1: "dreadful", 2: "poor", 3: "okay", 4: "good", 5: "superb"}
FILLERS = ["today", "honestly", "again", "tonight", "there", "frankly", "somehow", "then"]
CATEGORIES = ["value", "location", "service", "cleanliness"]


@pytest.fixture
def run(tmp_path):
    """Run a command; gives the rows that it wrote and what it printed."""

    def invoke(*arguments, out="rows.json"):
        path = tmp_path / out
        words = [*map(str, arguments), "--out", str(path)]
        result = CliRunner().invoke(app, words, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return json.loads(path.read_text()) if path.suffix == ".json" else path, result.output

    return invoke


@pytest.fixture
def write_labels(tmp_path):
    """Write (text, {attribute: score}, *hard types) rows as a labels file."""

    def write(name, rows):
        lines = [
            {
                "text": text,
                "labels": [{"attribute": a, "score": s} for a, s in scores.items()],
                "hard": hard,
            }
            for text, scores, *hard in rows
        ]
        (tmp_path / name).write_text("".join(json.dumps(line) + "\n" for line in lines))
        return tmp_path / name

    return write


@pytest.fixture
def labels(write_labels):
    """Arguments for a task where the noun tells the attribute and the adjective the score."""
    draw, rows = random.Random(0), {}
    while len(rows) < 260:
        attribute, score = draw.choice([*NOUNS, None]), draw.choice(list(OPINIONS))
        before, after = draw.sample(FILLERS, 2)
        if attribute:
            text = f"{before} the {draw.choice(NOUNS[attribute])} was {OPINIONS[score]} {after}."
            rows[text] = {attribute: score}
        else:
            rows[f"{before} we {draw.choice(['walked', 'talked'])} {after}."] = {}
    listed = list(rows.items())
    train, test = (
        write_labels("train.jsonl", listed[:200]),
        write_labels("test.jsonl", listed[200:]),
    )
    return train, "--test", test


@pytest.fixture
def write_reviews(tmp_path):
    def write(rows):
        with (tmp_path / "reviews.csv").open("w", newline="") as file:
            table = csv.DictWriter(file, list(rows[0]))
            table.writeheader()
            table.writerows(rows)
        return tmp_path / "reviews.csv"

    return write


@pytest.fixture
def rated():
    """Reviews of 12 hotels in which one made-up word tells each rating, and the title the stars."""
    draw, rows = random.Random(0), []
    for number in range(800):
        stars, *ratings = (draw.choice([1, 2, 3, 4, 5, 5]) for _ in range(5))
        clues = [name + OPINIONS[rating] for name, rating in zip(CATEGORIES, ratings, strict=True)]
        words = [*clues, OPINIONS[stars], f"night{number}", draw.choice(FILLERS)]
        draw.shuffle(words)
        rows.append(
            {
                "business": f"Hotel {number % 12}",
                "stars": stars,
                "title": f"{OPINIONS[stars]} stay",
                "text": " ".join(words),
                **{f"true_{name}": r for name, r in zip(CATEGORIES, ratings, strict=True)},
            }
        )
    return rows


@pytest.fixture
def plain_parser(monkeypatch):
    """In spaCy's place: knows this file's words, and hangs them all from the middle one."""
    tags = {noun: "NOUN" for nouns in NOUNS.values() for noun in nouns}
    tags |= dict.fromkeys(OPINIONS.values(), "ADJ") | {"walked": "VERB"}

    def parse(texts):
        for words in tokenise(texts):
            yield Parse(words, [tags.get(w, "X") for w in words], [len(words) // 2] * len(words))

    for module in ("trainer.baselines.reviews.comparison", "trainer.baselines.parsing"):
        monkeypatch.setattr(f"{module}.load_parser", lambda trees: parse)
