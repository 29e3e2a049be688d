"""Where the user's own files live, and how any file is written without ever being half there."""

import os
import secrets
import sqlite3
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

import platformdirs

from absa_tui.base.errors import UserError
from absa_tui.base.scratch import PARTIAL_SUFFIX, scratch_folder

APP_NAME = "absa-tui"
HOME_VARIABLE = "ABSA_TUI_HOME"

_OWNER_ONLY = 0o600
_TOKEN_BYTES = 4
_ABANDONED_SECONDS = 3600


def data_folder() -> Path:
    """For what cannot be rebuilt: corrections, column choices, settings. May not exist yet."""
    return _user_folder("data", platformdirs.user_data_path)


def cache_folder() -> Path:
    """For what can be rebuilt. May not exist yet."""
    return _user_folder("cache", platformdirs.user_cache_path)


def _user_folder(name: str, usual: Callable[[str, Literal[False]], Path]) -> Path:
    if home := os.environ.get(HOME_VARIABLE):
        return Path(home, name)
    try:
        return usual(APP_NAME, False)
    except RuntimeError:  # no home at all, which is like a read-only one: no file holds a folder
        return Path(sys.executable, f"no-home-set-{HOME_VARIABLE}")


def is_stored(path: Path) -> bool:
    """Unlike `Path.exists`, false in a folder that may not be entered."""
    return os.path.exists(path)  # noqa: PTH110


def make_private(folder: Path) -> Path:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def probe(folder: Path) -> int:
    """The permissions that a new file gets in a folder. Raises OSError if none can be made.

    `tempfile` will not do: on Windows it retries for hours in a forbidden folder.
    """
    trial = _new_partial(folder)
    trial.touch(exist_ok=False)
    try:
        return stat.S_IMODE(trial.stat().st_mode)
    finally:
        trial.unlink()


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[Path]:
    """Yield a path to write; it takes the place of `path` only once it is whole and on disk.

    Until then only its owner can read it. Unless it is to stay `private`, it then gets the
    permissions of the old file, or those of any new one.
    """
    path = path.resolve()
    partial = _new_partial(path.parent)
    try:
        mode = _OWNER_ONLY if private else _permissions_for(path)
        with scratch_folder(partial):
            try:
                partial.touch(_OWNER_ONLY, exist_ok=False)
                yield partial
                with partial.open("r+b") as written:
                    os.fsync(written.fileno())
                with suppress(OSError):  # memory sticks and some shared drives have no permissions
                    partial.chmod(mode)
                partial.replace(path)
            finally:
                partial.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        raise UserError(
            f"Cannot write {path}: {getattr(error, 'strerror', '') or error}"
        ) from error


def sweep_abandoned(folder: Path) -> None:
    """Remove old partial files, such as a power cut leaves when it empties the temporary folder."""
    for partial in folder.glob(f".*.{'[0-9a-f]' * 2 * _TOKEN_BYTES}{PARTIAL_SUFFIX}"):
        with suppress(OSError):
            if time.time() - partial.stat().st_mtime > _ABANDONED_SECONDS:
                partial.unlink()


def _new_partial(folder: Path) -> Path:
    return folder / f".{APP_NAME}.{secrets.token_hex(_TOKEN_BYTES)}{PARTIAL_SUFFIX}"


def _permissions_for(path: Path) -> int:
    return stat.S_IMODE(path.stat().st_mode) | _OWNER_ONLY if path.exists() else probe(path.parent)
