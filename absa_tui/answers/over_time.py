"""How has it moved? Trends, and comparisons of two sets of reviews, which give the same numbers."""

from dataclasses import replace
from datetime import date

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.analysis.periods import parse_period
from absa_tui.answers.once import once
from absa_tui.answers.quotes import QuoteFilter, review_rows
from absa_tui.answers.table import Table, by_attribute
from absa_tui.base.errors import UserError
from absa_tui.base.read_options import ReadOptions
from absa_tui.ratings import Difference, Period, Trend, trend
from absa_tui.ratings.difference import between_businesses, between_periods
from absa_tui.ratings.sources import Evened, evened

TREND_METHOD = (
    "Each period is rated from its own reviews. Where they come from several sources, each period"
    " is rated as if it had the usual mix of them."
)

Days = tuple[date | None, date | None]  # the first and the last; None for an open end


def parse_days(text: str, reading: ReadOptions | None = None) -> Days:
    """As `parse_period`, but either end of FIRST..LAST may be left out, and so may both."""
    first, dots, last = (part.strip() for part in text.partition(".."))
    if first and (last or not dots):
        return parse_period(text, reading)
    since = parse_period(first, reading)[0] if first else None
    return since, parse_period(last, reading)[1] if last else None


def describe_days(since: date | None, until: date | None) -> str:
    """What `parse_days` reads back as the same days."""
    if since and 1000 <= (year := since.year) < 3000:
        for name in (f"{year}", f"{year} Q{(since.month + 2) // 3}", f"{year}-{since.month:02}"):
            if parse_period(name) == (since, until):
                return name
    return f"{since or ''}..{until or ''}" if since or until else ""


@once
def evened_by_group(analysis: Analysis) -> Evened:
    return evened(analysis.imputed, analysis.groups, len(analysis.labels), analysis.reviews.dates)


@once
def _evened_together(analysis: Analysis) -> Evened:
    return evened(analysis.imputed, analysis.groups.clip(max=0), 1, analysis.reviews.dates)


def _evened(analysis: Analysis, group: int | None) -> Evened:
    return _evened_together(analysis) if group is None else evened_by_group(analysis)


def trend_of(analysis: Analysis, group: int | None, period: Period = "quarter") -> Trend:
    """Of one group, or of all the selected reviews together."""
    rows = review_rows(analysis, QuoteFilter(group))
    own, dates = _evened(analysis, group).take(rows), analysis.reviews.dates[rows]
    found = trend(own, dates, analysis.seed, period=period)
    return replace(found, ratings=found.ratings.where_judged())


def compare(analysis: Analysis, first: QuoteFilter, second: QuoteFilter) -> Difference:
    """Two groups or periods, the second less the first, by attribute and as it is to be shown."""
    return difference_of(analysis, first, second).shown(0)


def difference_of(analysis: Analysis, first: QuoteFilter, second: QuoteFilter) -> Difference:
    """As one pair, with every figure."""
    both = review_rows(analysis, first), review_rows(analysis, second)
    for side, own in zip(("first", "second"), both, strict=True):
        if not len(own):
            raise UserError(f"The {side} side has no reviews. Change its dates.")
    if len(np.intersect1d(*both, assume_unique=True)):
        raise UserError("The two sides share reviews. Choose other businesses or separate dates.")
    rows, sides = np.concatenate(both), np.repeat([0, 1], list(map(len, both)))
    if first.group == second.group:
        return between_periods(_evened(analysis, first.group).take(rows), sides, 1, analysis.seed)
    return between_businesses(analysis.imputed.take(rows), sides, analysis.seed)


def trend_table(analysis: Analysis, period: Period = "quarter") -> Table:
    found = trend(evened_by_group(analysis), analysis.reviews.dates, analysis.seed, period=period)
    values = {
        "period": np.array(found.labels, object)[:, None],
        "reviews": found.ratings.reviews[:, None],
    } | {name: getattr(found.ratings, name) for name in ("mentions", "corrected", "low", "high")}
    businesses = [analysis.labels[group] for group in found.groups.tolist()]
    return by_attribute(businesses, analysis.attributes, values)
