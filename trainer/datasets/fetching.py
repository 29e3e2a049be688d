"""Download the public sets from their pinned addresses."""

import csv
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from urllib.parse import quote
from urllib.request import urlopen

from absa_tui.base.errors import UserError
from absa_tui.base.storage import replacing

SOURCES = Path(__file__).with_name("sources.tsv")
ORIGIN = "https://raw.githubusercontent.com"
_COLUMNS = ("local_path", "github_repo", "commit", "path_in_repo", "sha256")
_TIMEOUT_SECONDS = 60
_LARGEST_FILE = 200 << 20


@dataclass(frozen=True)
class PinnedFile:
    path: str
    repository: str
    commit: str
    remote_path: str
    checksum: str


def read_sources(path: Path) -> list[PinnedFile]:
    try:
        rows = csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t")
        return [PinnedFile(*(row[column] for column in _COLUMNS)) for row in rows]
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from error
    except (KeyError, ValueError) as error:
        raise UserError(f"{path} needs the columns {', '.join(_COLUMNS)}.") from error


def fetch(
    sources: list[PinnedFile], folder: Path, origin: str = ORIGIN
) -> Iterator[tuple[Path, bool]]:
    """Yield each file and whether it was downloaded. Only checked bytes are ever written."""
    for source in sources:
        path = folder / source.path
        if not path.resolve().is_relative_to(folder.resolve()):
            raise UserError(f"{source.path} would lie outside {folder}.")
        if path.is_file() and _matches(path.read_bytes(), source):
            yield path, False
            continue
        address = (
            f"{origin.rstrip('/')}/{source.repository}/{source.commit}/{quote(source.remote_path)}"
        )
        try:
            with urlopen(address, timeout=_TIMEOUT_SECONDS) as response:
                content = response.read(_LARGEST_FILE)
        except (OSError, HTTPException, ValueError) as error:
            raise UserError(f"Cannot download {address}: {error}.") from error
        if not _matches(content, source):
            raise UserError(f"{address} does not match its checksum, and was not saved.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as partial:
            partial.write_bytes(content)
        yield path, True


def _matches(content: bytes, source: PinnedFile) -> bool:
    return hashlib.sha256(content).hexdigest() == source.checksum
