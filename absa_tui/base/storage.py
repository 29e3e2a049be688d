"""Where the user's own files live, and how any file is written without ever being half there."""

import os
import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

import platformdirs

from absa_tui.base.errors import UserError

APP_NAME = "absa-tui"
HOME_VARIABLE = "ABSA_TUI_HOME"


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


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write; it takes the place of `path` only once it is whole and on disk."""
    path = path.resolve()
    partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}.partial")
    try:
        partial.touch(mode=path.stat().st_mode & 0o777 | 0o600 if path.exists() else 0o666)
        try:
            yield partial
            with partial.open("r+b") as written:
                os.fsync(written.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror or error}") from error
