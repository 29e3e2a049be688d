"""The user's column choices and sites table, in one small SQLite file.

SQLite makes each change atomic, and orders the changes of two running instances.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from absa_tui.errors import UserError
from absa_tui.storage import data_folder, make_private

FORMAT_VERSION = 1
_TABLES = (
    "choices (layout TEXT, role TEXT, name TEXT NOT NULL, PRIMARY KEY (layout, role))",
    "sites (key TEXT PRIMARY KEY, name TEXT NOT NULL, site TEXT, region TEXT, own INTEGER)",
)


def saved_path() -> Path:
    return data_folder() / "reading.sqlite"


def saved_rows(sql: str) -> list[tuple[Any, ...]]:
    """Writes nothing, so it works in a read-only home."""
    if not os.path.exists(saved_path()):  # noqa: PTH110 - this one is False in a closed folder
        return []
    with _connected() as db:
        return db.execute(sql).fetchall() if _version(db) else []


@contextmanager
def saving() -> Iterator[sqlite3.Connection]:
    """One transaction."""
    with _connected(create=True) as db, db:
        db.execute("BEGIN IMMEDIATE")
        if not _version(db):
            for table in _TABLES:
                db.execute(f"CREATE TABLE {table}")
            db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        yield db


@contextmanager
def _connected(create: bool = False) -> Iterator[sqlite3.Connection]:
    try:
        if create:
            make_private(data_folder())
        with closing(sqlite3.connect(saved_path(), timeout=30, isolation_level=None)) as db:
            yield db
    except (OSError, sqlite3.OperationalError) as error:
        raise UserError(f"Cannot use {saved_path()}: {error}") from error
    except sqlite3.DatabaseError as error:
        raise UserError(
            f"{saved_path()} is damaged. Move it away to start without saved columns and sites"
        ) from error


def _version(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT_VERSION:
        raise UserError(f"{saved_path()} was written by a newer absa-tui: upgrade this one")
    return version
