"""The app on a small invented file, whose scores are made up here and owe nothing to a model."""

import csv
import os
import traceback
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import pytest
from textual.events import Paste

from absa_tui.analysis import CorrectionStore, Scored
from absa_tui.analysis.own_topics import load_topics
from absa_tui.analysis.settings import Settings
from absa_tui.analysis.watch import StoredWatch
from absa_tui.pack import (
    BUNDLED,
    LANGUAGES,
    MODEL_FILES,
    SHARED,
    IncidentKind,
    Manifest,
    Pack,
    Scheme,
    Topic,
)
from absa_tui.scores import Incident, Opinion, Sentence, assemble, from_sentences
from absa_tui.ui.app import AbsaApp
from absa_tui.ui.piloting import resize, screen_text, send, settle

SCHEME = Scheme(
    ("food", "service", "overall"),
    (
        Topic("dish", "Taste", "food", names="dish"),
        Topic("temperature", "Food temperature", "food", names="dish"),
        Topic("friendliness", "Friendliness", "service", names="person"),
        Topic("overall", "Overall verdict", "overall", vague=True),
    ),
    (IncidentKind("illness", "Illness"), IncidentKind("pests", "Pests")),
    generic_words=("waiter",),
)
TARGETS = {"soup": 0, "fries": 1, "waiter": 2}  # each with its topic
OPINIONS = {"foul": 1, "cold": 2, "fine": 3, "good": 4, "superb": 5}
INCIDENTS = {"sick": 0, "a rat": 1}
WORDS = {score: word for word, score in OPINIONS.items()}
PACK = Pack(
    Path("made-up"),
    Manifest(
        "made-up",
        SCHEME,
        dict.fromkeys(SCHEME.attributes, 0.5),
        {topic.code: 0.5 for topic in SCHEME.topics},
        {kind.code: 0.5 for kind in SCHEME.incidents},
        version=2,
    ),
    dict.fromkeys(MODEL_FILES[2], b"") | {LANGUAGES: (BUNDLED / SHARED / LANGUAGES).read_bytes()},
)


def made_up_sentences(text):
    """Sentences end in a full stop; one with a known target and verdict has an opinion."""

    def found(words, part):
        places = ((value, part.find(word), len(word)) for word, value in words.items())
        return [(value, (at, at + length)) for value, at, length in places if at >= 0]

    start = 0
    for part in text.split(". "):
        pairs = zip(found(TARGETS, part), found(OPINIONS, part), strict=False)
        opinions = [
            Opinion(topic, SCHEME.topic_attributes[topic], score, 0.9, target, words)
            for (topic, target), (score, words) in pairs
        ]
        incidents = [Incident(kind) for kind, _ in found(INCIDENTS, part)]
        end = min(start + len(part) + 1, len(text))
        yield Sentence.from_opinions(start, end, opinions, incidents)
        start += len(part) + 2


def made_up_score(reviews, pack, settings=None, on_progress=None, saved=None):
    sentences = [list(made_up_sentences(t)) for t in reviews.texts(np.arange(len(reviews)))]
    return Scored(
        reviews,
        pack,
        from_sentences(sentences, len(SCHEME.attributes)),
        CorrectionStore().load(),
        StoredWatch(),
        topics=load_topics(),
    )


