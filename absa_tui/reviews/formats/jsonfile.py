"""JSON and JSON Lines files. DuckDB reads a large one itself if its records are flat and alike."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from absa_tui.reviews import limits
from absa_tui.reviews.formats.decoding import UTF8
from absa_tui.reviews.formats.jsonstream import json_values
from absa_tui.reviews.formats.records import HEAD_RECORDS, is_nested, records_table
from absa_tui.reviews.formats.table import InputTable, Scan
from absa_tui.reviews.workspace import literal, literals

SCAN_FROM = 2 * limits.MB  # bytes from which a query of its own is quicker than Python


def json_table(path: Path, head: str) -> InputTable:
    values = _values(path)
    first = list(islice(values, HEAD_RECORDS))
    if not (
        len(first) == HEAD_RECORDS
        and path.stat().st_size >= SCAN_FROM
        and all(isinstance(row, dict) and not any(map(is_nested, row.values())) for row in first)
    ):
        return records_table(chain(first, values))

    def rows() -> Iterator[tuple[int, Any]]:
        yield from records_table(_values(path)).rows

    names = list(dict.fromkeys(chain.from_iterable(first)))
    return InputTable(
        names, rows(), list(enumerate(first, 1)), open_ended=True, scan=(_scan(names, head), path)
    )


def _values(path: Path) -> Iterator[Any]:
    with path.open(encoding=UTF8, newline="") as file:
        yield from json_values(file)


def _scan(names: list[str], head: str) -> Scan:
    """It fails at a new key or a nested value, and the file is then read in Python."""
    form = "array" if head.lstrip().startswith("[") else "newline_delimited"
    cells = [f"record[{literal(name)}]" for name in names]
    nested = " OR ".join(
        f"if(prefix({cell}, '[') OR prefix({cell}, '{{'), json_valid({cell}), false)"
        for cell in cells
    )
    return Scan(
        "read_json",
        f"format = '{form}', records = false, compression = 'uncompressed', "
        "columns = {record: 'MAP(VARCHAR, VARCHAR)'}",
        cells=", ".join(cells),
        check=f"list_has_all({literals(names)}, map_keys(record)) AND NOT ({nested})",
    )
