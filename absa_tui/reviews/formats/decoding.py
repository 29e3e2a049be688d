"""Bytes -> text."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

BLOCK = 1 << 16
UTF8 = "utf-8-sig"
BROKEN = "\ufffd"
_CODE_PAGES = (1252, 1250, 1251, 1253, 1254, 1255, 1256, 874, 932, 936, 949, 950)
# What Western text lacks: a run of accents, or a sign or rare letter inside a word ("by³o").
_NOT_WESTERN = re.compile(rb"[\x80-\xff]{4}|[a-z][\x9f\xb3\xb9\xbf\xec\xfd](?=[a-z])")


def encoding_of(path: Path) -> str:
    """UTF-8 is told first, since charset-normalizer rules it out at the first broken byte."""
    sample = _telling_bytes(path)
    wide = sample.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) or sample.count(0) > len(sample) / 8
    broken = sample.decode(errors="replace").count(BROKEN)
    sound = len(sample.decode(errors="ignore")) - len(sample.decode("ascii", "ignore"))
    if broken <= sound and not wide:
        return UTF8
    from charset_normalizer import from_bytes

    # Offered every code page, the library takes short Western texts for Central European ones.
    is_other = len(_NOT_WESTERN.findall(sample)) > max(broken / 20, 1)
    narrow = [f"cp{page}" for page in _CODE_PAGES] if is_other else ["cp1252"]
    candidates = ["utf_16", "utf_16_le", "utf_16_be"] if wide else narrow
    match = from_bytes(sample, cp_isolation=candidates, threshold=100).best()  # reviews are messy
    return match.encoding if match else UTF8


def _telling_bytes(path: Path) -> bytes:
    """From the first block that is not plain ASCII, which every encoding but UTF-16 reads alike."""
    with path.open("rb") as file:
        while (block := file.read(BLOCK)) and block.isascii() and 0 not in block:
            pass
        return block + file.read(BLOCK)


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
