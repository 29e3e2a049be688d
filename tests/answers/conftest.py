from datetime import date, timedelta

import pytest

from tests.invented import analysis_of, review

LAST_DAY = date(2025, 12, 31)


def stay(business, number, worn, small):
    """Every review is as long as the others. Wear costs two stars, and size none."""
    sentences = [
        "The [carpet] was {worn} right through. <condition 2>"
        if worn
        else "We came for a wedding in town.",
        "Our [room] was very {small}. <size 2>" if small else "We stayed for two nights.",
        f"A {{handy}} [location] for visit {number:03}. <location 4>"
        if number % (2 if business == "Alder" else 5) == 0
        else f"That was our visit number {number:03}.",
    ]
    day = LAST_DAY - timedelta(3 * number)
    return review(business, *sentences, stars=3 if worn else 5, date=day)


@pytest.fixture(scope="session")
def town():
    """Alder is worn, and its rooms are small less often than Birch's and Cedar's."""
    return [
        stay(name, number, number % worn_every == 1, number % small_every == 0)
        for name, worn_every, small_every in (("Alder", 4, 3), ("Birch", 20, 2), ("Cedar", 10, 2))
        for number in range(120)
    ]


@pytest.fixture(scope="session")
def hotels(town):
    return analysis_of(town)
