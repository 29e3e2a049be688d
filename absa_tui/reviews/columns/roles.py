"""Give each role its column."""

import re
from collections.abc import Mapping
from functools import partial

from absa_tui.reviews.columns.business_columns import find_business
from absa_tui.reviews.columns.evidence import ColumnEvidence
from absa_tui.reviews.columns.meaning import Meaning
from absa_tui.reviews.columns.sample import Sample, agree, is_fixed_by, is_wordy, named, share
from absa_tui.reviews.columns.stars_columns import find_stars
from absa_tui.reviews.columns.text_columns import find_placeholders, find_text, is_other_voice
from absa_tui.reviews.names import says
from absa_tui.reviews.values.dates import DateReading, read_date
from absa_tui.reviews.values.sources import site_named
from absa_tui.reviews.values.stars import is_rating
from absa_tui.reviews.values.tiers import is_nightly, parse_tier


def find_roles(sample: Sample, chosen: Mapping[str, str], evidence: ColumnEvidence) -> Meaning:
    """`chosen` holds what the user has settled: role -> column, or "" for none."""
    meaning = Meaning(sample, chosen, evidence)
    find_text(meaning)
    find_placeholders(meaning)
    _find_source(meaning)
    find_business(meaning)
    _find_title(meaning)
    _find_dates(meaning)
    _find_tier(meaning)
    find_stars(meaning)
    return meaning


def _find_source(meaning: Meaning) -> None:
    sample = meaning.free()
    for name, rank in named(sample, "source").items():
        cells = sample[name]
        sites = share(cells, lambda cell: site_named([cell]) and "/" not in cell) > 0.2
        devices = share(cells, lambda cell: re.match("(?i)mobile|desktop|ios|android", cell)) > 0.2
        if sites or (rank >= 2 and is_wordy(cells) and not devices):
            meaning.take("source", [name])


def _find_title(meaning: Meaning) -> None:
    sample = meaning.free()
    titles = [name for name in named(sample, "title") if is_wordy(sample[name])]
    if meaning.has("business"):  # where `title` only repeats the business, it is not the review's
        names = meaning.cells("business")
        titles = [name for name in titles if not agree(sample[name], names, str.__eq__)]
    titles = [name for name in titles if len(sample[name]) < 8 or len(set(sample[name])) > 1]
    meaning.take("title", [name for name in titles if not is_other_voice(sample[name])][:1])


def _find_dates(meaning: Meaning) -> None:
    sample = meaning.free()
    days = {name: _days(sample[name]) for name in named(sample, "scraped") | named(sample, "date")}
    meaning.take("scraped", [name for name in named(sample, "scraped") if days[name]][:1])
    if meaning.is_settled("date"):
        return
    sample = meaning.free()
    ranked = {n: r for n, r in named(sample, "date").items() if share(sample[n], _is_date) > 0.2}
    # Exact days beat "a month ago", unless they are all the day of the export.
    stamps = [name for name in ranked if len(days[name]) == 1 and len(sample[name]) >= 5]

    def merit(name: str) -> tuple[bool, bool, int, float]:
        exact = bool(days[name]) and name not in stamps
        return ranked[name] > 1, exact, ranked[name], round(sum(map(bool, sample[name])), -1)

    if ranked:
        meaning.take("date", [max(ranked, key=merit)])
        if not days[meaning.names("date")[0]]:
            meaning.take("scraped", [name for name in stamps if ranked[name] > 1][:1])
    else:
        unnamed = (n for n in sample if not says(n, "date|reply|scraped|since"))
        dated = [name for name in unnamed if share(sample[name][:30], _is_spelled_date) > 0.8]
        meaning.take("date", dated[:1])


def _days(cells: list[str]) -> set[DateReading]:
    """The exact days in a column; none if most of its cells are something else."""
    readings = [read_date(cell) for cell in cells[:: len(cells) // 100 + 1] if cell]
    exact = [reading for reading in readings if reading.dmy or reading.mdy]
    return set(exact) if 2 * len(exact) >= len(readings) else set()


def _is_date(cell: str) -> bool:
    return read_date(cell) != DateReading()


def _is_spelled_date(cell: str) -> bool:
    is_spelled = len(cell) < 40 and re.search(r"\d\D+\d+\D+\d|[a-z].*\d{4}|ago", cell)
    return _is_date(cell) if is_spelled else False


def _find_tier(meaning: Meaning) -> None:
    sample, tier_of = meaning.free(), partial(parse_tier, nightly=is_nightly(meaning.sample))
    for name, rank in named(sample, "tier").items():
        cells = sample[name]
        # A number under "price" that differs between reviews is the reviewer's rating of it.
        rated = share(cells, is_rating) > 0.5 and not is_fixed_by(cells, meaning.business_keys())
        if share(cells, tier_of) >= 0.5 and (rank == 3 or not rated):
            meaning.take("tier", [name])
