"""Decide what each staged layout is: reviews, a table of businesses, or neither."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.read_options import ReadOptions
from absa_tui.reviews.assembly.fields import Fields
from absa_tui.reviews.columns.evidence import ColumnEvidence, OpinionReader
from absa_tui.reviews.columns.meaning import Meaning
from absa_tui.reviews.columns.outputs import OWN_ROLES, REVIEWS_BESIDE_OTHERS, is_reviews_table
from absa_tui.reviews.columns.roles import find_roles
from absa_tui.reviews.columns.sample import named, variety
from absa_tui.reviews.columns.stars_columns import has_averages
from absa_tui.reviews.formats.embedded import INNER_NAME
from absa_tui.reviews.formats.table import FormatError, OwnOutputError
from absa_tui.reviews.model import ROLES, Categories, ColumnDoubtError, Layout
from absa_tui.reviews.names import listed
from absa_tui.reviews.saved.choices import (
    applicable,
    check_choices,
    layout_key,
    remembered_columns,
)
from absa_tui.reviews.saved.sites import site_key
from absa_tui.reviews.store.stage import Stage
from absa_tui.reviews.store.staging import Staging

PREVIEW_ROWS = 5
_NO_TEXT = {"text": "", "liked": "", "disliked": ""}


class Layouts:
    def __init__(
        self, staging: Staging, options: ReadOptions, reader: OpinionReader | None
    ) -> None:
        self.staging, evidence = staging, ColumnEvidence(reader)
        self.use_saved = options.use_saved
        self._saved = remembered_columns() if options.use_saved else {}
        if staging.stages:
            known = dict.fromkeys(
                name for stage in staging.stages for name in [*stage.columns, *stage.aliases]
            )
            check_choices(options.columns, list(known))
        found = []
        for stage in staging.stages:
            sample = stage.sample(staging.faulty(stage))
            if any(sample.values()):
                meaning = find_roles(sample, self._chosen(stage, options), evidence)
                found.append(Fields(stage, meaning, staging.parts, options))
            else:
                self.reject(stage.parts, FormatError("it has a header and no rows"))
        texted = [fields for fields in found if fields.meaning.holds_reviews()]
        # A shell's "*.csv" names an earlier output too, whose reviews would count twice.
        ours = [fields for fields in texted if is_reviews_table(list(fields.stage.columns))]
        if ours != texted:
            for fields in ours:
                self.reject(fields.stage.parts, OwnOutputError(REVIEWS_BESIDE_OTHERS))
                found.remove(fields)
        if not all(fields.meaning.text_guessed for fields in texted):
            for fields in filter(_only_describes, found):
                chosen = self._chosen(fields.stage, options) | _NO_TEXT
                fields.meaning = find_roles(fields.meaning.sample, chosen, evidence)
        self.reviews = [fields for fields in found if fields.meaning.holds_reviews()]
        self.others = [fields for fields in found if fields not in self.reviews]
        for fields in self.reviews:
            if _describes_businesses(fields.meaning):
                raise ColumnDoubtError(self.describe(fields), "text", fields.meaning.names("text"))
            for role, candidates in fields.meaning.doubts.items():
                raise ColumnDoubtError(self.describe(fields), role, candidates)

    def _chosen(self, stage: Stage, options: ReadOptions) -> dict[str, str]:
        """What is settled beforehand: by an option, else by an earlier choice."""
        names = list(stage.columns)
        given = applicable(options.columns, names, stage.aliases)
        known = OWN_ROLES if is_reviews_table(names) else {}
        known = known | self._saved.get(self._key(stage), {})
        taken = set(filter(None, given.values()))
        earlier = applicable(known, names, stage.aliases)
        return {role: name for role, name in earlier.items() if name not in taken} | given

    def _key(self, stage: Stage) -> str:
        """Release 0.1.0 stored choices by the names as they stand in the file's first row."""
        outer = (name for name in stage.columns if not INNER_NAME.fullmatch(name))
        keys = [layout_key(stage.columns), layout_key(stage.aliases or outer)]
        return next((key for key in keys if key in self._saved), keys[0])

    def reject(self, parts: Iterable[int], fault: FormatError) -> None:
        for number in parts:
            self.staging.parts[number].fault = self.staging.parts[number].fault or fault

    def reject_as_textless(self, fields: Fields) -> None:
        names = listed(list(fields.stage.columns), 12)
        reason = f"no column holds review text ({names}): name one with --column text=NAME"
        self.reject(fields.stage.parts, FormatError(reason))

    def describe(self, fields: Fields) -> Layout:
        meaning, names = fields.meaning, list(fields.stage.columns)
        parts = (self.staging.parts[number] for number in fields.stage.parts)
        rows = zip(*(cells[:PREVIEW_ROWS] for cells in meaning.sample.values()), strict=True)
        return Layout(
            files=list(dict.fromkeys(part.file.path for part in parts if not part.fault)),
            column_names=names,
            roles={role: meaning.names(role)[0] for role in ROLES if meaning.has(role)},
            preview=[list(row) for row in rows],
            key=self._key(fields.stage),
            stars_scale=fields.stars_scale,
            texts=meaning.text_names(),
            sub_ratings=meaning.sub_ratings,
            remembered=self._key(fields.stage) in self._saved,
        )


def _describes_businesses(meaning: Meaning) -> bool:
    """A row for each business, which nobody has signed or dated, under no name for reviews."""
    is_signed = meaning.has("reviewer") or meaning.has("date")
    keys = meaning.business_keys()
    return meaning.text_guessed and not is_signed and len(set(keys)) == len(keys) > 3


def _only_describes(fields: Fields) -> bool:
    """Beside plain reviews, a column of prose may well describe businesses or dishes."""
    meaning = fields.meaning
    signed = named(meaning.sample, "reviewer", 2) or named(meaning.sample, "date", 3)
    rated = meaning.has("stars") and not has_averages(meaning.cells("stars"))
    return meaning.text_guessed and not (signed or (rated and variety(meaning.business_keys()) < 1))


def match_businesses(table: Fields, ids: Categories, names: Categories) -> NDArray[np.int64]:
    """For each review, its row in a table of businesses, or -1: by id, else by name."""
    if not _lists_businesses(table.meaning):
        return np.full(len(ids.codes), -1)
    by_id = _rows_of(ids, table.business_ids(), str)
    by_name = _rows_of(names, table.role("business"), site_key)
    # A column called "business" may hold the id.
    by_name = np.where(by_name < 0, _rows_of(names, table.business_ids(), str), by_name)
    return np.where(ids.codes >= 0, by_id, by_name) if table.meaning.has("business_id") else by_name


def _lists_businesses(meaning: Meaning) -> bool:
    described = meaning.has("business") or (meaning.has("business_id") and meaning.has("tier"))
    return described and variety(meaning.business_keys()) > 0.5


def _rows_of(
    wanted: Categories, column: Categories, fold: Callable[[str], str]
) -> NDArray[np.int64]:
    codes, first = np.unique(column.codes, return_index=True)
    rows = dict(zip(map(fold, column.labels), first[codes >= 0].tolist(), strict=True))
    return np.array([*(rows.get(fold(label), -1) for label in wanted.labels), -1])[wanted.codes]
