"""A model pack: one folder with the models, tokenizer and tables of one domain."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from absa_tui.base.errors import UserError
from absa_tui.pack.languages import Language, languages_from_json
from absa_tui.pack.manifest import MANIFEST, Manifest, read_manifest
from absa_tui.pack.norms import Norms
from absa_tui.pack.scheme import Scheme

BUNDLED = Path(__file__).parents[2] / "bundled_models"

TOKENIZER = "tokenizer.json"
PUNKT = "punkt.json"
LANGUAGES = "languages.json"
ENCODER = "encoder.onnx"
HEADS = "heads.onnx"
ATTRIBUTE, SENTIMENT = "attribute.onnx", "sentiment.onnx"  # the heads of format 1
TABLES = "imputation.json"
PREDICTOR = "predictor.npz"
NORMS = "norms.json"
CARD = "README.md"
SHARED = "shared"  # a folder beside some packs, for the files that they have in common
SHARED_FILES = (TOKENIZER, PUNKT, LANGUAGES, ENCODER)
MODEL_FILES = {  # by format
    1: (TOKENIZER, PUNKT, ENCODER, ATTRIBUTE, SENTIMENT),
    2: (*SHARED_FILES, HEADS),
}


@dataclass(frozen=True)
class Pack:
    """`files` holds the bytes that were checked, so a pack replaced on disk changes nothing."""

    folder: Path
    manifest: Manifest
    files: Mapping[str, bytes] = field(repr=False)

    @property
    def name(self) -> str:
        return self.manifest.name

    @property
    def is_bundled(self) -> bool:
        return self.folder.parent == BUNDLED

    @property
    def scheme(self) -> Scheme:
        return self.manifest.scheme

    @property
    def attributes(self) -> tuple[str, ...]:
        return self.manifest.attributes

    @cached_property
    def languages(self) -> tuple[Language, ...]:
        """English first. Format 1 reads no other, and leaves its rules to the program."""
        if self.manifest.version == 1:
            return (replace(bundled_languages()[0], words=""),)
        return languages_from_json(self.files[LANGUAGES])

    @cached_property
    def checksums(self) -> dict[str, str]:
        return {name: _checksum(content) for name, content in sorted(self.files.items())}

    @property
    def models_checksum(self) -> str:
        """Covers all that decides a sentence's scores."""
        files = [self.checksums[name] for name in MODEL_FILES[self.manifest.version]]
        return _checksum(json.dumps([self.manifest.decisions, files]).encode())

    @property
    def fingerprint(self) -> str:
        """Short, and different whenever a review's scores may be."""
        return _checksum(f"{self.models_checksum}{self.checksums.get(PREDICTOR)}".encode())[:16]

    @property
    def tables(self) -> dict[str, Any] | None:
        return json.loads(self.files[TABLES])["tables"] if TABLES in self.files else None

    @cached_property
    def norms(self) -> Norms | None:
        """None if there are none, or other models read the reviews behind them."""
        norms = Norms.from_json(self.files[NORMS]) if NORMS in self.files else None
        return norms if norms and norms.models == self.models_checksum else None


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def bundled_domains() -> list[str]:
    return sorted(path.parent.name for path in BUNDLED.glob(f"*/{MANIFEST}"))


@cache
def bundled_languages() -> tuple[Language, ...]:
    return languages_from_json((BUNDLED / SHARED / LANGUAGES).read_bytes())


def _find(folder: Path, name: str) -> Path:
    own, shared = folder / name, folder.resolve().parent / SHARED / name
    return shared if shared.exists() and not own.exists() else own


def load_pack(source: str | Path) -> Pack:
    """Open and check a pack: a folder, or a `str` that names a bundled domain."""
    folder = BUNDLED / source if source in bundled_domains() else Path(source)
    manifest, stated = read_manifest(folder)
    names = [
        *MODEL_FILES[manifest.version],
        *(name for name in (TABLES, PREDICTOR, NORMS) if name in stated),
    ]
    try:
        pack = Pack(folder, manifest, {name: _find(folder, name).read_bytes() for name in names})
    except OSError as error:
        raise UserError(f"Cannot read {error.filename}: {error.strerror}.") from error
    for name, checksum in pack.checksums.items():
        if checksum != stated.get(name):
            raise UserError(f"{folder / name} does not match its checksum. Copy the pack again.")
    if TABLES in names and json.loads(pack.files[TABLES])["models"] != pack.models_checksum:
        raise UserError(
            f"The imputation tables in {folder} were fitted with other models."
            " Restore the pack, or fit it again with absa-train."
        )
    return pack
