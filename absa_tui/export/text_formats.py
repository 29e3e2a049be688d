"""One table as CSV, JSON or JSON Lines, a row at a time."""

import csv
import json
import re
from collections.abc import Sequence
from typing import TextIO

from absa_tui.answers.table import Table
from absa_tui.export.flat import flatten

# Excel needs a byte-order mark to read UTF-8, and a reader that does not expect one glues it to
# the first name. This column stands first to take it, so that every field keeps its name.
ROW_NUMBER = "row"

# Where the comma is the decimal mark, Excel splits a line at semicolons and takes no notice of our
# quotes. So a cell can also begin inside a text: after a semicolon, a tab or a line break.
_FORMULA = r'(?:[^\S\t\r\n]|")*(?:[-=+@＝＋－＠]|\{=)'
_STARTS_FORMULA = re.compile(rf"[\t\r\n]|{_FORMULA}")
_BEFORE_FORMULA = re.compile(rf"[;\t\r\n](?={_FORMULA})")
# ASCII output holds any text exactly, lone surrogates too, and has no line separator inside a row.
_to_json = json.JSONEncoder(check_circular=False, allow_nan=False).encode


def write_csv(table: Table, attributes: Sequence[str], file: TextIO) -> None:
    header, rows = flatten(table, attributes)
    writer = csv.writer(file)
    writer.writerow([ROW_NUMBER, *map(_disarmed, header)])
    writer.writerows(
        [number, *[_disarmed(cell) if type(cell) is str else cell for cell in row]]
        for number, row in enumerate(rows, 1)
    )


def _disarmed(text: str) -> str:
    """With an apostrophe before whatever a spreadsheet could run."""
    if _BEFORE_FORMULA.search(text):
        text = _BEFORE_FORMULA.sub(r"\g<0>'", text)
    return f"'{text}" if _STARTS_FORMULA.match(text) else text


def write_json_lines(table: Table, file: TextIO) -> None:
    file.writelines(f"{_to_json(row)}\n" for row in table.rows)


def write_json(table: Table, file: TextIO) -> None:
    rows = map(_to_json, table.rows)
    if first := next(rows, None):
        file.write(f"[\n{first}")
        file.writelines(f",\n{row}" for row in rows)
        file.write("\n]\n")
    else:
        file.write("[]\n")
