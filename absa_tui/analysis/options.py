"""Options as the command and Python callers give them -> checked settings. Light to import."""

import re
from collections.abc import Iterable, Mapping
from datetime import date
from pathlib import Path
from typing import get_args

from absa_tui.analysis.periods import parse_period
from absa_tui.analysis.settings import Recent, Selection
from absa_tui.base.errors import UserError
from absa_tui.base.read_options import DateOrder, ReadOptions
from absa_tui.pack import bundled_domains, read_manifest

Day = date | str | None

_DAYS_IN = {"day": 1, "week": 7, "month": 30, "year": 365}


def pairs(values: list[str] | None, form: str) -> tuple[tuple[str, str], ...]:
    """Each NAME=VALUE split in two; `form` shows the right way in an error."""
    found = []
    for value in values or ():
        name, equals, rest = value.partition("=")
        if not (name.strip() and equals):
            raise UserError(f"Cannot use '{value}'. Write it as {form}.")
        found.append((name.strip(), rest))
    return tuple(found)


def read_options(
    columns: Mapping[str, str],
    as_of: Day,
    order: DateOrder | None,
    stars_scale: int | None,
    use_saved: bool = True,
) -> ReadOptions:
    if order not in (None, *get_args(DateOrder)):
        raise UserError(f"The date order is dmy or mdy, not '{order}'.")
    if stars_scale is not None and stars_scale < 2:
        raise UserError("The stars scale is the best possible rating, such as 5, 10 or 100.")
    day = _days(as_of, ReadOptions(date_order=order))[1]
    return ReadOptions(dict(columns), day, order, stars_scale, use_saved)


def selection(
    since: Day,
    until: Day,
    where: Iterable[tuple[str, str]],
    group_by: str | None,
    reading: ReadOptions,
) -> Selection:
    """A month, a quarter or a year counts whole at either end."""
    return Selection(_days(since, reading)[0], _days(until, reading)[1], tuple(where), group_by)


def recent_window(given: int | Day, reading: ReadOptions | None = None) -> Recent:
    """A number of days, a length such as "2 weeks", or the first day, month or quarter."""
    length = re.fullmatch(r"(-?\d{1,3}) ?(?:(day|week|month|year)s?)?", str(given).strip().lower())
    if length:
        given = int(length[1]) * _DAYS_IN[length[2] or "day"]
    if not isinstance(given, int):
        return _days(given, reading)[0]
    if given < 1:
        raise UserError("The recent window is a day or more, such as 14, '2 weeks' or 2024-03-15.")
    return given


def check_model(domain: str | None, model: Path | None) -> None:
    """A slip in either should not wait until the reviews are read."""
    if domain not in (None, *bundled_domains()):
        raise UserError(f"The domain is {' or '.join(bundled_domains())}, not '{domain}'.")
    if model:
        read_manifest(model)


def _days(given: Day, reading: ReadOptions | None) -> tuple[date | None, date | None]:
    if isinstance(given, date):
        day = date(given.year, given.month, given.day)  # a datetime loses its time
        return day, day
    return (None, None) if given is None else parse_period(given, reading)
