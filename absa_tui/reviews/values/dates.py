"""Dates in any common spelling."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.errors import UserError
from absa_tui.base.read_options import DateOrder
from absa_tui.reviews.values.ago import Ago, read_ago

# English, Spanish, French, German, Italian, Portuguese, Dutch. Three letters or more will do.
_MONTH_NAMES = (
    "january enero janvier januar gennaio janeiro januari",
    "february febrero fevrier februar febbraio fevereiro februari",
    "march marzo mars marz marco maart",
    "april abril avril aprile",
    "may mayo mai maggio maio mei",
    "june junio juin juni giugno junho",
    "july julio juillet juli luglio julho",
    "august agosto aout augustus",
    "september septiembre septembre settembre setembro",
    "october octubre octobre oktober ottobre outubro",
    "november noviembre novembre novembro",
    "december diciembre decembre dezember dicembre dezembro",
)
_MONTHS = {
    name[:end]: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for end in range(3, len(name) + 1)
}
_CLOCK = re.compile(
    r"t?(?<![\d:])\d{1,2}:\d\d(:\d\d([.,]\d+)?)?\s*([ap]\.?m\b\.?)?\s*(z|utc|gmt)?\s*([+-]\d\d:?\d\d\b)?"
)
_YEAR_FIRST = re.compile(r"(?<![\d/.-])(\d{4})[-/.年 ]\s?(\d\d?)(?:[-/.月 ]\s?(\d\d?))?(?!\d)")
_YEAR_LAST = re.compile(r"(?<!\d)(\d\d?)([-/. ]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
_EXCEL_EPOCH, _UNIX_EPOCH = date(1899, 12, 30), date(1970, 1, 1)
NOT_A_DAY = np.datetime64("NaT", "D")


class DateReading(NamedTuple):
    """A cell read day first and month first, which mostly agree; or how long ago it was."""

    dmy: date | None = None
    mdy: date | None = None
    ago: Ago | None = None


def read_date(cell: str) -> DateReading:
    text = cell.strip().lower()[:100]
    if re.fullmatch(r"\d+([.,]\d+)?(e\+?\d\d)?", text) and not re.fullmatch(r"\d\d?\.\d{4}", text):
        day = _from_number(float(text.replace(",", ".")))
        return DateReading(day, day)
    if ago := read_ago(text):
        return DateReading(ago=ago)
    text = _CLOCK.sub(" ", text)
    day = _from_month_name(text)
    if not day and (found := _YEAR_FIRST.search(text)):
        day = _day(found[1], found[2], found[3] or 1)
    elif not day and (found := _YEAR_LAST.search(text)):
        first, mark, second, year = found.groups()
        dmy, mdy = _day(year, second, first), _day(year, first, second)
        return DateReading(dmy, None if mark == "." and dmy else mdy)  # dots are written day first
    elif not day and (found := re.fullmatch(r"\D*(\d\d?)[-/.](\d{4})\s*", text)):
        day = _day(found[2], found[1], 1)
    return DateReading(day, day)


def _day(year: str | int, month: str | int, day: str | int) -> date | None:
    full = int(year)
    if full < 100:
        full += 2000 if full < 70 else 1900
    try:
        return date(full, int(month), int(day)) if 1970 < full < 2100 else None
    except ValueError:
        return None


def _from_number(number: float) -> date | None:
    if 30_000 <= number < 70_000:
        return _EXCEL_EPOCH + timedelta(int(number))
    if 1971_00_00 < number < 2100_00_00:
        return _day(int(number // 10_000), int(number // 100 % 100), int(number % 100))
    for per_second in (1, 1e3, 1e6, 1e9):
        if 6e8 < number / per_second < 4e9:
            return _UNIX_EPOCH + timedelta(seconds=number / per_second)
    return None


def _from_month_name(text: str) -> date | None:
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    parts = re.findall(r"[a-z]+|\d+", plain)
    for at in reversed(range(len(parts))):  # from the end, as "Jan wrote a review May 2019"
        if parts[at] in _MONTHS:
            before = [part for part in parts[max(at - 3, 0) : at] if part.isdigit()][-1:]
            numbers = before + [part for part in parts[at + 1 :] if part.isdigit()]
            years = [number for number in numbers if len(number) == 4]
            days = [number for number in numbers if len(number) <= 2]
            if years:
                return _day(years[0], _MONTHS[parts[at]], days[0] if days else 1)
            if len(days) == 2:
                return _day(days[1], _MONTHS[parts[at]], days[0])
    return None


def parse_date(text: str, order: DateOrder | None = None, as_of: date | None = None) -> date:
    """A date typed by the user. A month or a year alone means its first day."""
    dmy, mdy, ago = read_date(f"{text}-01" if re.fullmatch(r"\d{4}", text) else text)
    if ago:
        today = np.array([as_of or date.today()], "datetime64[D]")
        day: date = count_back(today, np.array([ago]))[0].item()
        return day
    if dmy and mdy and dmy != mdy and not order:
        raise UserError(f"'{text}' could be {dmy} or {mdy}: write it as YYYY-MM-DD")
    if found := ((mdy or dmy) if order == "mdy" else (dmy or mdy)):
        return found
    raise UserError(f"'{text}' is not a date: write it as YYYY-MM-DD")


def count_back(start: NDArray[np.datetime64], ago: NDArray[np.int64]) -> NDArray[np.datetime64]:
    month = start.astype("datetime64[M]")
    target = month - ago[:, 1].astype("timedelta64[M]")
    same_day = target.astype("datetime64[D]") + (start - month.astype("datetime64[D]"))
    last_day = (target + np.timedelta64(1, "M")).astype("datetime64[D]") - np.timedelta64(1, "D")
    days: NDArray[np.datetime64] = np.minimum(same_day, last_day) - ago[:, 0].astype("m8[D]")
    return days


class DateColumn(NamedTuple):
    days: NDArray[np.datetime64]
    ago: NDArray[np.int64]  # [n, 2] days and months; -1 where the date is not relative
    undecided: NDArray[np.bool_]  # day and month could be either way round


def read_dates(
    cells: Sequence[str],
    codes: NDArray[np.int32],
    files: NDArray[np.int32],
    order: DateOrder | None,
) -> DateColumn:
    """Read a column given as distinct cells and a code per row (-1 for empty).

    The order of day and month comes from the dates of the same file that fit only one way; failing
    that from `order`; failing that from the other files, if they all agree.
    """
    readings = [*map(read_date, cells), DateReading()]
    dmy = np.array([reading.dmy for reading in readings], "datetime64[D]")[codes]
    mdy = np.array([reading.mdy for reading in readings], "datetime64[D]")[codes]
    ago = np.array([reading.ago or (-1, -1) for reading in readings])[codes]
    only_dmy, only_mdy = np.isnat(mdy) & ~np.isnat(dmy), np.isnat(dmy) & ~np.isnat(mdy)
    vote = np.sign(np.bincount(files, only_dmy)) - np.sign(np.bincount(files, only_mdy))
    elsewhere = int(only_dmy.any()) - int(only_mdy.any())
    side = np.where(vote, vote, {"dmy": 1, "mdy": -1, None: elsewhere}[order])[files]
    undecided = (side == 0) & ~np.isnat(dmy) & ~np.isnat(mdy) & (dmy != mdy)
    days = np.where(only_mdy | ((side < 0) & ~only_dmy), mdy, dmy)
    days[undecided] = NOT_A_DAY
    return DateColumn(days, ago, undecided)
