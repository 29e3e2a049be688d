"""Invented sentences through the whole app: contradictions, and changes planted in real reviews."""

import copy
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np

from absa_tui.analysis import Analysis, Scored, Settings, score
from absa_tui.answers.changes import changes_of
from absa_tui.base.arrays import Flags
from absa_tui.pack import Pack
from absa_tui.ratings.arrays import Ints
from absa_tui.reviews import read_reviews
from trainer.datasets.review_files import read_review_files
from trainer.imputation.checks.bench import FigureRow
from trainer.imputation.settings import DomainSettings

CONTRADICTING = 120  # reviews
BUSINESSES = 10
HALF, PLANTED = 100, 25  # reviews before and after the change, and those after with the complaint
SHUFFLES, PLANTINGS = 100, 50
FIRST_DAY = np.datetime64("2020-01-01")


def contradictions(pack: Pack, case: Mapping[str, str]) -> Iterator[FigureRow]:
    column = pack.scheme.rated.index(case["attribute"])
    for text, stars in ((case["complaint"], 5), (case["praise"], 1)):
        rows = [{"text": f"{text} Visit {n}.", "stars": stars} for n in range(CONTRADICTING)]
        ratings = Analysis(_scored(rows, pack)).ratings
        figures = f"{ratings.corrected[0, column]:.1f}", f"{ratings.satisfied[0, column]:.0%}"
        yield [text, str(stars), case["attribute"], *figures]


def changes(pack: Pack, domain: DomainSettings, data: Path) -> Iterator[FigureRow]:
    """Dates are dealt at random in every run, so that the plant is all that changes."""
    plants = list(domain.plants.items())
    scored, planted = _with_plants(pack, [text for _, text in plants], data / domain.files[0].path)
    businesses, rng = scored.reviews.business.codes, np.random.default_rng(0)

    def named(loaded: Flags, changed: int | None) -> set[tuple[int, int]]:
        days = np.full(len(businesses), -1)
        for business in np.flatnonzero(loaded).tolist():
            own = businesses == business
            rows = _history(own & ~planted, own & planted & (business == changed), rng)
            days[rows] = np.arange(len(rows))
        reviews = copy.copy(scored.reviews)
        reviews.dates = np.where(days >= 0, FIRST_DAY + days, np.datetime64("NaT", "D"))
        found = changes_of(Analysis(replace(scored, reviews=reviews)))
        return {(one.group, one.attribute) for one in found}

    for count in (1, BUSINESSES):
        alarms, found, alone = 0, 0, 0
        for run in range(SHUFFLES):
            business = run % BUSINESSES
            loaded = (np.arange(BUSINESSES) - business) % BUSINESSES < count
            alarms += bool(named(loaded, None))
            if run < PLANTINGS:
                attribute = pack.attributes.index(plants[business % len(plants)][0])
                own = {one for group, one in named(loaded, business) if group == business}
                found += attribute in own
                alone += own == {attribute}
        shares = found / PLANTINGS, alone / PLANTINGS, alarms / SHUFFLES
        yield [str(count), *(f"{share:.0%}" for share in shares)]


def _with_plants(pack: Pack, plants: list[str], path: Path) -> tuple[Scored, Flags]:
    """Reviews of the file's largest businesses, and which of them had a sentence added."""
    real = read_review_files(path)
    largest = np.argsort(-np.bincount(real.business.codes), kind="stable")[:BUSINESSES]
    rows = []
    for number, business in enumerate(largest.tolist()):
        own = np.flatnonzero(real.business.codes == business)
        own = own[np.argsort(real.keys[own])[: 2 * HALF + PLANTED]]
        for place, (text, stars) in enumerate(zip(real.texts(own), real.stars[own], strict=True)):
            added = f"\n{plants[number % len(plants)]}" if place < PLANTED else ""
            rows.append(
                {"business": f"Site {number:02}", "stars": float(stars), "text": text + added}
            )
    real.close()
    scored = _scored(rows, pack)
    texts = scored.reviews.texts(np.arange(len(scored.reviews)))
    return scored, np.array([text.endswith(tuple(plants)) for text in texts])


def _history(plain: Flags, planted: Flags, rng: np.random.Generator) -> Ints:
    """Rows in a random order, with those that are planted all in its second half."""
    rows = rng.permutation(np.flatnonzero(plain))
    later = np.r_[rows[HALF + planted.sum() :], np.flatnonzero(planted)]
    return np.concatenate([rows[:HALF], rng.permutation(later)])


def _scored(rows: list[dict[str, object]], pack: Pack) -> Scored:
    return score(read_reviews(rows), pack, Settings(one_pack=True))
