"""A small SQLite file of the user's own data.

SQLite makes each change atomic, and orders the changes of two running instances.
"""

import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from absa_tui.base.errors import UserError
from absa_tui.base.storage import data_folder, is_stored, make_private

Migration = Callable[[sqlite3.Connection], None]

# SQLITE_ERROR is what a missing table or column gives.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_MEND = "Restore it from a backup, or move it away to start without it."


@dataclass(frozen=True)
class UserDatabase:
    file_name: str
    holds: str  # for messages
    format_version: int
    tables: tuple[str, ...]
    migrations: Mapping[int, Migration] = field(default_factory=dict)  # from a version to the next

    @property
    def path(self) -> Path:
        return data_folder() / self.file_name

    def rows(self, sql: str) -> list[tuple[Any, ...]]:
        """Writes nothing, so it works in a read-only home: an old format is migrated in memory."""
        if not is_stored(self.path):
            return []
        with self._connected() as stored, closing(sqlite3.connect(":memory:")) as copy:
            version = self._version(stored)
            if not version:
                raise UserError(f"{self.path} should hold {self.holds}, but is empty. {_MEND}")
            if version == self.format_version:
                return stored.execute(sql).fetchall()
            stored.backup(copy)
            self._upgrade(copy)
            return copy.execute(sql).fetchall()

    @contextmanager
    def saving(self) -> Iterator[sqlite3.Connection]:
        """One transaction."""
        with self._connected(create=True) as db:
            with db:  # apart, so that a failed change does not leave a new file empty
                db.execute("BEGIN IMMEDIATE")
                self._upgrade(db)
            with db:
                db.execute("BEGIN IMMEDIATE")
                yield db

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """Around code that makes sense of stored values."""
        try:
            yield
        except (ValueError, TypeError) as error:
            raise self._damaged() from error

    @contextmanager
    def _connected(self, create: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            if create and not is_stored(self.path):
                make_private(data_folder())
                self.path.touch(mode=0o600)
            with closing(sqlite3.connect(self.path, timeout=30, isolation_level=None)) as db:
                yield db
        except (OSError, sqlite3.DatabaseError) as error:
            if getattr(error, "sqlite_errorcode", None) in _DAMAGE:
                raise self._damaged() from error
            raise UserError(f"Cannot use {self.holds} in {self.path}: {error}") from error

    def _damaged(self) -> UserError:
        return UserError(f"{self.path}, which holds {self.holds}, is damaged. {_MEND}")

    def _version(self, db: sqlite3.Connection) -> int:
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if version > self.format_version:
            raise UserError(f"{self.path} was written by a newer absa-tui: upgrade this one")
        return version

    def _upgrade(self, db: sqlite3.Connection) -> None:
        version = self._version(db)
        if version == self.format_version:
            return
        if version:
            with self.decoding():
                for older in range(version, self.format_version):
                    self.migrations[older](db)
        else:
            for table in self.tables:
                db.execute(f"CREATE TABLE {table}")
        db.execute(f"PRAGMA user_version = {self.format_version}")
