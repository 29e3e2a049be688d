"""How long ago a review was written, as sites say it in English and five other languages."""

import re

from absa_tui.base.accents import unaccented

Ago = tuple[int, int]  # days, months

_UNITS = {
    (0, 0): "s m h secs? seconds? mins? minut[eoi]?[sn]? hrs? hours? heures? stunden? h?or[ae]s?",
    (1, 0): "d days? dias? jours? tag(en)? giorn[oi]",
    (7, 0): "w wks? weeks? semanas? semaines? wochen? settiman[ae]",
    (0, 1): "mos? months? mes(es|e|i)? mois monat(en)?",
    (0, 12): "y yrs? years? anos? ans? jahr(en)? ann[oi]",
}
_UNIT = "|".join(
    f"(?P<unit{at}>{'|'.join(words.split())})" for at, words in enumerate(_UNITS.values())
)
_ONE = "an?|one|a few|un[ae']?|uma?|eine[mr]"
_AGO = re.compile(
    rf"\b(?P<before>(hace|il y a|vor|ha) |(?=last ))?(?:(?P<count>\d{{1,4}})|{_ONE}|last)\s*"
    rf"(?:{_UNIT})(?(before)|\s+(ago|fa|atras))\b"
)


def read_ago(text: str) -> Ago | None:
    """`text` is in lower case."""
    if found := _AGO.search(unaccented(text)):
        days, months = next(unit for at, unit in enumerate(_UNITS) if found[f"unit{at}"])
        count = int(found["count"] or 1)
        return days * count, months * count
    if found := re.search(r"\b(today|just now|(yesterday|ayer|hier|gestern|ieri|ontem))\b", text):
        return (1 if found[2] else 0), 0
    return None
