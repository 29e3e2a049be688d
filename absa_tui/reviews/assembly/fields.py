"""One layout's stars, dates, tiers and sources as arrays, with notes on how they were read."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.hashes import mix
from absa_tui.base.read_options import ReadOptions
from absa_tui.reviews.categories import categorise, constant, fill, relabel
from absa_tui.reviews.columns.meaning import TEXT_ROLES, Meaning
from absa_tui.reviews.files import source_name
from absa_tui.reviews.model import Categories, name_files
from absa_tui.reviews.names import subject
from absa_tui.reviews.store.stage import InputPart, Stage
from absa_tui.reviews.values import dates, stars
from absa_tui.reviews.values.sources import GOOGLE_PATH, site_of_columns
from absa_tui.reviews.values.text import clean_name, is_missing
from absa_tui.reviews.values.tiers import is_nightly, parse_tier

_SCORE = re.compile(r"(?i)(review\w*.?)?score")
# Without the time of day a column has thousands of distinct values, not millions.
_WITHOUT_TIME = r"""CASE
    WHEN regexp_full_match({0}, '\d{{10}}(\d{{3}})*(\.0+)?')
    THEN (left({0}, 10)::BIGINT // 86400 * 86400)::VARCHAR
    ELSE regexp_replace({0}, '[T ]\d\d?:\d\d(:\d\d(\.\d+)?)?', ' 00:00') END"""


class Fields:
    """Reads the columns of a stage by role. Every array has a value for each staged row."""

    def __init__(
        self, stage: Stage, meaning: Meaning, parts: Sequence[InputPart], options: ReadOptions
    ) -> None:
        self.stage, self.meaning, self.parts, self.options = stage, meaning, parts, options
        (self.part,) = stage.workspace.arrays(f"SELECT part FROM {stage.table}")
        self.counted = np.ones(len(self.part), bool)  # the rows that notes speak of
        self.notes: list[str] = []
        self.stars_scale: int | None = None

    def column(self, name: str) -> Categories:
        return self.stage.categories(self.stage.columns[name])

    def other_names(self) -> list[str]:
        held = (*TEXT_ROLES, "business", "stars", "date", "source")
        taken = {name for role in held for name in self.meaning.names(role)}
        return [name for name in self.stage.columns if name not in taken]

    def _values(self, name: str, expression: str = "{0}") -> Categories:
        column = self.stage.categories(expression.format(self.stage.columns[name]))
        return relabel(column, lambda cell: None if is_missing(cell) else cell)

    def role(self, role: str) -> Categories:
        columns = (relabel(self._values(name), clean_name) for name in self.meaning.names(role))
        return fill(constant(None, len(self.part)), *columns)

    def business_names(self) -> Categories:
        """In a sheet made by hand, a name is written once, above the rest of its reviews."""
        names = self.role("business")
        given = names.codes >= 0
        if self.meaning.has("business_id") or not 0 < given.sum() <= len(given) / 2:
            return names
        above = np.maximum.accumulate(np.where(given, np.arange(len(given)), 0))
        headed = (given[above] & (self.part[above] == self.part)).all()
        if not headed or not np.diff(mix(names.codes, self.part)[given]).all():
            return names
        self.note(~given, "with no business taken to be of the one named above", "row")
        return Categories(names.codes[above], names.labels)

    def business_ids(self) -> Categories:
        return relabel(self.role("business_id"), _plain_id)

    def tiers(self) -> NDArray[np.int8]:
        column, nightly = self.role("tier"), is_nightly(self.meaning.sample)
        tiers = [parse_tier(cell, nightly) for cell in [*column.labels, ""]]
        return np.array(tiers, np.int8)[column.codes]

    def sources(self) -> Categories:
        """From a column; else from the file's name; else from the columns' names and addresses."""
        of_layout = site_of_columns(self.meaning.sample)
        if self.meaning.has("review_id") and GOOGLE_PATH.match(self.meaning.cells("review_id")[0]):
            of_layout = "Google"
        named: list[str | None] = [None] * len(self.parts)
        for number in self.stage.parts:
            part = self.parts[number]
            named[number] = source_name(part.file, part.sheet) or of_layout
        return fill(self.role("source"), categorise(named, self.part))

    def stars(self, sources: Categories) -> NDArray[np.float32]:
        found = np.full(len(self.part), np.nan, np.float32)
        for name in self.meaning.names("stars"):
            cells, wanted = self._values(name), np.isnan(found)
            values, worst, bests = self._ratings(name, cells, sources, self.options.stars_scale)
            read = wanted & self.counted & ~np.isnan(values)
            for best in np.unique(bests[read]).astype(int).tolist():
                self.stars_scale = max(best, self.stars_scale or 0)
                if (worst, best) != (1, 5):
                    scale = f"{'out of' if worst else 'from 0 to'} {best}" if best > 1 else "shares"
                    how = f"in '{name}' read as {scale} and scaled to 1–5"
                    self.note(read & (bests == best), how, "rating")
            if name in self.meaning.lowest_is_best:
                how = f"in '{name}' turned round: the texts show that low is good"
                self.note(read, how, "rating")
            is_given = np.array([*(not re.fullmatch(r"0[.,0]*", c) for c in cells.labels), False])
            unread = wanted & np.isnan(values) & is_given[cells.codes]
            self.note(unread, f"in '{name}' not understood and left empty", "rating", cells)
            found = np.where(wanted, values, found)
        return found

    def sub_ratings(self, sources: Categories) -> Iterator[tuple[str, NDArray[np.float32]]]:
        for name in self.meaning.sub_ratings:
            yield subject(name), self._ratings(name, self._values(name), sources, None)[0]

    def _ratings(
        self, name: str, cells: Categories, sources: Categories, best: int | None
    ) -> tuple[NDArray[np.float32], int, NDArray[np.float64]]:
        """On 1-5, with the worst possible rating and each row's best."""
        numbers, bests = (each[cells.codes] for each in stars.parse_ratings([*cells.labels, ""]))
        bare = (bests == 0) & self.counted
        scale = stars.column_scale(name, numbers[bare])
        is_booking_score = self.meaning.has("liked") and _SCORE.fullmatch(name)
        if best and not (scale and scale.best == best):
            scale = stars.Scale(1, best)
        elif not scale and is_booking_score:
            scale = stars.Scale(1, 10)  # even if all are low
        groups = self.part.astype(np.int64) * (len(sources.labels) + 1) + sources.codes + 1
        bests[bests == 0] = 5
        bests[bare] = scale.best if scale else stars.group_scales(numbers[bare], groups[bare])
        worst = scale.worst if scale else 1
        values = stars.on_five(numbers, worst, bests)
        return 6 - values if name in self.meaning.lowest_is_best else values, worst, bests

    def days(self) -> tuple[NDArray[np.datetime64], NDArray[np.bool_]]:
        """The days, and which of them were only given as a time ago."""
        cells, read = self._read_dates("date")
        days, relative = read.days, read.ago[:, 0] >= 0
        unread = np.isnat(days) & ~relative & ~read.undecided & (cells.codes >= 0)
        if relative.any():
            start = self._read_dates("scraped")[1].days
            start[np.isnat(start)] = np.datetime64(self.options.as_of or "NaT", "D")
            days[relative] = dates.count_back(start[relative], read.ago[relative])
        mend = "given as a time ago and left empty: pass --as-of with the day of the export"
        self.note(relative & np.isnat(days), mend, "date", cells)
        mend = "left empty, as day and month could be either way: pass --date-order dmy or mdy"
        self.note(read.undecided, mend, "date", cells)
        self.note(unread, "not understood and left empty", "date", cells)
        today = max(date.today(), self.options.as_of or date.min)
        to_come = days > np.datetime64(today) + np.timedelta64(1, "D")  # a day for time zones
        self.note(to_come, "in the future set aside and left empty", "date", cells)
        days[to_come] = dates.NOT_A_DAY
        return days, relative

    def _read_dates(self, role: str) -> tuple[Categories, dates.DateColumn]:
        names = self.meaning.names(role)
        cells = self._values(names[0], _WITHOUT_TIME) if names else constant(None, len(self.part))
        codes = np.where(self.counted, cells.codes, -1)
        return cells, dates.read_dates(cells.labels, codes, self.part, self.options.date_order)

    def note(
        self, rows: NDArray[np.bool_], what: str, noun: str, cells: Categories | None = None
    ) -> None:
        found = np.flatnonzero(rows & self.counted)
        if len(found):
            example = f" ('{cells.labels[cells.codes[found[0]]][:40]}')" if cells else ""
            counted = f"{len(found):,} {noun}" + ("s" if len(found) > 1 else "")
            self.notes.append(f"{self.files(found)}: {counted}{example} {what}")

    def all_notes(self) -> list[str]:
        """On how the files were opened, which columns were taken, and how their cells were read."""
        files = defaultdict(list)
        for part in (self.parts[number] for number in self.stage.parts):
            for note in [] if part.fault else [*part.notes, *self.meaning.notes]:
                files[note].append(part.file.path)
        return [f"{name_files(paths)}: {note}" for note, paths in files.items()] + self.notes

    def files(self, rows: NDArray[np.intp] | NDArray[np.bool_]) -> str:
        return name_files(self.parts[number].file.path for number in np.unique(self.part[rows]))

    def row_number(self, row: int) -> int:
        """Of a staged row, in its file."""
        part = int(self.part[row])
        return self.parts[part].row_number(int((self.part[:row] == part).sum()))


def _plain_id(cell: str) -> str:
    """Without what differs between the pages, or the reviews, of one business."""
    if path := GOOGLE_PATH.fullmatch(cell):
        return path[1]
    if cell.startswith("http"):
        return re.sub(r"-or\d+(?=-)|#.*|[?&](start|page|offset|osq|sort_by|hl)=[^&]*", "", cell)
    return re.sub(r"(?<=\d)\.0$", "", cell)
