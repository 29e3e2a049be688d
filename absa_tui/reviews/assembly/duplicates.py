"""Find the rows that repeat a review, without taking two people's "Great!" for one.

Rows are compared only if their wording or id is equal. They are one review if nothing known of both
differs, and something shows it: an id, a reviewer, a long text, or two files that overlap.
"""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.hashes import mix, occurrences

LONG_TEXT = 80  # characters; two people do not write the same at this length

Column = NDArray[Any]


@dataclass
class Identity:
    """What tells one review from another, a value for each row in input order; 0 is unknown."""

    wording: Column
    length: Column
    export: Column  # the file, or the folder of one-review files
    layout: Column
    business: Column
    business_guessed: Column  # it is only the file's name
    review_id: Column
    id_is_serial: Column
    reviewer: Column
    day: Column
    stars: Column
    source: Column

    def __getitem__(self, rows: Column) -> "Identity":
        return Identity(*(getattr(self, field.name)[rows] for field in fields(self)))


def find_duplicates(rows: Identity) -> NDArray[np.int64]:
    """For each row, the earlier row that it repeats, or -1."""
    original = np.full(len(rows.wording), -1)
    several = len(original) > 0 and bool((rows.export != rows.export[0]).any())
    _, group, counts = np.unique(rows.wording, return_inverse=True, return_counts=True)
    suspects = np.flatnonzero(counts[group] > 1)
    if len(suspects):
        found = _Search(rows[suspects], np.bincount(rows.export), several).original
        original[suspects[found >= 0]] = suspects[found[found >= 0]]
    if several:
        _find_edited(rows, original)
    return original


class _Search:
    """Pair rows on ever fewer keys, so that the surest pairs are made first."""

    def __init__(self, rows: Identity, export_sizes: Column, several: bool) -> None:
        self.rows, self.export_sizes = rows, export_sizes
        self.original = np.full(len(rows.wording), -1)
        keys = [[rows.review_id], [rows.reviewer, rows.day], [rows.reviewer], [rows.day], []]
        places = [[rows.business]]
        if several and rows.business_guessed.any():
            places.append([])  # a file's name does not tell businesses apart
        for place in places:
            for known in keys:
                if known and place:
                    self._pair(place, known, across=False)
                if several:
                    self._pair(place, known, across=True)
        if several:
            for known in keys[2:]:
                self._pair([rows.business], known, across=True, by_overlap=True)

    def _pair(
        self, place: list[Column], known: list[Column], across: bool, by_overlap: bool = False
    ) -> None:
        rows, export = self.rows, self.rows.export
        live = np.flatnonzero(np.logical_and.reduce([self.original < 0, *(k != 0 for k in known)]))
        key = mix(*(column[live] for column in (rows.wording, *place, *known)))
        if across:  # the second "Great!" of one file can only be the second of another
            key = mix(key, occurrences(mix(key, export[live]))[1])
        first, earlier = occurrences(key if across else mix(key, export[live]))
        later, first = live[earlier > 0], live[first[earlier > 0]]
        possible, shown = _compare(rows[first], rows[later])
        if across:
            paired = np.flatnonzero(self.original >= 0)
            possible &= ~np.isin(
                mix(first, export[later]), mix(self.original[paired], export[paired])
            )
            if by_overlap:
                files = mix(export[first], export[later])
                _, group = np.unique(files, return_inverse=True)
                matches = np.bincount(group, possible)[group]
                smaller = np.minimum(
                    self.export_sizes[export[first]], self.export_sizes[export[later]]
                )
                shown = np.isin(files, mix(export[self.original[paired]], export[paired]))
                shown |= (matches >= 2) & (matches >= smaller / 2)
        self.original[later[possible & shown]] = first[possible & shown]


def _same(first: Column, second: Column) -> Column:
    return np.asarray((first != 0) & (first == second))


def _differ(first: Column, second: Column) -> Column:
    return np.asarray((first != 0) & (second != 0) & (first != second))


def _compare(a: Identity, b: Identity) -> tuple[Column, Column]:
    """For pairs with one wording: whether they can be one review, and whether that is shown."""
    apart, alike, long = a.export != b.export, a.layout == b.layout, a.length >= LONG_TEXT
    same_id = _same(a.review_id, b.review_id) & ~(apart & a.id_is_serial)
    same_person, same_day = _same(a.reviewer, b.reviewer), _same(a.day, b.day)
    shown = same_id | (same_person & (same_day | long)) | (long & (same_day | apart))
    shown |= same_person & apart & (a.business == b.business)
    # Two tools give one review different ids, names for its writer, and dates by time zone.
    days_allowed = np.where(alike, 0, 1)
    days_differ = _differ(a.day, b.day) & (np.abs(a.day - b.day) > days_allowed)
    conflict = _differ(a.review_id, b.review_id) & alike & ~(apart & a.id_is_serial)
    conflict |= _differ(a.reviewer, b.reviewer) & (alike | ~long)
    same_id &= ~(_differ(a.reviewer, b.reviewer) & alike)
    conflict |= days_differ | _differ(a.stars, b.stars) | _differ(a.source, b.source)
    elsewhere = (a.business != b.business) & ~(a.business_guessed | b.business_guessed)
    return ~elsewhere & (~conflict | (same_id & ~a.id_is_serial)), shown


def _find_edited(rows: Identity, original: NDArray[np.int64]) -> None:
    """One id in two exports is one review, even if its text was edited or cut short."""
    live = np.flatnonzero((original < 0) & (rows.review_id != 0) & ~rows.id_is_serial)
    first, earlier = occurrences(mix(rows.review_id[live], rows.business[live]))
    later, first = live[earlier > 0], live[first[earlier > 0]]
    a, b = rows[first], rows[later]
    same = _same(a.reviewer, b.reviewer) | (_same(a.day, b.day) & ~_differ(a.reviewer, b.reviewer))
    same &= (a.export != b.export) & ((a.length > 0) | (b.length == 0))
    original[later[same]] = first[same]
