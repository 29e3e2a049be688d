"""What came in lately? A recent window's reviews, against all the earlier ones."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date, timedelta

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers import wording
from absa_tui.answers.incidents import WATCHED_TERM, Incidents
from absa_tui.answers.once import once
from absa_tui.answers.peers import peers
from absa_tui.answers.phrases import fresh_quote, phrases
from absa_tui.answers.points import Point
from absa_tui.answers.problems import finding, ranked_topics
from absa_tui.answers.quotes import QuoteFilter, review_rows
from absa_tui.answers.topics import topic_verdicts
from absa_tui.base.arrays import Indices

WINDOWS = (7, 30, 90)  # days; the default is the shortest in which a typical site has
AMPLE_REVIEWS = 5
FEWEST_COMPLAINTS = 3  # of the new reviews; of two, one is too often a slip of the model's


@dataclass(frozen=True)
class Window:
    since: date
    until: date  # the day of the newest review

    def __str__(self) -> str:
        days = (self.until - self.since).days + 1
        return f"last {days:,} days" if 1 < days <= 365 else f"since {wording.day(self.since)}"


@once
def recent_window(analysis: Analysis) -> Window | None:
    """None without dates. A review dated in the future is a slip, and does not move the window."""
    found, dates = peers(analysis), analysis.reviews.dates
    dated = (analysis.groups >= 0) & ~np.isnat(dates)
    if not dated.any():
        return None
    past = dated & (dates <= np.datetime64(date.today() + timedelta(1)))
    until: date = dates[past if past.any() else dated].max().item()
    if isinstance(analysis.recent, date):
        return Window(analysis.recent, until)
    sites = found.own if found.own.any() else found.present
    for days in [analysis.recent] if analysis.recent else WINDOWS:
        since = date.fromordinal(max(until.toordinal() - days + 1, 1))
        groups = analysis.groups[dated & (dates >= np.datetime64(since))]
        if np.median(np.bincount(groups, minlength=len(sites))[sites]) >= AMPLE_REVIEWS:
            break
    return Window(since, until)


def lately(
    analysis: Analysis, group: int, window: Window, reported: Incidents, quoted: set[int | None]
) -> list[Point]:
    """`reported` holds the group's incidents, and `quoted` the sentences already shown."""
    wanted = QuoteFilter(group, since=window.since, until=window.until, unlabelled=True)
    rows = review_rows(analysis, QuoteFilter(group))
    earlier = rows[analysis.reviews.dates[rows] < np.datetime64(window.since)]
    new = review_rows(analysis, wanted) if window.since <= window.until else rows[:0]
    if not len(new):
        said = f"No new reviews since {wording.day(window.since)}"
        if len(earlier):
            said += (
                f"; the last came on {wording.day(analysis.reviews.dates[earlier].max().item())}"
            )
        return [Point(f"{said}.", group)]

    said = f"{wording.counted(len(new), 'new review')} since {wording.day(window.since)}"
    if stars := _mean_stars(analysis, new):
        said += f", {'averaging' if len(new) > 1 else 'giving'} {stars} stars"
        if before := _mean_stars(analysis, earlier):
            said += f" ({before} before)"
    reports = _reports(reported.take(np.isin(reported.reviews, new)))
    said += f"; {reports}." if reports else "."
    arrivals = Point(said, group, wanted=wanted, tone="bad" if reports else "")
    return [arrivals, *_commonest_complaint(analysis, group, window, new, earlier, quoted)]


def _mean_stars(analysis: Analysis, rows: Indices) -> str:
    stars = analysis.reviews.stars[rows]
    return "" if np.isnan(stars).all() else wording.rating(float(np.nanmean(stars, dtype=float)))


def _reports(found: Incidents) -> str:
    """Such as "one reports pests"."""
    counts = Counter(found.kinds[found.kinds != WATCHED_TERM].tolist())
    return wording.listed(
        [
            f"{'one reports' if count == 1 else f'{count:,} report'} {found.known[kind].in_words}"
            for kind, count in counts.items()
        ]
    )


def _commonest_complaint(
    analysis: Analysis,
    group: int,
    window: Window,
    new: Indices,
    earlier: Indices,
    quoted: set[int | None],
) -> list[Point]:
    complaints = topic_verdicts(analysis)["complaints"]
    now, before = complaints.among(new), complaints.among(earlier)
    rates_before = before / max(len(earlier), 1)
    # Of two with equal counts, the less usual comes first.
    merit = np.where(now >= FEWEST_COMPLAINTS, now - rates_before / 2, 0)
    topics = ranked_topics(analysis, merit)
    if not topics:
        return []
    topic, count = topics[0], now[topics[0]]
    found, shares = finding(analysis, group, topic), wording.share(count / len(new))
    if len(earlier):
        shares += f", against {wording.share(rates_before[topic])} before"
    said = f"Most complained of: {found.name}, in {count:,} of the {len(new):,} ({shares})."
    wanted = replace(found.wanted, since=window.since, until=window.until)
    detail = wording.quoted(phrases(analysis, wanted))
    return [Point(said, group, topic, detail, fresh_quote(analysis, wanted, quoted), wanted)]
