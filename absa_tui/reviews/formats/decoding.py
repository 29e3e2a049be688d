"""Bytes -> text."""

from pathlib import Path

from absa_tui.reviews.formats.table import FormatError

BLOCK = 1 << 16


def encoding_of(path: Path) -> str:
    sample = _telling_block(path)
    wide = sample.startswith((b"\xff\xfe", b"\xfe\xff")) or sample.count(0) > len(sample) / 8
    if sample.isascii() and not wide:
        return "utf-8-sig"
    from charset_normalizer import from_bytes

    matches = from_bytes(
        sample[: len(sample) & ~1] if wide else sample,
        cp_isolation=["utf_16", "utf_16_le", "utf_16_be"] if wide else ["utf_8", "cp1252"],
        threshold=100,  # reviews are messy; only the ranking matters
        preemptive_behaviour=False,
        steps=1,
        chunk_size=64,
    )
    names = [match.encoding for match in matches]
    if not names:
        raise FormatError("it is not text in UTF-8, UTF-16 or Windows-1252")
    return "utf-8-sig" if "utf_8" in names else names[0]


def _telling_block(path: Path) -> bytes:
    """The first lines that are not plain ASCII, which every encoding but UTF-16 reads alike."""
    with path.open("rb") as file:
        while block := file.read(BLOCK) + file.readline(16 * BLOCK):
            if not block.isascii() or 0 in block:
                break
    return block
