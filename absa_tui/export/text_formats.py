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

_FORMULA = re.compile(r"[\t\r\n]|\s*([-=+@＝＋－＠]|\{=)")
# ASCII output holds any text exactly, lone surrogates too, and has no line separator inside a row.
_to_json = json.JSONEncoder(check_circular=False, allow_nan=False).encode


def write_csv(table: Table, attributes: Sequence[str], file: TextIO) -> None:
    """Text that a spreadsheet would run gets an apostrophe in front."""
    header, rows = flatten(table, attributes)
    writer, is_formula = csv.writer(file), _FORMULA.match
    writer.writerow([ROW_NUMBER, *header])
    writer.writerows(
        [number] + [f"'{cell}" if type(cell) is str and is_formula(cell) else cell for cell in row]
        for number, row in enumerate(rows, 1)
    )


def write_json_lines(table: Table, file: TextIO) -> None:
    file.writelines(f"{_to_json(row)}\n" for row in table.rows)


def write_json(table: Table, file: TextIO) -> None:
    lead = "[\n"
    for row in table.rows:
        file.write(lead + _to_json(row))
        lead = ",\n"
    file.write("[]\n" if lead == "[\n" else "\n]\n")
