"""Is anything urgent? A row for each incident that a review reports, and each watched term."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.analysis.identity import ReviewIdentity, find_reviews
from absa_tui.analysis.watch import Handled
from absa_tui.answers import wording
from absa_tui.answers.once import once
from absa_tui.answers.quotes import quotes_with_ids
from absa_tui.answers.table import Row, Table, plain
from absa_tui.answers.watched import Sighting, sightings
from absa_tui.base.arrays import Flags, Floats, Indices
from absa_tui.pack import IncidentKind
from absa_tui.ratings.arrays import Dates, Ints

WATCHED_TERM = -1  # the kind of a row that only the watch list put here
CLUSTER_SIZE, CLUSTER_DAYS = 3, 90
SURE = 0.6  # the confidence from which a report is not called unsure

_FIELDS = "date business review attribute score watched text kind handled cluster confidence"


@dataclass(frozen=True)
class Incidents:
    """The gravest kind first, and within a kind the newest. Watched terms come last."""

    known: tuple[IncidentKind, ...]  # what `kinds` point into
    sentences: Indices
    reviews: Indices
    groups: Indices
    dates: Dates
    kinds: Indices
    confidence: Floats  # the model's; NaN for a watched term
    cluster: Ints  # how many of its kind came close together at its site; 0 if too few
    terms: list[str | None]  # the watch list's term in it
    watched: list[str | None]  # and how the review words that
    handled: Flags

    def __len__(self) -> int:
        return len(self.sentences)

    def take(self, rows: Indices | Flags) -> "Incidents":
        rows = np.arange(len(self))[rows]
        taken = {
            name: column[rows] if isinstance(column, np.ndarray) else [column[at] for at in rows]
            for name, column in vars(self).items()
            if name != "known"
        }
        return replace(self, **taken)  # type: ignore[arg-type]

    def of_group(self, group: int) -> "Incidents":
        return self.take(self.groups == group)

    @property
    def unsure(self) -> Flags:
        return self.confidence < SURE

    def kind(self, row: int) -> IncidentKind | None:
        return None if self.kinds[row] == WATCHED_TERM else self.known[self.kinds[row]]

    def name(self, row: int) -> str:
        kind = self.kind(row)
        return kind.name if kind else "Watched term"

    def note(self, row: int) -> str:
        notes = [f"“{self.watched[row]}”"] if self.watched[row] else []
        if self.confidence[row] < SURE:
            notes.append("unsure")
        if self.cluster[row]:
            notes.append(f"one of {self.cluster[row]} here within {CLUSTER_DAYS} days")
        return ", ".join(notes)

    @property
    def by_kind(self) -> str:
        """Such as "illness 2, pests 5", or just "pests"."""
        _, firsts, counts = np.unique(self.kinds, return_index=True, return_counts=True)
        if len(firsts) == 1:
            return wording.in_sentence(self.name(0))
        rows = sorted(zip(firsts.tolist(), counts.tolist(), strict=True))
        return ", ".join(f"{wording.in_sentence(self.name(row))} {count:,}" for row, count in rows)

    @property
    def summary(self) -> str:
        if not len(self):
            if self.known:
                return "No review reports an incident."
            return "This model reads no incidents, so only terms on your watch list are listed."
        unhandled = self.take(~self.handled)
        said = f"{len(unhandled):,} open ({unhandled.by_kind})" if len(unhandled) else "None open"
        return f"{said}; {self.handled.sum():,} handled." if self.handled.any() else f"{said}."


def incidents(analysis: Analysis, group: int | None = None) -> Incidents:
    """With the watch list and the handled marks as they are now: both are read at every call."""
    listings, terms = _listings(analysis), analysis.watch.terms
    if terms not in listings:
        listings[terms] = _listing(analysis, terms)
    found = listings[terms]
    if group is not None:
        found = found.of_group(group)
    marked, handled = _marks(analysis, analysis.watch.handled), np.zeros(len(found), bool)
    for row in np.flatnonzero(np.isin(found.reviews, [review for review, _ in marked])).tolist():
        handled[row] = (found.reviews[row], _subject(found, row)) in marked
    return replace(found, handled=handled)


def set_handled(analysis: Analysis, found: Incidents, row: int, handled: bool) -> None:
    review, subject = int(found.reviews[row]), _subject(found, row)
    if handled:
        mark = Handled(ReviewIdentity.of(analysis.reviews, review), subject)
        analysis.watch.set_handled(mark, True)
    else:  # it may have been marked in more than one export
        while old := _marks(analysis, analysis.watch.handled).get((review, subject)):
            analysis.watch.set_handled(old, False)


def _subject(found: Incidents, row: int) -> str:
    kind = found.kind(row)
    return kind.code if kind else f"watched: {found.terms[row]}"


@once
def _listings(analysis: Analysis) -> dict[tuple[str, ...], Incidents]:
    """By watch list; filled as they are asked for."""
    return {}


@once
def _found_marks(analysis: Analysis) -> dict[ReviewIdentity, int | None]:
    """The row of each marked review; filled as they are asked for."""
    return {}


def _marks(analysis: Analysis, marks: frozenset[Handled]) -> dict[tuple[int, str], Handled]:
    """Those on these reviews, by row and subject."""
    rows = _found_marks(analysis)
    if new := {mark.review for mark in marks} - rows.keys():
        rows |= dict.fromkeys(new) | find_reviews(analysis.reviews, new)
    return {(row, mark.subject): mark for mark in marks if (row := rows[mark.review]) is not None}


def _listing(analysis: Analysis, terms: tuple[str, ...]) -> Incidents:
    read, reviews = analysis.scores.incidents, analysis.reviews
    reported = np.flatnonzero(analysis.groups[read.review] >= 0)
    reported = reported[np.argsort(-read.confidence[reported], kind="stable")]
    sentence_of: dict[tuple[int, int | str], int] = {}  # by review, and kind or term
    kinds_in: dict[int, list[int]] = {}  # by sentence
    confidence_of: dict[tuple[int, int | str], float] = {}
    columns = (
        one[reported].tolist() for one in (read.review, read.kind, read.sentence, read.confidence)
    )
    for review, kind, sentence, confidence in zip(*columns, strict=True):
        sentence_of.setdefault((review, kind), sentence)
        confidence_of.setdefault((review, kind), confidence)
        kinds_in.setdefault(sentence, []).append(kind)

    # A term in a sentence that reports an incident goes with that incident.
    seen = list(sightings(analysis, terms))
    with_incident = {(one.review, one.term) for one in seen if one.sentence in kinds_in}
    sighted: dict[tuple[int, int | str], Sighting] = {}
    for one in seen:
        alone = [] if (one.review, one.term) in with_incident else [one.term]
        for subject in kinds_in.get(one.sentence, alone):
            sentence_of.setdefault((one.review, subject), one.sentence)
            sighted.setdefault((one.review, subject), one)

    rows = np.array([review for review, _ in sentence_of], np.int64)
    kinds = np.array([k if isinstance(k, int) else WATCHED_TERM for _, k in sentence_of], np.int64)
    dates = reviews.dates[rows]
    found = Incidents(
        analysis.scheme.incidents,
        np.array(list(sentence_of.values()), np.int64),
        rows,
        analysis.groups[rows],
        dates,
        kinds,
        np.array([confidence_of.get(key, np.nan) for key in sentence_of]),
        _clusters(reviews.business.codes[rows], kinds, dates),
        [sighted[key].term if key in sighted else None for key in sentence_of],
        [sighted[key].found if key in sighted else None for key in sentence_of],
        np.zeros(len(rows), bool),
    )
    age = np.nan_to_num(-(dates - np.datetime64(0, "D")) / np.timedelta64(1, "D"), nan=np.inf)
    return found.take(np.lexsort((reviews.keys[rows], age, kinds, kinds == WATCHED_TERM)))


def _clusters(sites: Ints, kinds: Indices, dates: Dates) -> Ints:
    """From the newest back, each run of enough of one kind at one site within the days allowed."""
    sizes = np.zeros(len(kinds), np.int64)
    dated = np.flatnonzero(~np.isnat(dates) & (kinds != WATCHED_TERM))
    series = sites[dated].astype(np.int64) * (kinds.max(initial=0) + 1) + kinds[dated]
    keys = (series << 32) - dates[dated].astype(np.int64)
    order, keys = dated[np.argsort(keys)], np.sort(keys)
    ends, start = np.searchsorted(keys, keys + CLUSTER_DAYS, "right").tolist(), 0
    while start < len(order):
        if ends[start] - start >= CLUSTER_SIZE:
            sizes[order[start : ends[start]]] = ends[start] - start
            start = ends[start]
        else:
            start += 1
    return sizes


def urgent_table(analysis: Analysis) -> Table:
    def rows() -> Iterator[Row]:
        found = incidents(analysis)
        for row, (quote, review) in enumerate(quotes_with_ids(analysis, found.sentences)):
            judged = (mention for mention in quote.sentence.mentions if mention.score)
            worst, kind = min(judged, key=lambda one: one.score, default=None), found.kind(row)
            yield {
                "date": quote.date and quote.date.isoformat(),
                "business": quote.business,
                "review": review,
                "attribute": worst and analysis.scheme.attributes[worst.attribute],
                "score": worst and worst.score,
                "watched": found.watched[row],
                "text": quote.text,
                "kind": kind and kind.code,
                "handled": bool(found.handled[row]),
                "cluster": int(found.cluster[row]) or None,
                "confidence": plain(found.confidence[row])[0],
            }

    return Table(tuple(_FIELDS.split()), rows())
