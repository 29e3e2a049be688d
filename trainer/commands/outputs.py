"""Refuse a bad output before the work, not after it."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from absa_tui.base.errors import UserError
from absa_tui.base.storage import probe


def check_output(path: Path | None, inputs: Iterable[Path], suffixes: Sequence[str] = ()) -> None:
    """Of a file, if one is wanted. With no `suffixes`, its name may end in anything."""
    from absa_tui.export.destination import refuse_inputs

    if path is None:
        return
    if suffixes and path.suffix.lower() not in suffixes:
        raise UserError(f"Cannot write {path}: its name must end in {' or '.join(suffixes)}")
    if not path.parent.is_dir():
        raise UserError(f"Cannot write {path}: there is no folder {path.parent}")
    refuse_inputs([path], inputs)
    check_writable(path)


def check_writable(out: Path) -> None:
    """Of a file or a folder, whose parents need not exist yet."""
    folder = next(parent for parent in out.resolve().parents if parent.exists())
    try:
        probe(folder)
    except OSError as error:
        raise UserError(f"Cannot write {out}: {error.strerror}. Choose another place.") from error
