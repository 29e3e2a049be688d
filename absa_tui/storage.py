"""Where the user's own files live, and how any file is written without ever being half there."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from absa_tui.errors import UserError

APP_NAME = "absa-tui"
HOME_VARIABLE = "ABSA_TUI_HOME"


def data_folder() -> Path:
    """For what cannot be rebuilt: corrections, column choices, settings. May not exist yet."""
    home = os.environ.get(HOME_VARIABLE)
    return Path(home, "data") if home else platformdirs.user_data_path(APP_NAME, False)


def cache_folder() -> Path:
    """For what can be rebuilt. May not exist yet."""
    home = os.environ.get(HOME_VARIABLE)
    return Path(home, "cache") if home else platformdirs.user_cache_path(APP_NAME, False)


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
