"""The cells of one layout, as a table of text columns in the workspace."""

import json
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import duckdb
import numpy as np

from absa_tui.reviews import limits
from absa_tui.reviews.categories import categorise
from absa_tui.reviews.columns.sample import Sample
from absa_tui.reviews.files import Found
from absa_tui.reviews.formats.table import FormatError, InputTable, Scan
from absa_tui.reviews.model import Categories
from absa_tui.reviews.values.text import is_placeholder
from absa_tui.reviews.workspace import Workspace, literal

SAMPLE_ROWS, SAMPLE_RUN, SAMPLE_CHARACTERS = 1000, 50, 400
SPOOL_ROWS = 500

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


@dataclass
class InputPart:
    """A file, or one sheet of a workbook. Its place in `Staging.parts` is its number."""

    file: Found
    sheet: str = ""
    lone_review: bool = False
    misshapen: Sequence[int] = ()
    notes: Sequence[str] = ()
    first_row: int = 1
    row_numbers: "array[int]" = field(default_factory=lambda: array("i"))  # unless DuckDB read it
    fault: FormatError | None = None

    def row_number(self, place: int) -> int:
        return self.row_numbers[place] if self.row_numbers else self.first_row + place


class Stage:
    """The rows of one layout: the number of their part, then their cells as c0, c1..."""

    def __init__(self, workspace: Workspace, number: int) -> None:
        self.workspace, self.table = workspace, f"store.stage{number}"
        self.columns: dict[str, str] = {}  # name in the files -> name in SQL
        self.aliases: dict[str, str] = {}
        self.typed: set[str] = set()
        self.parts: list[int] = []
        self.scans: dict[Scan, list[tuple[int, InputTable, Path]]] = defaultdict(list)
        self._spool = workspace.folder / f"stage{number}.json"
        self._pending: list[list[object]] = []
        self._created = 0  # columns; a file whose scan failed may bring more

    def add_columns(self, names: Sequence[str]) -> None:
        if len(self.columns.keys() | names) > limits.COLUMNS:
            raise FormatError(limits.MANY_COLUMNS)
        for name in names:
            self.columns.setdefault(name, f"c{len(self.columns)}")

    def spool(self, number: int, part: InputPart, table: InputTable) -> None:
        """Rows read by Python reach DuckDB as one JSON file, however many files they came from."""
        for row_number, row in table.rows:
            part.row_numbers.append(row_number)
            if not row.keys() <= self.columns.keys():
                self.add_columns(list(row))
            self._pending.append([number, *map(row.get, self.columns)])
            if len(self._pending) >= SPOOL_ROWS and not self.workspace.in_memory:
                self._flush()

    def _flush(self) -> None:
        if self._pending:
            with self._spool.open("ab") as file:
                file.write(b"," if file.tell() else b"[")
                file.write(_encode(self._pending)[1:-1].encode(errors="replace"))
            self._pending = []

    def create(self) -> None:
        cells = "".join(f", {column} VARCHAR" for column in self.columns.values())
        self.workspace.rows(f"CREATE TABLE {self.table} (part INTEGER{cells})")
        self._created = len(self.columns)

    def load_scan(self, scan: Scan, files: Sequence[tuple[int, InputTable, Path]]) -> bool:
        """Whether DuckDB could read the files."""
        targets = ", ".join(self.columns[name] for name in files[0][1].names)
        parts = [part for part, _, _ in files]
        try:
            self.workspace.rows(
                f"INSERT INTO {self.table} (part, {targets}) "
                f"SELECT if({scan.check}, {parts}[file_index::BIGINT + 1], error('')), "
                f"{scan.cells} FROM {scan.call([path for _, _, path in files])}"
            )
        except duckdb.OutOfMemoryException:
            raise
        except (duckdb.Error, UnicodeError, TypeError):
            return False
        return True

    def load_spool(self) -> None:
        for column in list(self.columns.values())[self._created :]:
            self.workspace.rows(f"ALTER TABLE {self.table} ADD COLUMN {column} VARCHAR")
        cells = ", ".join(f"v[{place + 1}]" for place in range(len(self.columns) + 1))
        for source in self._spooled():
            self.workspace.rows(f"INSERT INTO {self.table} SELECT {cells} FROM {source}")
        self._pending = []
        self._spool.unlink(missing_ok=True)

    def _spooled(self) -> Iterator[str]:
        if self.workspace.in_memory:
            for at in range(0, len(self._pending), SPOOL_ROWS):
                rows = _encode(self._pending[at : at + SPOOL_ROWS]).encode(errors="replace")
                yield f"unnest({literal(rows.decode())}::JSON::VARCHAR[][]) AS spooled(v)"
        elif self._pending or self._spool.exists():
            self._flush()
            with self._spool.open("ab") as file:
                file.write(b"]")
            options = "format = 'array', records = false, columns = {v: 'VARCHAR[]'}"
            yield f"read_json({literal(self._spool)}, {options})"

    def cells(self, names: Sequence[str], rows: Sequence[int]) -> dict[int, dict[str, object]]:
        """Some rows by their numbers. Cells are text, unless a Python caller gave them a type."""
        wanted = f"rowid BETWEEN {min(rows)} AND {max(rows)} AND rowid IN (SELECT unnest({rows}))"
        columns = "".join(f", nullif({self.columns[name]}, '')" for name in names)
        found = self.workspace.rows(f"SELECT rowid{columns} FROM {self.table} WHERE {wanted}")
        return {
            row: {
                name: json.loads(cell) if cell and name in self.typed else cell
                for name, cell in zip(names, cells, strict=True)
            }
            for row, *cells in found
        }

    def discard(self, names: Iterable[str]) -> None:
        """Free the cells of these columns, which then read as empty."""
        for name in names:
            self.workspace.rows(f"ALTER TABLE {self.table} DROP COLUMN {self.columns[name]}")
            self.columns[name] = "NULL::VARCHAR"

    def sample(self, faulty: Sequence[int]) -> Sample:
        """Runs of neighbouring rows from all over the table."""
        count = self.workspace.rows(f"SELECT count(*) FROM {self.table}")[0][0]
        stride = max(count * SAMPLE_RUN // SAMPLE_ROWS, SAMPLE_RUN)
        cells = ", ".join(
            f"left({column}, {SAMPLE_CHARACTERS})" for column in self.columns.values()
        )
        rows = self.workspace.rows(
            f"SELECT {cells} FROM {self.table} "
            f"WHERE rowid % {stride} < {SAMPLE_RUN} AND part NOT IN {[-1, *faulty]}"
        )
        tidy = ([(cell or "").strip() for cell in row] for row in rows)
        kept = [row for row in tidy if any(row) and row != list(self.columns)]
        return {
            name: ["" if is_placeholder(row[place]) else row[place] for row in kept]
            for place, name in enumerate(self.columns)
        }

    def categories(self, expression: str) -> Categories:
        """The values of a column, or of an expression over columns, for every row."""
        key = f"hash({expression})"
        distinct = self.workspace.rows(
            f"SELECT DISTINCT {key}, {expression} FROM {self.table} ORDER BY 1"
        )
        (keys,) = self.workspace.arrays(f"SELECT {key} FROM {self.table}")
        codes = np.searchsorted(np.array([key for key, _ in distinct], np.uint64), keys)
        return categorise([value and value.strip() for _, value in distinct], codes)
