"""Rows that a Python caller holds: dicts, or a pandas or polars frame. Neither is imported."""

from collections.abc import Iterable, Mapping
from typing import Any

from absa_tui.reviews.formats.header import unique_names
from absa_tui.reviews.formats.records import Record, records_table
from absa_tui.reviews.formats.table import FormatError, InputTable

_NOTHING = {"None", "nan", "NaT", "<NA>"}  # as Python, numpy and pandas print it


def memory_table(source: Any) -> InputTable:
    records: list[Record] = []
    kinds: dict[str, set[type]] = {}
    for row in _rows(source):
        if not isinstance(row, Mapping):
            raise FormatError(f"each row must be a dict, not {type(row).__name__}")
        records.append({str(name): _plain(value) for name, value in row.items()})
        for name, value in records[-1].items():
            kinds.setdefault(name, set()).add(type(value))
    table = records_table(records)
    table.typed = {name for name, found in kinds.items() if found <= {int, float, bool, type(None)}}
    table.lone_review = False
    return table


def _rows(source: Any) -> Iterable[Any]:
    if hasattr(source, "iter_rows"):  # polars
        return (row for row in source.iter_rows(named=True))
    if hasattr(source, "itertuples"):  # pandas
        indexed = any(name is not None and name not in source for name in source.index.names)
        frame = source.reset_index(allow_duplicates=True) if indexed else source
        names = unique_names([str(name) for name in frame.columns])
        return (dict(zip(names, row, strict=True)) for row in frame.itertuples(False, None))
    return [source] if isinstance(source, Mapping) or not isinstance(source, Iterable) else source


def is_missing_value(value: object) -> bool:
    return not isinstance(value, str) and str(value) in _NOTHING


def _plain(value: Any) -> object:
    """The value as JSON would hold it."""
    if isinstance(value, str):
        return value
    if isinstance(value, Mapping):
        return {str(key): _plain(inner) for key, inner in value.items()}
    if hasattr(value, "tolist") and value.dtype.kind != "M":  # numpy's, but for its dates
        value = value.tolist()
    if isinstance(value, (list, tuple)):
        return [_plain(inner) for inner in value]
    if is_missing_value(value):
        return None
    return value if isinstance(value, (int, float)) else str(value)
