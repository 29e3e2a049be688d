"""Write model packs: whole, or not at all."""

import json
import shutil
import tempfile
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from absa_tui.base.errors import UserError
from absa_tui.base.storage import replacing
from absa_tui.pack import (
    CARD,
    MANIFEST,
    MODEL_FILES,
    PREDICTOR,
    SHARED,
    SHARED_FILES,
    TABLES,
    Pack,
    load_pack,
)

_REPLACED = {TABLES, PREDICTOR, *(name for names in MODEL_FILES.values() for name in names)}


def check_destination(out: Path, *, overwrite: bool) -> None:
    """Refuse to replace anything but a pack, and a pack only when asked."""
    if not out.exists() or (out.is_dir() and not any(out.iterdir())):
        return
    if not (out / MANIFEST).is_file():
        raise UserError(f"{out} exists and is not a model pack. Choose another --out.")
    if not overwrite:
        raise UserError(f"{out} already holds a pack. Pass --overwrite, or choose another --out.")


def with_tables(pack: Pack, tables: dict[str, Any] | None, predictor: bytes | None) -> Pack:
    """The pack with these tables and this predictor, stamped as belonging to its models."""
    files = {name: value for name, value in pack.files.items() if name not in (TABLES, PREDICTOR)}
    if tables is not None:
        stamped = {"models": pack.models_checksum, "tables": tables}
        files[TABLES] = json.dumps(stamped, indent=1).encode()
    if predictor is not None:
        files[PREDICTOR] = predictor
    return replace(pack, files=files)


def _is_shared(out: Path, name: str, content: bytes) -> bool:
    shared = out.parent / SHARED / name
    return shared.is_file() and shared.read_bytes() == content


def write_shared(pack: Pack, parent: Path) -> None:
    """Packs that are then written into `parent` leave out the files that they have in common."""
    (parent / SHARED).mkdir(parents=True, exist_ok=True)
    for name in SHARED_FILES:
        with replacing(parent / SHARED / name) as partial:
            partial.write_bytes(pack.files[name])


def write_pack(pack: Pack, out: Path, extras: Mapping[str, bytes] | None = None) -> Pack:
    """`extras` are further files, such as the card. Other files already in `out` are kept."""
    files = {**(extras or {}), **pack.files, MANIFEST: pack.manifest.to_json(pack.checksums)}
    out = out.resolve()
    try:
        files = {
            name: content for name, content in files.items() if not _is_shared(out, name, content)
        }
        out.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=f".{out.name}.", dir=out.parent) as staging:
            new, old = Path(staging, "new"), Path(staging, "old")
            if out.exists():
                shutil.copytree(out, new, ignore=shutil.ignore_patterns(*_REPLACED))
            new.mkdir(exist_ok=True)
            for name, content in files.items():
                (new / name).write_bytes(content)
            try:
                if out.exists():
                    out.rename(old)
                new.rename(out)
            finally:
                if old.exists() and not out.exists():
                    old.rename(out)
    except OSError as error:
        raise UserError(f"Cannot write {out}: {error.strerror or error}") from error
    return load_pack(out)


def write_tables(
    pack: Pack, out: Path, tables: dict[str, Any] | None, predictor: bytes | None
) -> Pack:
    return write_with_card(with_tables(pack, tables, predictor), out)


def write_with_card(pack: Pack, out: Path) -> Pack:
    """With the card of the folder that the pack came from."""
    card = pack.folder / CARD
    return write_pack(pack, out, {CARD: card.read_bytes()} if card.is_file() else {})
