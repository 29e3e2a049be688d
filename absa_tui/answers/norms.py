"""Is 4.3 good? A rating set among those of the businesses that the pack's norms are drawn from."""

from dataclasses import dataclass
from math import isnan

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers import wording
from absa_tui.answers.quotes import QuoteFilter, review_rows
from absa_tui.pack.norms import PERCENTILES, STARS

FEWEST_REVIEWS = 10  # with fewer, a place among others would be luck
MAIN_SOURCE_SHARE = 0.8  # of a group's reviews; it is then held against that source's businesses

_STEP = 100 // len(PERCENTILES)


@dataclass(frozen=True)
class Percentile:
    beaten: int  # percent
    among: str  # "hotels on Booking"

    def __str__(self) -> str:
        if self.beaten >= 50:
            return f"better than {self.beaten}% of {self.among}"
        return f"worse than {100 - self.beaten}% of {self.among}"


def percentiles(analysis: Analysis, group: int) -> dict[str, Percentile]:
    """By rated attribute, and under `STARS`, where enough is known."""
    norms, ratings = analysis.pack.norms, analysis.ratings
    if not norms or ratings.reviews[group] < FEWEST_REVIEWS:
        return {}
    source = _main_source(analysis, group)
    source = source if source in norms.spreads else ""
    among = wording.plural(norms.noun) + (f" on {source}" if source else "")
    own = np.where(ratings.thin[group], np.nan, ratings.corrected[group])
    values = dict(zip(analysis.attributes, own, strict=True)) | {STARS: analysis.stars[group]}
    found = {}
    for name, theirs in norms.spreads[source].percentiles.items():
        if not isnan(values.get(name, np.nan)):
            beaten = _STEP * int(np.searchsorted(theirs, values[name]))
            found[name] = Percentile(min(max(beaten, _STEP), 100 - _STEP), among)
    return found


def norm_notes(analysis: Analysis, group: int) -> list[str]:
    """Per rated attribute, such as "better than 70% of hotels"; empty where unknown."""
    found = percentiles(analysis, group)
    return [str(found.get(name, "")) for name in analysis.attributes]


def stars_note(analysis: Analysis, group: int) -> str:
    return str(percentiles(analysis, group).get(STARS, ""))


def norms_source(analysis: Analysis) -> str:
    """Empty for a pack without norms."""
    norms = analysis.pack.norms
    if not norms:
        return ""
    reviews = wording.counted(sum(stratum.reviews for stratum in norms.strata), "review")
    businesses = wording.counted(norms.spreads[""].businesses, norms.noun)
    said = f"“Typical” and “better than” are drawn from {reviews} of {businesses}"
    if sources := [source for source in norms.spreads if source]:
        said += f", mainly on {wording.listed(sources)}"
    if norms.years:
        said += f", from {norms.years[0]} to {norms.years[1]}"
    return f"{said}. They are not your local market."


def _main_source(analysis: Analysis, group: int) -> str:
    source = analysis.reviews.review_site
    counts = np.bincount(source.codes[review_rows(analysis, QuoteFilter(group))] + 1)
    main = int(counts.argmax())
    is_main = main > 0 and counts[main] >= MAIN_SOURCE_SHARE * counts.sum()
    return source.labels[main - 1] if is_main else ""
