"""Zip and gzip files -> the files in them, unpacked into the workspace under names of its own."""

import gzip
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from typing import IO

from absa_tui.reviews import limits
from absa_tui.reviews.files import Found, why_skipped
from absa_tui.reviews.formats.table import FormatError
from absa_tui.reviews.workspace import Workspace

ZIP, GZIP = b"PK\x03\x04", b"\x1f\x8b"
ARCHIVE_FAULTS = (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, RuntimeError)
OFFICE = {"[Content_Types].xml", "mimetype"}  # workbooks and documents are zips too


def unpacked(file: Found, workspace: Workspace) -> list[Found]:
    """Any other file as it is."""
    if file.skip:
        return [file]
    try:
        with file.content.open("rb") as source:
            magic = source.read(len(ZIP))
        if magic == ZIP:
            return list(_members(file, workspace)) or [replace(file, skip="it is empty")]
        if magic.startswith(GZIP):
            with gzip.open(file.content) as packed:
                return [_copied(file, packed, file.size, workspace)]
    except FormatError as fault:
        return [replace(file, skip=str(fault))]
    except ARCHIVE_FAULTS as error:
        cause = "needs a password" if "password" in str(error) else "is damaged or cut short"
        return [replace(file, skip=f"it {cause}")]
    except PermissionError:
        return [replace(file, skip="it cannot be opened: permission denied")]
    return [file]


def _members(file: Found, workspace: Workspace) -> Iterator[Found]:
    """A zip is read as a folder is."""
    with zipfile.ZipFile(file.content) as archive:
        if OFFICE.intersection(archive.namelist()):
            yield file
            return
        members = {m.filename: m for m in archive.infolist() if not m.is_dir()}
        skips = {name: why_skipped(name.removeprefix("./")) for name in members}
        size = sum(member.file_size for name, member in members.items() if not skips[name])
        if fault := limits.unpacking_fault(size, file.size, limits.ARCHIVE_BYTES):
            raise FormatError(fault)
        for name in sorted(members):
            path = file.path / name.lstrip("/")
            inner = Found(path, path, False, file.depth + name.count("/") + 1, skips[name])
            if inner.skip:
                yield inner
                continue
            with archive.open(members[name]) as packed:
                yield _copied(inner, packed, file.size, workspace)


def _copied(file: Found, packed: IO[bytes] | gzip.GzipFile, size: int, to: Workspace) -> Found:
    content = to.new_copy()
    with content.open("wb") as target:
        while block := packed.read(limits.MB):
            target.write(block)
            if fault := limits.unpacking_fault(target.tell(), size, limits.ARCHIVE_BYTES):
                raise FormatError(fault)
    return replace(file, content=content)
