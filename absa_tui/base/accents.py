"""Western European letters without their accents. Each stays one letter, so offsets hold."""

import re
import unicodedata

import numpy as np

_BARE = {
    letter: parts[0]
    for letter in map(chr, range(0xC0, 0x100))
    if len(parts := unicodedata.normalize("NFD", letter)) > 1
}
_ACCENTED = re.compile(f"[{''.join(_BARE)}]")

_LEAD = 0xC3  # in UTF-8, the first byte of each
_BY_SECOND_BYTE = np.zeros(256, np.uint8)
_BY_SECOND_BYTE[[letter.encode()[1] for letter in _BARE]] = list(map(ord, _BARE.values()))


def unaccented(text: str) -> str:
    return text if text.isascii() else _ACCENTED.sub(lambda letter: _BARE[letter[0]], text)


def unaccented_utf8(text: bytes) -> bytes:
    """The same for megabytes of text, without decoding them."""
    codes = np.frombuffer(text, np.uint8)
    leads = np.flatnonzero(codes == _LEAD)
    leads = leads[_BY_SECOND_BYTE[codes[leads + 1]] > 0]
    bare = codes.copy()
    bare[leads], bare[leads + 1] = 0xFF, _BY_SECOND_BYTE[codes[leads + 1]]  # never in UTF-8
    return bare.tobytes().replace(b"\xff", b"")
