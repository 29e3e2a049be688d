import csv
import json
from datetime import date, timedelta

import pytest

from absa_tui.analysis import Settings, run
from absa_tui.demo import DEMO_REVIEWS
from tests.invented import analysis_of, review

NAMES = ['=HYPERLINK("x")', "<script>alert(1)</script>", "Café 東京", "a/b", "A:B", "CON", "{=1+1}"]
TEXTS = [
    "=1+1 is what the bill said, and the soup was cold.",
    "{=SUM(A1)}",
    "@home we ate better, but the waiter was kind.",
    "-The bread was stale and the waiter was rude.",
    'I found a cockroach "{{ 7 * 7 }}" in the \x1b[31m terrible soup & left \u2028 at once.',
    "https://example.org has the menu, and the crème brûlée 🍮 was wonderful.",
    "The rice was good, but the room was loud. " * 500 + "🍮" * 8000 + " The end was near.",
]


def analysed(source, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ABSA_TUI_HOME", str(tmp_path_factory.mktemp("home")))
        return run(source, Settings(domain="restaurant", use_cache=False))


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """With one correction and a watched term, so that their tables are not empty."""
    analysis = analysed(DEMO_REVIEWS, tmp_path_factory)
    analysis.watch.set_terms(["mouse"])
    return analysis.correcting([analysis.scored.correct(0, [(0, 2)]).new])


@pytest.fixture(scope="session")
def sub_rated(tmp_path_factory):
    with DEMO_REVIEWS.open(encoding="utf-8") as file:
        rows = [row | {"food": row["stars"]} for row in csv.DictReader(file)]
    return analysed(rows, tmp_path_factory)


@pytest.fixture(scope="session")
def awkward(tmp_path_factory):
    """Names and texts that look like formulas, markup or paths; no stars and no dates."""
    folder = tmp_path_factory.mktemp("awkward")
    rows = [{"business": name, "text": text} for name, text in zip(NAMES, TEXTS, strict=True)]
    rows.append(
        {"business": "Sólo", "text": "Het eten was helemaal koud en de ober kwam niet meer terug."}
    )
    (folder / "reviews.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (folder / "broken.json").write_text('[{"text": "cut sho')
    return analysed(folder, tmp_path_factory)


def _stay(hotel, week):
    """Alder Court is worn, and its Wi-Fi fails from week 40. The others are alike."""
    sentences = [
        "The [location] is {ideal} for the old town. <location 5>",
        "Our [room] was {spotless} from top to bottom. <clean 5>",
    ][: 1 + week % 2]
    stars = 4 + week % 2
    if hotel == "Alder Court":
        if week % 2:
            sentences.append("The [carpet] in our room was {worn} right through. <condition 2>")
            stars = 2
        if week >= 40:
            sentences.append("The [wifi] was {useless} on the upper floors. <wifi 1>")
        if week % 4 == 0:
            sentences.append("We thought [Marta] at the desk was {wonderful}. <friendliness 5>")
            sentences.append("The [pancakes] were {fluffy} every morning. <breakfast 5>")
        if week % 20 == 1:
            sentences.append("My [pancakes] arrived {burnt} at the edges. <breakfast 2>")
        if week in (3, 9, 76, 77, 79):
            sentences.append(f"We found bed bugs in room {week}. <pests 1> <!pests>")
        if week == 60:
            sentences.append("A watch was taken from our case. <!theft>")
    elif week == 78:
        sentences.append("We were both sick after the buffet. <!illness>")
    return review(hotel, *sentences, stars=stars, date=date(2024, 1, 1) + timedelta(weeks=week))


@pytest.fixture(scope="session")
def town():
    """One own hotel and two rivals, one of them with a name too long for a phone's line."""
    hotels = ("Alder Court", "Birch House", "Cedar" * 12)
    stays = [_stay(hotel, week) for hotel in hotels for week in range(80)]
    return analysis_of(stays, own=["Alder Court"], recent=30)
