"""The table of reviews that the rest of the app works on."""

import zlib
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from absa_tui.base.errors import UserError
from absa_tui.base.hashes import mix, occurrences
from absa_tui.reviews.assembly.rows import InputRows
from absa_tui.reviews.categories import categorise, fill, pick, relabel
from absa_tui.reviews.model import Categories, RatingOnly, ReadSummary, ReviewTraits
from absa_tui.reviews.names import find_name, listed
from absa_tui.reviews.store.texts import Texts
from absa_tui.reviews.values.sources import source_label

SEARCHES_KEPT = 8


class Reviews:
    """One row for each review with text, in input order. Any thread may call any method.

    Texts stay in a private file until `close` is called or this object goes.
    """

    def __init__(
        self, rows: InputRows, kept: NDArray[np.bool_], texts: Texts, summary: ReadSummary
    ) -> None:
        measures = rows.measures
        at = self._at = np.flatnonzero(kept & (measures.length > 0))
        rated = np.flatnonzero(kept & (measures.length == 0) & ~np.isnan(rows.stars))
        self._rows, self._texts, self._text_rows = rows, texts, rows.text_rows[at]
        self._columns: dict[str, Categories] = {}
        self._holding = lru_cache(SEARCHES_KEPT)(texts.texts.holding)
        self.summary = summary
        self.keys: NDArray[np.uint64] = measures.key[at]
        self.wordings: NDArray[np.uint64] = measures.wording[at]  # without title and spacing
        self.lengths: NDArray[np.int32] = measures.length[at]
        self.stars: NDArray[np.float32] = rows.stars[at]
        self.dates: NDArray[np.datetime64] = rows.dates[at]
        self.tiers: NDArray[np.int8] = rows.tiers[at]
        self.reviewers = _codes(measures.reviewer[at])
        self.source = pick(rows.source, at)
        self.business = pick(rows.businesses.shown, at)
        self.disliked = _range(self.lengths, measures.disliked_length[at])
        liked_end = np.where(self.disliked[:, 1], self.disliked[:, 0] - 1, self.lengths)
        self.liked = _range(liked_end, measures.liked_length[at])

        # A business with ratings and no text has no label, so its ratings are only counted.
        codes = np.full(len(rows.businesses.shown.labels), -1, np.int32)
        codes[rows.businesses.shown.codes[at]] = self.business.codes
        rated = rated[codes[rows.businesses.shown.codes[rated]] >= 0]
        self.rating_only = RatingOnly(
            codes[rows.businesses.shown.codes[rated]], rows.stars[rated], rows.dates[rated]
        )
        from_sites = [n for n in ("region", "ownership") if getattr(rows.businesses, n).labels]
        names = ["business", "tier", "source", "stars", *from_sites, *rows.column_names(), "file"]
        first_spelling = {name.casefold(): name for name in reversed(names)}
        self.column_names = list(dict.fromkeys(first_spelling[name.casefold()] for name in names))

    @cached_property
    def review_site(self) -> Categories:
        """The source, in one spelling: "booking.com" and "Booking" are the same."""
        return relabel(self.source, source_label)

    @cached_property
    def sub_ratings(self) -> dict[str, NDArray[np.float32]]:
        """The reviewers' own ratings of single things, by subject: 1 to 5, or NaN."""
        return {name: values[self._at] for name, values in self._rows.sub_ratings().items()}

    def __len__(self) -> int:
        return len(self.keys)

    def texts(self, rows: ArrayLike) -> list[str]:
        return self._texts.texts.fetch(self._text_rows[np.asarray(rows, np.int64)])

    def ids(self, rows: ArrayLike) -> list[str]:
        """The file's id, unless an earlier review has it; else one made from the review itself."""
        rows = np.asarray(rows, np.int64)
        has_own, made_up = self._id_plan
        own = iter(self._texts.ids.fetch(self._text_rows[rows[has_own[rows]]]))
        pairs = zip(has_own[rows].tolist(), made_up[rows].tolist(), strict=True)
        return [next(own) if has else f"r{number:016x}" for has, number in pairs]

    @cached_property
    def _id_plan(self) -> tuple[NDArray[np.bool_], NDArray[np.uint64]]:
        hashes = self._rows.measures.review_id[self._at]
        names = np.array([zlib.crc32(label.encode()) for label in self.business.labels], np.uint64)
        made_up = mix(self.keys, names[self.business.codes])
        return (hashes != 0) & (occurrences(hashes)[1] == 0), mix(made_up, occurrences(made_up)[1])

    def traits(self, rows: ArrayLike) -> list[ReviewTraits]:
        rows, read = np.asarray(rows, np.int64), self._rows
        return [
            ReviewTraits(
                read.names_as_read.labels[read.names_as_read.codes[at]],
                bool(read.business_guessed[at]),
                self.business.labels[self.business.codes[row]],
                int(read.measures.reviewer[at]),
                "" if read.relative[at] or np.isnat(self.dates[row]) else str(self.dates[row]),
                round(float(np.nan_to_num(self.stars[row])), 2),
            )
            for row, at in zip(rows.tolist(), self._at[rows].tolist(), strict=True)
        ]

    def search(self, terms: Sequence[str]) -> NDArray[np.int64]:
        """The rows whose text contains any of the terms, in whatever case and accents."""
        return np.flatnonzero(self._holding(tuple(terms))[self._text_rows])

    def column(self, name: str) -> Categories:
        known = find_name(name, self.column_names)
        if known is None:
            raise UserError(f"No column '{name}'. There are: {listed(self.column_names)}")
        if known not in self._columns:
            self._columns[known] = self._make_column(known)
        return self._columns[known]

    @cached_property
    def other_column_names(self) -> list[str]:
        """The input's columns, but for the text, business, stars, date and source."""
        return list(dict.fromkeys(n for fields in self._rows.layouts for n in fields.other_names()))

    def other_columns(self, rows: ArrayLike) -> list[dict[str, object]]:
        """Those columns by name, for each of these rows; None for an empty cell."""
        found = self._rows.other_columns(self._at[np.asarray(rows, np.int64)])
        return [{name: cells.get(name) for name in self.other_column_names} for cells in found]

    def _make_column(self, name: str) -> Categories:
        rows = self._rows
        if name in ("business", "source"):
            return self.business if name == "business" else self.source
        if name == "tier":
            return categorise([None, "low", "high"], self.tiers)
        if name == "stars":
            values, codes = np.unique(self.stars, return_inverse=True)
            return categorise([None if np.isnan(v) else f"{v:.3g}" for v in values.tolist()], codes)
        column = rows.column(name)
        if name in ("region", "ownership"):
            column = fill(getattr(rows.businesses, name), column)
        elif name == "file" and not column.labels:
            column = categorise([part.file.path.name for part in rows.parts], rows.measures.part)
        return pick(column, self._at)

    def close(self) -> None:
        self._texts.workspace.close()


def _codes(hashes: NDArray[np.uint64]) -> NDArray[np.int32]:
    """Numbered as they first appear, and -1 for a hash of 0."""
    codes = np.full(len(hashes), -1, np.int32)
    codes[hashes != 0] = np.unique(occurrences(hashes[hashes != 0])[0], return_inverse=True)[1]
    return codes


def _range(ends: NDArray[np.int32], lengths: NDArray[np.int32]) -> NDArray[np.int32]:
    ranges = np.stack([ends - lengths, ends], axis=1).astype(np.int32)
    ranges[lengths == 0] = 0
    return ranges
