"""What every format gives."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from absa_tui.reviews.workspace import file_list

InputRow = Mapping[str, object]  # column name -> str, number, bool or None


class FormatError(Exception):
    """Why a file cannot be read, worded to follow its name."""


class OwnOutputError(FormatError):
    def __init__(self, what: str) -> None:
        super().__init__(f"it is an earlier output of absa-tui, {what}")


@dataclass(frozen=True)
class Scan:
    """How DuckDB reads a file directly. Files with equal scans are read by one query."""

    function: str
    options: str
    cells: str = "*"  # expressions for the table's columns
    check: str = "true"  # what must hold of every row
    types: tuple[str, ...] = ()  # whatever else must be equal for that

    def call(self, paths: Sequence[Path]) -> str:
        return f"{self.function}({file_list(paths)}, hive_partitioning = false, {self.options})"


@dataclass
class InputTable:
    names: list[str]
    rows: Iterable[tuple[int, InputRow]]  # lazy, each with its row number in the file
    head: Sequence[tuple[int, InputRow]] = ()  # the first of them, to look at without reading on
    sheet: str = ""
    open_ended: bool = False  # JSON: any row may leave out columns or bring new ones
    typed: set[str] = field(default_factory=set)  # a Python caller's numbers and flags
    lone_review: bool = False  # the file is one review, so its folder plays the part of a file
    scan: tuple[Scan, Path] | None = None  # the fast way; `rows` serves where it fails
    misshapen: list[int] = field(default_factory=list)  # numbers of the rows that `rows` left out
    aliases: dict[str, str] = field(default_factory=dict)  # a header's top row -> `names`
    notes: list[str] = field(default_factory=list)
