"""Parquet, which DuckDB reads itself."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import duckdb

from absa_tui.reviews.formats.header import unique_names
from absa_tui.reviews.formats.records import records_table
from absa_tui.reviews.formats.table import FormatError, InputRow, InputTable, Scan
from absa_tui.reviews.workspace import Workspace, file_list

DAMAGED = "the Parquet file is damaged or cut short"


def parquet_table(workspace: Workspace, path: Path) -> InputTable:
    try:
        schema = workspace.rows(
            "SELECT name, coalesce(duckdb_type, 'STRUCT') "
            f"FROM parquet_schema({file_list([path])}) WHERE column_id > 0 ORDER BY column_id"
        )
    except (duckdb.Error, UnicodeError, TypeError) as error:
        raise FormatError(DAMAGED) from error
    types = tuple(kind for _, kind in schema)
    scan = Scan("read_parquet", "binary_as_string = true", types=types)
    source = scan.call([path])
    if any(kind.startswith(("STRUCT", "MAP")) or kind.endswith("]") for kind in types):
        nested = _stream(workspace, f"SELECT to_json(whole_row) FROM {source} whole_row")
        return records_table(json.loads(text) for (text,) in nested)
    names = unique_names([name for name, _ in schema])

    def rows() -> Iterator[tuple[int, InputRow]]:
        cells = _stream(workspace, f"SELECT COLUMNS(*)::VARCHAR FROM {source}")
        yield from enumerate((dict(zip(names, row, strict=True)) for row in cells), 1)

    return InputTable(names, rows(), scan=(scan, path))


def _stream(workspace: Workspace, sql: str) -> Iterator[tuple[Any, ...]]:
    try:
        for batch in workspace.batches(sql):
            yield from batch
    except duckdb.Error as error:
        raise FormatError(DAMAGED) from error