def invented_rows():
    """Alder is good; Birch's service collapses in the second year; Lucky has two reviews."""
    for visit in range(48):
        day, wobble = date(2024, 1, 3) + timedelta(15 * visit), visit % 2
        for name, city, dish, food, service in (
            ("Alder", "Northby", "soup", 5 - wobble, 5 - visit // 2 % 2),
            ("Birch", "Southby", "fries", 2 + wobble, 5 - wobble if visit < 24 else 1 + wobble),
        ):
            text = f"The {dish} was {WORDS[food]}. Our waiter was {WORDS[service]}. Visit {visit}."
            yield name, city, day, (food + service) // 2, text
    yield "Lucky", "Northby", date(2025, 5, 1), 5, "The soup was superb. Our waiter was superb."
    yield "Lucky", "Northby", date(2025, 6, 1), 5, "A superb soup. A superb waiter. I saw a rat."
    yield "Birch", "Southby", date(2025, 12, 1), 1, "We were all sick afterwards."
    yield "Alder", "Northby", date(2025, 6, 2), 4, ""


@pytest.fixture
def write_reviews(tmp_path):
    def write(rows, name="reviews.csv", header=("business", "city", "date", "stars", "text")):
        with (tmp_path / name).open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([header, *rows])
        return tmp_path / name

    return write


@pytest.fixture
def reviews_file(write_reviews):
    return write_reviews(invented_rows())


@pytest.fixture
def made_up(monkeypatch):
    """Puts the made-up scores in the model's place, and gives the function that makes them."""
    monkeypatch.setattr("absa_tui.analysis.choose_pack", lambda reviews, settings: PACK)
    monkeypatch.setattr("absa_tui.ui.session.score", made_up_score)
    return made_up_score


@pytest.fixture
def part_of():
    """Gives scores as they are once only the first reviews have been read."""

    def part(whole, count):
        rows, attributes = np.arange(count), len(whole.pack.attributes)
        scores = assemble([(rows, whole.scores.take(rows))], len(whole.reviews), attributes)
        return replace(whole, model_scores=scores)

    return part


@pytest.fixture
def faults(monkeypatch):
    """The unexpected errors that jobs have met."""
    met = []
    monkeypatch.setattr(
        "absa_tui.ui.jobs.report_fault", lambda error: met.append(error) or "A fault"
    )
    yield met
    for error in met:
        traceback.print_exception(error)


class User:
    def __init__(self, pilot, despite):
        self.pilot, self.app, self.despite = pilot, pilot.app, despite

    async def press(self, *keys):
        """Gives the screen as it is afterwards."""
        for key in keys:
            send(self.app, key)
            await settle(self.pilot, despite=self.despite)
        return self.sees

    async def type(self, text):
        for character in text:
            send(self.app, character)
        await settle(self.pilot, despite=self.despite)
        return self.sees

    async def click(self, text):
        y, row = next((y, row) for y, row in enumerate(self.sees.splitlines()) if text in row)
        await self.pilot.click(offset=(row.index(text), y))
        await settle(self.pilot)
        return self.sees

    async def paste(self, text):
        self.app.post_message(Paste(text))
        await settle(self.pilot, despite=self.despite)

    async def resize(self, width, height):
        resize(self.app, width, height)
        await settle(self.pilot, despite=self.despite)
        return self.sees

    @property
    def sees(self):
        return screen_text(self.app)

    def row(self, text):
        return next(row for row in self.sees.splitlines() if text in row)

    @property
    def told(self):
        return " ".join(note.message for note in self.app._notifications)

    def styled(self, test):
        """The pieces of text on screen whose style passes the test."""
        strips = self.app.screen._compositor.render_strips()
        return [s.text for strip in strips for s in strip if s.style and test(s.style)]


@pytest.fixture
def using(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("NO_COLOR", raising=False)

    @asynccontextmanager
    async def start(*paths, size=(80, 24), despite="", notifications=False, **settings):
        app = AbsaApp(paths, Settings(threads=1, **settings))
        async with app.run_test(size=size, notifications=notifications) as pilot:
            await settle(pilot, despite=despite)
            yield User(pilot, despite)

    return start


@pytest.fixture
async def user(using, made_up, reviews_file):
    async with using(reviews_file) as user:
        yield user


@pytest.fixture
def snapshot():
    """Compares with the stored screen. UPDATE_SNAPSHOTS=1 stores it instead."""

    def compare(name, screen):
        path = Path(__file__).with_name("snapshots") / f"{name}.txt"
        if os.environ.get("UPDATE_SNAPSHOTS"):
            path.write_text(screen, "utf-8")
        assert screen == path.read_text("utf-8")

    return compare
