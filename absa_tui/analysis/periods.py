"""Days and periods as a user types them. The usual spellings need no heavy import."""

import calendar
import re
from contextlib import suppress
from datetime import date

from absa_tui.base.errors import UserError
from absa_tui.base.read_options import ReadOptions


def parse_period(text: str, reading: ReadOptions | None = None) -> tuple[date, date]:
    """The first and last day of a date, a month, a quarter, a year, or FIRST..LAST of those."""
    reading = reading or ReadOptions()  # tells the order of 03/04, and what "ago" counts from
    start, dots, end = text.partition("..")
    first, last = _single(start.strip(), reading)
    if dots:
        last = _single(end.strip(), reading)[1]
    if first > last:
        raise UserError(f"The period '{text}' ends before it starts.")
    return first, last


def _single(text: str, reading: ReadOptions) -> tuple[date, date]:
    with suppress(ValueError):
        day = date.fromisoformat(text)
        return day, day
    if found := re.fullmatch(r"([12]\d{3})(?:[- ]?[qQ]([1-4])|-(0?[1-9]|1[0-2]))?", text):
        year, quarter, month = (int(part or 0) for part in found.groups())
        if quarter:
            return _months(year, 3 * quarter - 2, 3 * quarter)
        return _months(year, month or 1, month or 12)

    from absa_tui.reviews import parse_date

    day = parse_date(text, reading.date_order, reading.as_of)
    if re.fullmatch(r"([^\W\d]+|\d\d?)\W+\d{4}", text):  # "March 2024", "03/2024"
        return _months(day.year, day.month, day.month)
    return day, day


def _months(year: int, first: int, last: int) -> tuple[date, date]:
    return date(year, first, 1), date(year, last, calendar.monthrange(year, last)[1])
