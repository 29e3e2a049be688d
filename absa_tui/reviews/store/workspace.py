"""A private DuckDB database that keeps reviews out of Python's memory, and spills to disk."""

import os
import re
import shutil
import sqlite3
import tempfile
import weakref
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb
from numpy.typing import NDArray

PREFIX = "absa-tui-reviews-"
MEMORY_LIMIT = "400MB"
MOST_THREADS = 4  # each thread takes buffers out of the memory limit
ROW_GROUP = 16_384  # a scan is shared among threads by row group


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''").replace("\0", "' || chr(0) || '") + "'"


def literals(texts: Iterable[object]) -> str:
    return "[" + ", ".join(map(literal, texts)) + "]"


class Workspace:
    """Safe to query from several threads. Its folder goes when it does."""

    def __init__(self) -> None:
        _sweep()
        self.folder = Path(tempfile.mkdtemp(prefix=PREFIX))  # only its owner can enter
        lock = _hold(self.folder)
        (self.folder / "held").touch()
        self.db = duckdb.connect(
            config={
                "memory_limit": MEMORY_LIMIT,
                "threads": min(os.cpu_count() or 1, MOST_THREADS),
                "temp_directory": str(self.folder / "spill"),
                "autoinstall_known_extensions": False,
                "autoload_known_extensions": False,
                "enable_external_file_cache": False,
            }
        )
        self.close = weakref.finalize(self, _remove, self.db, lock, self.folder)
        self.db.execute(f"ATTACH ':memory:' AS store (ROW_GROUP_SIZE {ROW_GROUP})")
        self.db.execute("SET GLOBAL TimeZone = 'UTC'")

    @contextmanager
    def cursor(self) -> Iterator[duckdb.DuckDBPyConnection]:
        try:
            with self.db.cursor() as cursor:
                yield cursor.execute("SET enable_progress_bar = false")
        except (RuntimeError, duckdb.Error) as error:
            if re.search("Query interrupted|KeyboardInterrupt", str(error)[:200]):  # by Ctrl-C
                raise KeyboardInterrupt from None
            raise

    def rows(self, sql: str) -> list[tuple[Any, ...]]:
        with self.cursor() as cursor:
            return cursor.execute(sql).fetchall()

    def arrays(self, sql: str) -> list[NDArray[Any]]:
        """The columns of a result that has numbers and no nulls."""
        with self.cursor() as cursor:
            return list(cursor.execute(sql).fetchnumpy().values())


def _hold(folder: Path) -> sqlite3.Connection:
    """SQLite's lock works on every platform, and dies with its process."""
    lock = sqlite3.connect(folder / "lock", timeout=0, check_same_thread=False)
    lock.execute("BEGIN EXCLUSIVE")
    return lock


def _remove(db: duckdb.DuckDBPyConnection, lock: sqlite3.Connection, folder: Path) -> None:
    db.close()
    lock.close()
    shutil.rmtree(folder, ignore_errors=True)


def _sweep() -> None:
    """Remove the folders of this user's runs that were killed."""
    for folder in Path(tempfile.gettempdir()).glob(f"{PREFIX}*"):
        with suppress(OSError, sqlite3.Error):
            mine = not hasattr(os, "getuid") or folder.lstat().st_uid == os.getuid()
            if mine and (folder / "held").exists():
                with closing(_hold(folder)):
                    pass
                shutil.rmtree(folder)
