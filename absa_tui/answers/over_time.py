"""What changed, and is it noise? Trends, changes, and comparisons of two sets of reviews."""

from datetime import date

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.analysis.periods import parse_period
from absa_tui.answers.quotes import QuoteFilter, review_rows
from absa_tui.answers.table import Table, by_attribute
from absa_tui.base.errors import UserError
from absa_tui.ratings import Changes, Difference, Period, Span, Trend, changes, difference, trend

Days = tuple[date | None, date | None]  # the first and the last; None for an open end


def parse_days(text: str) -> Days:
    """As `parse_period`, but either end of FIRST..LAST may be left out, and so may both."""
    first, dots, last = (part.strip() for part in text.partition(".."))
    if first and (last or not dots):
        return parse_period(text)
    return parse_period(first)[0] if first else None, parse_period(last)[1] if last else None


def describe_days(since: date | None, until: date | None) -> str:
    """What `parse_days` reads back as the same days."""
    if since and 1000 <= (year := since.year) < 3000:
        for name in (f"{year}", f"{year} Q{(since.month + 2) // 3}", f"{year}-{since.month:02}"):
            if parse_period(name) == (since, until):
                return name
    return f"{since or ''}..{until or ''}" if since or until else ""


def trend_of(analysis: Analysis, group: int | None, period: Period = "quarter") -> Trend:
    """Of one group, or of all the selected reviews together."""
    rows = review_rows(analysis, QuoteFilter(group))
    evidence, dates = analysis.scored.evidence.take(rows), analysis.reviews.dates[rows]
    return trend(evidence, dates, analysis.scored.tables, analysis.seed, period=period)


def recent_changes(
    analysis: Analysis, months: int | None = None, spans: tuple[Span, Span] | None = None
) -> Changes:
    reviews, scored = analysis.reviews, analysis.scored
    return changes(
        scored.evidence,
        analysis.groups,
        len(analysis.labels),
        reviews.dates,
        reviews.source.codes.astype(np.int64),
        scored.tables,
        analysis.seed,
        months=months,
        spans=spans,
    )


def compare(analysis: Analysis, first: QuoteFilter, second: QuoteFilter) -> Difference:
    """Two groups or periods, the second less the first. Periods are compared source by source."""
    rows = review_rows(analysis, first), review_rows(analysis, second)
    for side, own in zip(("first", "second"), rows, strict=True):
        if not len(own):
            raise UserError(f"The {side} side has no reviews. Change its dates.")
    if len(np.intersect1d(*rows, assume_unique=True)):
        raise UserError("The two sides share reviews. Choose other businesses or separate dates.")
    evidence, codes = analysis.scored.evidence, analysis.reviews.source.codes.astype(np.int64)
    same = first.group == second.group
    return difference(
        evidence.take(rows[0]),
        evidence.take(rows[1]),
        analysis.scored.tables,
        analysis.seed,
        same_business=same,
        sources=(codes[rows[0]], codes[rows[1]]) if same else None,
    )


def trend_table(analysis: Analysis, period: Period = "quarter") -> Table:
    scored, dates = analysis.scored, analysis.reviews.dates
    found = trend(
        scored.evidence, dates, scored.tables, analysis.seed, period=period, groups=analysis.groups
    )
    values = {
        "period": np.array(found.labels, object)[:, None],
        "reviews": found.ratings.reviews[:, None],
    } | {name: getattr(found.ratings, name) for name in ("mentions", "corrected", "low", "high")}
    businesses = [analysis.labels[group] for group in found.groups.tolist()]
    return by_attribute(businesses, analysis.attributes, values)
