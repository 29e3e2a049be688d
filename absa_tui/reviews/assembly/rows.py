"""The rows of all layouts as one set of arrays, in input order, with their businesses."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.hashes import mix, occurrences
from absa_tui.reviews import limits
from absa_tui.reviews.assembly.businesses import apply_sites, find_branches, label_branches
from absa_tui.reviews.assembly.duplicates import Identity
from absa_tui.reviews.assembly.fields import Fields
from absa_tui.reviews.assembly.layouts import Layouts, match_businesses
from absa_tui.reviews.categories import (
    categorise,
    constant,
    fill,
    join,
    pick,
    relabel,
)
from absa_tui.reviews.files import business_name, is_generic
from absa_tui.reviews.model import Categories
from absa_tui.reviews.names import find_name
from absa_tui.reviews.saved.sites import load_sites, site_key
from absa_tui.reviews.store.texts import TextMeasures, Texts
from absa_tui.reviews.values.sources import GOOGLE_PATH, site_named
from absa_tui.reviews.values.tiers import UNKNOWN

_WRITTEN_SUBJECTS = 20  # kept of those that texts give scores for


class InputRows:
    """Every row of every readable file, with or without text. Needs one layout of reviews."""

    def __init__(self, layouts: Layouts, texts: Texts) -> None:
        self.parts, self.layouts = layouts.staging.parts, layouts.reviews
        measured = [texts.add(fields.stage, fields.meaning) for fields in self.layouts]
        self.too_long = 0
        for fields, measures in zip(self.layouts, measured, strict=True):
            readable = ~np.isin(measures.part, layouts.staging.faulty(fields.stage))
            too_long = readable & (measures.length > limits.REVIEW_CHARACTERS)
            self.too_long += int(too_long.sum())
            for row in np.flatnonzero(too_long)[: limits.ROWS_NAMED].tolist():
                where = f"{fields.files(np.array([row]))}: row {fields.row_number(row):,}"
                fields.notes.append(f"{where} was set aside, being {limits.LONG_REVIEW}")
            fields.note(readable & measures.is_filler, "of totals or headings left out", "row")
            fields.counted = readable & ~too_long & ~measures.is_filler & ~measures.is_empty
        counted = np.flatnonzero(np.concatenate([fields.counted for fields in self.layouts]))
        part = np.concatenate([measures.part for measures in measured])
        self.text_rows = counted[np.argsort(part[counted], kind="stable")]
        self.measures = TextMeasures(*map(self._joined, zip(*measured, strict=True)))
        self.layout = self._joined(
            np.full(len(m.part), at, np.int32) for at, m in enumerate(measured)
        )
        sources = [fields.sources() for fields in self.layouts]
        self.source = self._joined_labels(sources)
        self.stars = self._joined(map(Fields.stars, self.layouts, sources))
        self._sources, self._written = sources, texts.scores
        days, relative = zip(*map(Fields.days, self.layouts), strict=True)
        self.dates, self.relative = self._joined(days), self._joined(relative)
        self.tiers = self._joined(map(Fields.tiers, self.layouts))
        self.business_tables: list[tuple[Fields, NDArray[np.int64]]] = []
        self._find_businesses(layouts)

    def _joined(self, arrays: Iterable[NDArray[Any]]) -> NDArray[Any]:
        return np.concatenate(list(arrays))[self.text_rows]

    def _joined_labels(self, columns: Iterable[Categories]) -> Categories:
        return pick(join(list(columns)), self.text_rows)

    def sub_ratings(self) -> dict[str, NDArray[np.float32]]:
        """By subject. A column's value goes before one that is written in the text."""
        starts = self._layout_starts()
        found = defaultdict[str, NDArray[np.float32]](
            lambda: np.full(starts[-1], np.nan, np.float32)
        )
        commonest = sorted(self._written, key=lambda name: -len(self._written[name]))
        for name in commonest[:_WRITTEN_SUBJECTS]:
            found[name][list(self._written[name])] = list(self._written[name].values())
        for fields, sources, start in zip(self.layouts, self._sources, starts, strict=False):
            for name, values in fields.sub_ratings(sources):
                np.copyto(found[name][start : start + len(values)], values, where=~np.isnan(values))
        return {name: values[self.text_rows] for name, values in found.items()}

    def _layout_starts(self) -> NDArray[np.int64]:
        return np.cumsum([0, *(len(fields.part) for fields in self.layouts)])

    def _role(self, role: str) -> Categories:
        return self._joined_labels(fields.role(role) for fields in self.layouts)

    def _find_businesses(self, layouts: Layouts) -> None:
        names = self._joined_labels(map(Fields.business_names, self.layouts))
        ids = self._joined_labels(map(Fields.business_ids, self.layouts))
        for table in layouts.others:
            rows = match_businesses(table, ids, names)
            if (rows < 0).all():
                layouts.reject_as_textless(table)
                continue
            self.business_tables.append((table, rows))
            names = fill(pick(table.role("business"), rows), names)
            ids = fill(ids, pick(table.business_ids(), rows))
            untold = (self.tiers == UNKNOWN) & (rows >= 0)
            self.tiers[untold] = table.tiers()[rows[untold]]
        # The id of a Google Business Profile location is no name to show.
        showable = relabel(ids, lambda key: None if GOOGLE_PATH.fullmatch(key) else key)
        self.business_guessed = (names.codes < 0) & (ids.codes < 0)
        unnamed = np.where(showable.codes < 0, self.measures.part, -1)
        names = fill(names, categorise(self._file_businesses(), unnamed))
        address = self._role("address")
        branches, places = find_branches(
            names, fill(ids, self._branch_addresses(names, address)), self.layout
        )
        details = chain(map(self.column, ("city", "address")), [address, self.source])
        labels = label_branches(branches, places, details)
        self.names_as_read = categorise([site_key(branch.name) for branch in branches], places)
        sites = load_sites() if layouts.use_saved else []
        self.businesses = apply_sites(branches, labels, places, sites)

    def _branch_addresses(self, names: Categories, address: Categories) -> Categories:
        """With no id, the address tells branches apart where one name has several in a layout."""
        if not address.labels:
            return address
        name, known = mix(names.codes, self.layout), address.codes >= 0
        firsts, earlier = occurrences(mix(name, address.codes))
        distinct, counts = np.unique(name[known & (earlier == 0)], return_counts=True)
        is_branch = known & np.isin(name, distinct[counts > 1])
        firsts, codes = np.unique(firsts, return_inverse=True)
        labels = [
            f"{address.labels[address.codes[row]]}, {names.codes[row]}" if is_branch[row] else None
            for row in firsts.tolist()
        ]
        return categorise(labels, codes)

    def _file_businesses(self) -> list[str | None]:
        numbers = np.unique(self.measures.part).tolist()
        sheets = Counter(self.parts[number].file.path for number in numbers)
        names: list[str | None] = [None] * len(self.parts)
        for number in numbers:
            part = self.parts[number]
            by_sheet = sheets[part.file.path] > 1 and not is_generic(part.sheet)
            by_file = business_name(part.file, part.lone_review, alone=len(sheets) == 1)
            names[number] = part.sheet if by_sheet else by_file
        return names

    def column_names(self) -> list[str]:
        """The files' columns, but for those that the text was made of."""
        names = []
        for fields in [*self.layouts, *(table for table, _ in self.business_tables)]:
            prose = fields.meaning.text_names()
            names += [name for name in fields.stage.columns if name not in prose]
        return names

    def column(self, wanted: str) -> Categories:
        """A column of the files of reviews; where that is empty, of the business tables."""

        def of(fields: Fields) -> Categories:
            name = find_name(wanted, fields.stage.columns)
            return fields.column(name) if name else constant(None, len(fields.part))

        beside = (pick(of(table), rows) for table, rows in self.business_tables)
        return fill(self._joined_labels(map(of, self.layouts)), *beside)

    def other_columns(self, rows: NDArray[np.int64]) -> Iterator[Mapping[str, object]]:
        """For each of these rows, the cells that no field of a review holds."""
        layouts = self.layout[rows]
        staged = self.text_rows[rows] - self._layout_starts()[layouts]
        found = {
            at: fields.stage.cells(fields.other_names(), staged[layouts == at].tolist())
            for at, fields in enumerate(self.layouts)
            if at in layouts
        }
        return (found[at][row] for at, row in zip(layouts.tolist(), staged.tolist(), strict=True))

    def identity(self) -> Identity:
        measures = self.measures
        exports: dict[object, int] = {}
        export = [
            exports.setdefault(part.file.path.parent if part.lone_review else number, len(exports))
            for number, part in enumerate(self.parts)
        ]
        exact = ~np.isnat(self.dates) & ~self.relative
        sites = relabel(self.source, lambda name: site_named([name]) or name.casefold())
        return Identity(
            wording=measures.wording,
            length=measures.length,
            export=np.array(export, np.int32)[measures.part],
            layout=self.layout,
            business=self.businesses.shown.codes,
            business_guessed=self.business_guessed,
            review_id=measures.review_id,
            id_is_serial=measures.id_is_serial,
            reviewer=measures.reviewer,
            day=np.where(exact, self.dates.view(np.int64), 0).astype(np.int32),
            stars=np.nan_to_num(self.stars),
            source=sites.codes + 1,
        )
