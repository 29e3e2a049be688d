"""Decide what each staged layout is: reviews, a table of businesses, or neither."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from absa_tui.reviews.assembly.fields import Fields
from absa_tui.reviews.columns.meaning import Meaning
from absa_tui.reviews.columns.roles import find_roles
from absa_tui.reviews.columns.sample import variety
from absa_tui.reviews.model import ROLES, Categories, ColumnDoubtError, Layout, ReadOptions
from absa_tui.reviews.saved.choices import (
    applicable,
    check_choices,
    layout_key,
    listed,
    remembered_columns,
)
from absa_tui.reviews.saved.sites import site_key
from absa_tui.reviews.store.staging import Staging

PREVIEW_ROWS = 5


class Layouts:
    def __init__(self, staging: Staging, options: ReadOptions) -> None:
        self.staging = staging
        self._saved = remembered_columns()
        if staging.stages:
            known = dict.fromkeys(name for stage in staging.stages for name in stage.columns)
            check_choices(options.columns, list(known))
        found = []
        for stage in staging.stages:
            names = list(stage.columns)
            sample = stage.sample(staging.faulty(stage))
            if not sample[names[0]]:
                self.reject(stage.parts, "it has a header and no rows")
                continue
            given = applicable(options.columns, names)
            saved = applicable(self._saved.get(layout_key(names), {}), names)
            chosen = {
                role: name
                for role, name in saved.items()
                if name not in filter(None, given.values())
            }
            found.append(Fields(stage, find_roles(sample, chosen | given), staging.parts, options))
        plain = any(f.meaning.holds_reviews() and not f.meaning.text_guessed for f in found)
        self.reviews = [fields for fields in found if self._holds_reviews(fields, plain)]
        self.others = [fields for fields in found if fields not in self.reviews]
        for fields in self.reviews:
            for role, candidates in fields.meaning.doubts.items():
                raise ColumnDoubtError(self.describe(fields), role, candidates)

    def _holds_reviews(self, fields: Fields, beside_reviews: bool) -> bool:
        """Beside plain reviews, a column of prose may well describe businesses or dishes."""
        meaning = fields.meaning
        if not (meaning.text_guessed and beside_reviews):
            return meaning.holds_reviews()
        if meaning.has("reviewer") or meaning.has("date"):
            return True
        return variety(meaning.business_keys()) < 1 and meaning.has("stars")

    def reject(self, parts: Iterable[int], reason: str) -> None:
        for number in parts:
            self.staging.parts[number].fault = self.staging.parts[number].fault or reason

    def reject_as_textless(self, fields: Fields) -> None:
        names = listed(list(fields.stage.columns), 12)
        reason = f"no column holds review text ({names}): name one with --column text=NAME"
        self.reject(fields.stage.parts, reason)

    def describe(self, fields: Fields) -> Layout:
        meaning, names = fields.meaning, list(fields.stage.columns)
        parts = (self.staging.parts[number] for number in fields.stage.parts)
        rows = zip(*(cells[:PREVIEW_ROWS] for cells in meaning.sample.values()), strict=True)
        return Layout(
            files=list(dict.fromkeys(part.file.path for part in parts if not part.fault)),
            column_names=names,
            roles={role: meaning.names(role)[0] for role in ROLES if meaning.has(role)},
            preview=[list(row) for row in rows],
            stars_scale=fields.stars_scale,
            remembered=layout_key(names) in self._saved,
        )


def match_businesses(table: Fields, ids: Categories, names: Categories) -> NDArray[np.int64]:
    """For each review, its row in a table of businesses, or -1: by id, else by name."""
    meaning = table.meaning
    rows = np.full(len(ids.codes), -1)
    if _lists_businesses(meaning):
        rows = _rows_of(ids, table.business_ids(), str)
        by_name = _rows_of(names, table.role("business"), site_key)
        # A column called "business" may hold the id.
        by_name = np.where(by_name < 0, _rows_of(names, table.business_ids(), str), by_name)
        rows = np.where(
            (rows < 0) & ((ids.codes < 0) | (not meaning.has("business_id"))), by_name, rows
        )
    return rows


def _lists_businesses(meaning: Meaning) -> bool:
    described = meaning.has("business") or (meaning.has("business_id") and meaning.has("tier"))
    return described and variety(meaning.business_keys()) > 0.5


def _rows_of(
    wanted: Categories, column: Categories, fold: Callable[[str], str]
) -> NDArray[np.int64]:
    codes, first = np.unique(column.codes, return_index=True)
    rows = {
        fold(column.labels[c]): row
        for c, row in zip(codes.tolist(), first.tolist(), strict=True)
        if c >= 0
    }
    return np.array([*(rows.get(fold(label), -1) for label in wanted.labels), -1])[wanted.codes]
