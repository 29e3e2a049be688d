"""Bytes -> text."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

BLOCK = 1 << 16
UTF8 = "utf-8-sig"
BROKEN = "\ufffd"


def encoding_of(path: Path) -> str:
    sample = _telling_block(path)
    wide = sample.startswith((b"\xff\xfe", b"\xfe\xff")) or sample.count(0) > len(sample) / 8
    # The library rules UTF-8 out at the first broken byte.
    as_utf8 = sample.decode(errors="replace")
    if not wide and 2 * as_utf8.count(BROKEN) <= len(as_utf8) - len(
        as_utf8.encode("ascii", "ignore")
    ):
        return UTF8
    from charset_normalizer import from_bytes

    match = from_bytes(
        sample[: len(sample) & ~1] if wide else sample,
        cp_isolation=["utf_16", "utf_16_le", "utf_16_be"] if wide else ["cp1252"],
        threshold=100,  # reviews are messy; only the ranking matters
        preemptive_behaviour=False,
        steps=1,
        chunk_size=64,
    ).best()
    return match.encoding if match else UTF8


def _telling_block(path: Path) -> bytes:
    """The first lines that are not plain ASCII, which every encoding but UTF-16 reads alike."""
    with path.open("rb") as file:
        while block := file.read(BLOCK) + file.readline(16 * BLOCK):
            if not block.isascii() or 0 in block:
                break
    return block


def as_utf8(path: Path, encoding: str, new_copy: Callable[[], Path]) -> tuple[Path, int]:
    """The file itself or a copy in sound UTF-8, and how many characters had to be replaced."""
    if encoding == UTF8:
        with suppress(UnicodeError), path.open(encoding=UTF8, newline="") as file:
            while file.read(BLOCK):
                pass
            return path, 0
    copy, replaced = new_copy(), 0
    with (
        path.open(encoding=encoding, errors="replace", newline="") as source,
        copy.open("w", encoding="utf-8", newline="") as target,
    ):
        while block := source.read(BLOCK):
            replaced += block.count(BROKEN)
            target.write(block)
    return copy, replaced
