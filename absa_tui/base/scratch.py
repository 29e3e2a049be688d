"""Private temporary folders. What a killed run leaves in or beside them, the next run removes."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

PREFIX = "absa-tui-reviews-"
PARTIAL_SUFFIX = ".partial"

_HELD = "held"  # made once the lock is taken, so that a folder is never swept before that
_PARTIAL_NOTE = "partial"


@contextmanager
def scratch_folder(partial: Path | None = None) -> Iterator[Path]:
    """A folder that only its owner can enter. `partial` is a file elsewhere, swept with it."""
    folder = Path(tempfile.mkdtemp(prefix=PREFIX))
    try:
        with closing(_lock(folder)):
            if partial:
                (folder / _PARTIAL_NOTE).write_bytes(os.fsencode(partial))
            (folder / _HELD).touch()
            yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def sweep() -> None:
    """Remove the folders and partial files of this user's runs that were killed."""
    for folder in Path(tempfile.gettempdir()).glob(f"{PREFIX}*"):
        with suppress(OSError, sqlite3.Error):
            if _is_mine(folder) and (folder / _HELD).exists():
                _lock(folder).close()  # raises while its run is alive
                _remove_partial(folder / _PARTIAL_NOTE)
                shutil.rmtree(folder)


def _lock(folder: Path) -> sqlite3.Connection:
    """SQLite's lock works on every platform, and dies with its process."""
    lock = sqlite3.connect(folder / "lock", timeout=0, check_same_thread=False)
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error:
        lock.close()
        raise
    return lock


def _is_mine(folder: Path) -> bool:
    return not hasattr(os, "getuid") or folder.lstat().st_uid == os.getuid()


def _remove_partial(note: Path) -> None:
    with suppress(OSError):
        partial = Path(os.fsdecode(note.read_bytes()))
        if partial.suffix == PARTIAL_SUFFIX:
            partial.unlink()
