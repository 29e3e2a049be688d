"""Is 4.3 good? A rating set among those of the businesses that the pack's norms are drawn from."""

from collections.abc import Sequence
from math import isnan

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers import wording

FEWEST_REVIEWS = 10  # with fewer, a place among others would be luck
_ROUNDED_TO = 5  # percent


def norm_places(analysis: Analysis, group: int) -> list[int | None]:
    """Per rated attribute, the percent of the norms' businesses that it beats; None if unknown."""
    norms, ratings = analysis.pack.norms, analysis.ratings
    if not norms or ratings.reviews[group] < FEWEST_REVIEWS:
        return [None] * len(analysis.attributes)
    return [
        None if thin else _place(rating, norms.percentiles.get(name))
        for name, rating, thin in zip(
            analysis.attributes, ratings.corrected[group], ratings.thin[group], strict=True
        )
    ]


def norm_notes(analysis: Analysis, group: int) -> list[str]:
    """Per rated attribute, such as "better than 70% of hotels"; empty where unknown."""
    return [_note(analysis, place) for place in norm_places(analysis, group)]


def stars_note(analysis: Analysis, group: int) -> str:
    """The same of the mean stars."""
    norms = analysis.pack.norms
    if not norms or analysis.ratings.reviews[group] < FEWEST_REVIEWS:
        return ""
    return _note(analysis, _place(analysis.stars[group], norms.stars))


def norms_source(analysis: Analysis) -> str:
    """Empty for a pack without norms."""
    norms = analysis.pack.norms
    if not norms:
        return ""
    reviews = wording.counted(sum(stratum.reviews for stratum in norms.strata), "review")
    said = f"“Typical” is drawn from {reviews} of {wording.counted(norms.businesses, norms.noun)}"
    if sources := sorted({stratum.source for stratum in norms.strata if stratum.source}):
        said += f" on {wording.listed(sources)}"
    if norms.years:
        said += f", {norms.years[0]} to {norms.years[1]}"
    return f"{said}. They are not your local market."


def _place(value: float, percentiles: Sequence[float] | None) -> int | None:
    if not percentiles or isnan(value):
        return None
    beaten = int(np.searchsorted(percentiles, value))
    return min(max(round(beaten / _ROUNDED_TO), 1), 100 // _ROUNDED_TO - 1) * _ROUNDED_TO


def _note(analysis: Analysis, place: int | None) -> str:
    if place is None or not analysis.pack.norms:
        return ""
    others = wording.plural(analysis.pack.norms.noun)
    if place >= 50:
        return f"better than {place}% of {others}"
    return f"worse than {100 - place}% of {others}"
