"""A small SQLite file of the user's own data.

SQLite makes each change atomic, and orders the changes of two running instances.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from absa_tui.base.errors import UserError
from absa_tui.base.storage import data_folder, is_stored, make_private


@dataclass(frozen=True)
class UserDatabase:
    file_name: str
    holds: str  # for messages
    format_version: int
    tables: tuple[str, ...]

    @property
    def path(self) -> Path:
        return data_folder() / self.file_name

    def rows(self, sql: str) -> list[tuple[Any, ...]]:
        """Writes nothing, so it works in a read-only home."""
        if not is_stored(self.path):
            return []
        with self._connected() as db:
            return db.execute(sql).fetchall() if self._version(db) else []

    @contextmanager
    def saving(self) -> Iterator[sqlite3.Connection]:
        """One transaction."""
        with self._connected(create=True) as db, db:
            db.execute("BEGIN IMMEDIATE")
            if not self._version(db):
                for table in self.tables:
                    db.execute(f"CREATE TABLE {table}")
                db.execute(f"PRAGMA user_version = {self.format_version}")
            yield db

    @contextmanager
    def _connected(self, create: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            if create and not is_stored(self.path):
                make_private(data_folder())
                self.path.touch(mode=0o600)
            with closing(sqlite3.connect(self.path, timeout=30, isolation_level=None)) as db:
                yield db
        except (OSError, sqlite3.OperationalError) as error:
            raise UserError(f"Cannot use {self.holds} in {self.path}: {error}") from error
        except sqlite3.DatabaseError as error:
            raise UserError(f"{self.path} is damaged. Move it away to start without it") from error

    def _version(self, db: sqlite3.Connection) -> int:
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if version > self.format_version:
            raise UserError(f"{self.path} was written by a newer absa-tui: upgrade this one")
        return version
