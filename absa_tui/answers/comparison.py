"""Any two businesses, or any two periods, compared: always the second less the first."""

from datetime import date

import numpy as np

from absa_tui.analysis import Analysis, Selection
from absa_tui.analysis.periods import parse_period
from absa_tui.analysis.selection import in_period
from absa_tui.answers.over_time import difference_of, evened_by_group
from absa_tui.answers.quotes import QuoteFilter, review_rows
from absa_tui.answers.table import Table, by_attribute
from absa_tui.base.errors import UserError
from absa_tui.ratings.difference import Difference, between_periods, false_discovery_q
from absa_tui.ratings.timeline import FEWEST_REVIEWS


def comparison_table(analysis: Analysis, first: str, second: str) -> Table:
    """Two businesses by name; or two periods, which are then compared within every business."""
    one, other = sides(analysis, first, second)
    if one.group is None or other.group is None:
        businesses, moved = analysis.labels, _within_each(analysis, one, other)
        enough = np.minimum(moved.first_reviews, moved.second_reviews) >= FEWEST_REVIEWS
        q = false_discovery_q(np.where(enough, moved.p, np.nan))
    else:
        first, second = analysis.labels[one.group], analysis.labels[other.group]
        businesses, moved = [second], difference_of(analysis, one, other)
        q = false_discovery_q(moved.p)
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


def sides(analysis: Analysis, first: str, second: str) -> tuple[QuoteFilter, QuoteFilter]:
    """What the two names stand for. It needs no scores, so a slip can be caught early."""
    one, other = _side(analysis, first), _side(analysis, second)
    if (one.group is None) != (other.group is None):
        raise UserError("Compare two businesses or two periods, not one of each.")
    if one.group is None:
        (start, end), (other_start, other_end) = _span(one), _span(other)
        if start <= other_end and other_start <= end:
            raise UserError(f"The periods {first} and {second} overlap. Choose two that do not.")
    elif one == other:
        raise UserError("Compare two different businesses.")
    return one, other


def _side(analysis: Analysis, name: str) -> QuoteFilter:
    if name in analysis.labels:
        return QuoteFilter(analysis.labels.index(name))
    folded = [label.casefold() for label in analysis.labels]
    if name.casefold() in folded:
        return QuoteFilter(folded.index(name.casefold()))
    try:
        since, until = parse_period(name, analysis.scored.reading)
    except UserError as error:
        raise UserError(
            f"Cannot compare '{name}': it is neither a selected business nor a period"
            " such as 2024, 2024-Q1, 2024-03 or 2024-03-01..2024-04-15."
        ) from error
    if not in_period(Selection(since, until), analysis.reviews.dates[analysis.rows]).any():
        raise UserError(f"Cannot compare '{name}': no selected review is dated {since} to {until}.")
    return QuoteFilter(since=since, until=until)


def _span(period: QuoteFilter) -> tuple[date, date]:
    return period.since or date.min, period.until or date.max


def _within_each(analysis: Analysis, first: QuoteFilter, second: QuoteFilter) -> Difference:
    """Two periods, as a pair for every group."""
    both = review_rows(analysis, first), review_rows(analysis, second)
    sides = np.concatenate([2 * analysis.groups[rows] + side for side, rows in enumerate(both)])
    reviews = evened_by_group(analysis).take(np.concatenate(both))
    return between_periods(reviews, sides, len(analysis.labels), analysis.seed)
