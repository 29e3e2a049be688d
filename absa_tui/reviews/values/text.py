"""Undo what a web page or a wrong encoding did to a text, and leave the rest as it is."""

import html
import re
import unicodedata
from contextlib import suppress
from html.entities import html5

# What scrapers and spreadsheets write in an empty cell.
MISSING = r"nan|null|none|n/?a|<na>|(?-i:NaT)|undefined|-+|#n/a|#name\?|#value!|#ref!|#error!"
# What sites write in place of a review.
NO_TEXT = (
    rf"{MISSING}|no (negative|positive|review( text)?|comments?|text|title)( found| provided)?\.?|"
    r"review text not found|the (host canceled|reservation was canceled) .*automated posting\.|"
    r"there are no comments available for this review\.?|"
    r"(this|the) (guest|user) didn.t (leave|write) a (comment|review).*"
)
# What they write in place of a reviewer's name.
ANONYMOUS = (
    r"anonymous|anon|unknown|guest|customer|user|diner|(an? )?(google|yelp|tripadvisor|opentable|"
    r"expedia|verified|deleted) ?(user|member|diner|travell?er|guest|customer)|a travell?er"
)

_TAG_NAMES = "p|div|li|ul|ol|span|a|b|i|u|em|strong|font"
_TAG = rf"</?({_TAG_NAMES})(\s+[\w-]+=[^<>]*)?\s*/?>"
_BREAK = r"</?br\s*/?>"
_ENTITY = r"&(#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,30});"
# Each byte from 0x80 as Latin-1 and as Windows-1252 show it.
_BYTES = {chr(byte): byte for byte in range(0x80, 0x100)} | {
    bytes([byte]).decode("cp1252", "ignore") or chr(byte): byte for byte in range(0x80, 0xA0)
}
_TAIL = "[" + "".join(character for character, byte in _BYTES.items() if byte < 0xC0) + "]"
_MISREAD = f"[Â-ß]{_TAIL}|[à-ï]{_TAIL}{{2}}|[ð-ô]{_TAIL}{{3}}|â€"

_ESCAPE = re.compile(r"\\([nr'\"]|u[0-9a-fA-F]{4}|x[89a-f][0-9a-f])")
_SPLIT_NEGATION = re.compile(r"\b(is|are|was|were|do|does|did|ha[sd]|have|ca|wo|\w+ould) n't")
_MARKUP = re.compile(f"{_TAG}|{_BREAK}", re.IGNORECASE)
_ENTITIES = re.compile(_ENTITY)
_MISREADS = re.compile(_MISREAD)
_MISREAD_START = re.compile(rb"\xc3[\x82-\xb4][\xc2\xc5\xc6\xcb\xe2]")  # the same, in UTF-8
_missing = re.compile(MISSING, re.IGNORECASE)
_no_text = re.compile(NO_TEXT, re.IGNORECASE)


def is_missing(cell: str) -> bool:
    return not cell or bool(_missing.fullmatch(cell))


def is_placeholder(cell: str) -> bool:
    return bool(_no_text.fullmatch(cell))


def needs_cleaning(text: str) -> bool:
    """A search for one character rules out most texts far more quickly than a pattern does."""
    return bool(
        ("<" in text and _MARKUP.search(text))
        or ("&" in text and _ENTITIES.search(text))
        or ("_" in text and "_x000D_" in text)
        or "\0" in text
        or ("\\" in text and _ESCAPE.search(text))
        or " n't" in text
        or (not text.isascii() and _MISREAD_START.search(text.encode()) and _MISREADS.search(text))
    )


def clean_text(text: str) -> str:
    if "\\" in text:  # an emoji is two escapes, which UTF-16 joins
        text = (
            _ESCAPE.sub(_unescape, text)
            .encode("utf-16", "surrogatepass")
            .decode("utf-16", "replace")
        )
    text = _SPLIT_NEGATION.sub(r"\1n't", text)
    if "<" in text:
        text = re.sub(_TAG, _tag_space, text, flags=re.IGNORECASE)
    text = _resolve(text).replace("_x000D_", "")
    return re.sub(_BREAK, "\n", text, flags=re.IGNORECASE).strip()


def clean_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _resolve(name)).split())


def _resolve(text: str) -> str:
    for _ in range(2 if "&" in text else 0):  # "&amp;amp;" was escaped twice
        text = _ENTITIES.sub(_character, text)
    text = text.replace("\0", "")
    return text if text.isascii() else _MISREADS.sub(_reread, text)


def _unescape(escape: re.Match[str]) -> str:
    letter, code = escape[1][0], escape[1][1:]
    return chr(int(code, 16)) if code else {"n": "\n", "r": ""}.get(letter, letter)


def _tag_space(tag: re.Match[str]) -> str:
    return "\n" if tag[0].startswith("</") and tag[1].lower() in ("p", "div", "li") else ""


def _character(entity: re.Match[str]) -> str:
    known = entity[1].startswith("#") or entity[0][1:] in html5
    return html.unescape(entity[0]) if known else entity[0]


def _reread(misread: re.Match[str]) -> str:
    """UTF-8 that was shown as single bytes: "itâ€™s". Real text has such pairs too: "CAFÉ’s"."""
    seen = misread[0]
    if seen == "â€":  # Windows-1252 has no character for the last byte of a closing quote
        return "”"
    if seen[0] in "ÂÃâïð" or any("\x80" <= character < "\xa0" for character in seen):
        with suppress(UnicodeDecodeError):
            return bytes(_BYTES[character] for character in seen).decode()
    return seen
