"""Hand sheets to rustpy-xlsxwriter, which never makes a formula or a link of a text."""

import errno
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rustpy_xlsxwriter import Format, write_worksheets

from absa_tui.answers.table import Row

NAVY = "#17324D"


@dataclass(frozen=True)
class Sheet:
    """The first row's keys are the header; values are placed by position, whatever their keys."""

    name: str
    rows: Iterable[Row]  # read only when the sheets before it are written
    options: dict[str, Any]  # by the keywords of `write_worksheets`


def header_format() -> Format:
    return Format().set_bold().set_font_color("#FFFFFF").set_background_color(NAVY)


def save(sheets: Sequence[Sheet], path: Path) -> None:
    """Rows wait in temporary files that have no name, so nothing outlasts a killed run."""
    options: dict[str, Any] = defaultdict(dict)
    for sheet in sheets:
        for keyword, value in sheet.options.items():
            options[keyword][sheet.name] = value
    named_rows = [(sheet.name, sheet.rows) for sheet in sheets]
    try:
        write_worksheets(named_rows, path, datetime_format="yyyy-mm-dd", **options)
    except BaseException as error:
        # The library panics when it cannot write a temporary file, with a type it does not export.
        if type(error).__name__ == "PanicException":
            raise OSError(errno.EIO, "the disk or the temporary folder is full") from error
        raise
