"""Any small table as plain strings, through the same format code as reviews."""

from contextlib import closing
from itertools import chain
from pathlib import Path

from absa_tui.base.errors import UserError
from absa_tui.reviews.files import find_files
from absa_tui.reviews.formats.archives import unpacked
from absa_tui.reviews.formats.detect import file_faults, file_tables
from absa_tui.reviews.formats.table import FormatError
from absa_tui.reviews.workspace import Workspace


def read_table(path: Path) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """The column names, and each row's number in the file with its cells ("" for empty).

    Of a workbook, the first sheet that is not empty.
    """
    if path.is_dir():
        raise UserError(f"{path}: it is a folder, not a table")
    try:
        with closing(Workspace()) as workspace, file_faults():
            file = unpacked(find_files([path])[0], workspace)[0]
            if file.skip:
                raise FormatError(file.skip)
            table = next(file_tables(file, workspace, alone=False), None)
            if table is None:
                raise FormatError("it is empty")
            rows = list(table.rows)
        if table.misshapen:
            raise FormatError(f"row {table.misshapen[0]} does not fit the header: check its quotes")
    except FormatError as fault:
        raise UserError(f"{path}: {fault}") from fault
    names = list(dict.fromkeys(chain(table.names, *(row for _, row in rows))))
    return names, [
        (number, ["" if row.get(name) is None else str(row[name]) for name in names])
        for number, row in rows
    ]
