"""Any two businesses, or any two periods, compared: always the second less the first."""

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers.over_time import compare
from absa_tui.answers.quotes import QuoteFilter
from absa_tui.answers.table import Table, by_attribute
from absa_tui.errors import UserError
from absa_tui.periods import parse_period
from absa_tui.ratings import Difference, changes
from absa_tui.ratings.arrays import Floats
from absa_tui.ratings.changes import Span, false_discovery_q


def comparison_table(analysis: Analysis, first: str, second: str) -> Table:
    """Two businesses by name; or two periods, which are then compared within every business."""
    groups = [_group_named(analysis.labels, name) for name in (first, second)]
    if groups[0] is None or groups[1] is None:
        businesses = analysis.labels
        moved, q = _of_periods(analysis, *_spans(first, second, groups))
    else:
        first, second = analysis.labels[groups[0]], analysis.labels[groups[1]]
        businesses = [second]
        moved, q = _of_businesses(analysis, groups[0], groups[1])
    values = {
        "first": np.array(first, object),
        "second": np.array(second, object),
        "first_rating": moved.first,
        "second_rating": moved.second,
        "difference": moved.estimate,
        "low": moved.low,
        "high": moved.high,
        "p": moved.p,
        "q": q,
        "first_reviews": moved.first_reviews,
        "second_reviews": moved.second_reviews,
    }
    return by_attribute(businesses, analysis.attributes, values)


def _group_named(labels: list[str], name: str) -> int | None:
    if name in labels:
        return labels.index(name)
    return next((i for i, label in enumerate(labels) if label.casefold() == name.casefold()), None)


def _spans(first: str, second: str, groups: list[int | None]) -> list[Span]:
    spans = []
    for text, group in zip((first, second), groups, strict=True):
        if group is None:
            try:
                start, end = parse_period(text)
            except UserError as error:
                raise UserError(
                    f"Cannot compare '{text}': it is neither a selected business nor a period"
                    " such as 2024, 2024-Q1, 2024-03 or 2024-03-01..2024-04-15."
                ) from error
            spans.append((np.datetime64(start), np.datetime64(end)))
    if len(spans) < 2:
        raise UserError("Compare two businesses or two periods, not one of each.")
    if spans[0][0] <= spans[1][1] and spans[1][0] <= spans[0][1]:
        raise UserError(f"The periods {first} and {second} overlap. Choose two that do not.")
    return spans


def _of_periods(analysis: Analysis, first: Span, second: Span) -> tuple[Difference, Floats]:
    dates = analysis.reviews.dates[analysis.groups >= 0]
    for start, end in (first, second):
        if not ((dates >= start) & (dates <= end)).any():
            raise UserError(f"Cannot compare: no selected review is dated {start} to {end}.")
    scored, reviews = analysis.scored, analysis.reviews
    found = changes(
        scored.evidence,
        analysis.groups,
        len(analysis.labels),
        reviews.dates,
        reviews.source.codes.astype(np.int64),
        scored.tables,
        analysis.seed,
        spans=(first, second),
    )
    return found.difference, found.q


def _of_businesses(analysis: Analysis, first: int, second: int) -> tuple[Difference, Floats]:
    if first == second:
        raise UserError("Compare two different businesses.")
    moved = compare(analysis, QuoteFilter(first), QuoteFilter(second))
    tested, q = ~np.isnan(moved.p), np.full(moved.p.shape, np.nan)
    q[tested] = false_discovery_q(moved.p[tested])
    return moved, q
