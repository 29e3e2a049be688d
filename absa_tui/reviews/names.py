"""What a column's name hints at. Its values decide; see columns/.

A name is cut into words, synonyms are replaced by one word, and filler is dropped, so that
`reviews.rating`, `Review_Score` and `reviewStars` all become "review rating". Rules rank that:
2 and above names the role plainly, 1 only points to it.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

OUTER = "business."  # marks the JSON keys that surround a list of reviews
MADE_UP = "column "  # starts the name of a column that has none

# Words of other languages are here because the reader may not know those languages.
_SYNONYMS = {
    "business": "businesses biz hotel hotels restaurant restaurants rest resto place places venue "
    "property store listing establishment shop outlet branch resort cafe accommodation offering "
    "poi entity attraction gmap restaurante ristorante negocio etablissement estabelecimento",
    "reviewer": "reviewers author user users customer guest consumer diner member traveler "
    "traveller profile person client visitor by autor auteur usuario utente cliente",
    "review": "reviews rev opinion opinions resena avis recensione rezension avaliacao opiniao",
    "text": "txt content contents body comment comments snippet message feedback "
    "texto texte testo comentario comentarios commentaire commento kommentar",
    "title": "titles headline heading header subject titulo titre titolo titel",
    "name": "names nickname nombre nom nome",
    "rating": "ratings star stars score scores bubble bubbles rate rated grade estrellas estrelas "
    "sterne etoiles stelle puntuacion calificacion valoracion bewertung voto nota note "
    "classificacao pontuacao",
    "overall": "satisfied satisfaction global globale geral gesamt",
    "date": "dates time timestamp datetime created creation create published publish publication "
    "posted post submitted submission written reviewed dt fecha datum",
    "id": "ids uuid guid identifier cid fid",
    "url": "urls link href uri",
    "reply": "replies response responses responded answer answers owner management manager host",
    "scraped": "scrape crawled crawl retrieved collected fetched extracted exported seen retrieval",
    "liked": "like likes positive positives pos pro pros good",
    "disliked": "dislike dislikes negative negatives neg con cons bad",
    "count": "counts num number nb n cnt no",
    "source": "platform",
    "": "data info node properties attributes details detail result the of your my a b x y "
    "raw full at on in out to utc iso str display main public five given part what did you "
    "google yelp tripadvisor booking opentable trustpilot expedia airbnb de",
}
_CANONICAL = {word: key for key, some in _SYNONYMS.items() for word in f"{key} {some}".split()}
_GLUED = {word for word in _CANONICAL if len(word) > 3} | {"id", "url", "location"}

_WHO = "(business )?(review )?(reviewer )?(review )?"
_STAY = "( about| during| with)?( us| experience| stay| visit| business)*"  # ends a question
_RULES = {
    "text": [
        (2, f"{_WHO}(text )?(original )?(review|text)( review| text| original| description)*"),
        (2, "(any |other |additional |further )+text( \\w+){0,2}"),
    ],
    "title": [(2, "(review |rating |text )?(title|summary|quote)( text| review)?")],
    "liked": [(2, f"{_WHO}(text )?liked( review| text| most| best| aspects| points)*{_STAY}")],
    "disliked": [
        (2, f"{_WHO}(text )?(disliked|(not|didn t) liked|liked least)( \\w+)*"),
        (2, f"(how )?(could|can|should) (we |be |have |do |done |been )+(improved?|better){_STAY}"),
    ],
    "business": [
        (4, "(review )?(business (location )?(name|title)( text)?|name business)"),
        (3, "(review )?(business|location (business )?(name|title)|site name)"),
        (3, r"which( our)? (business|location|site)( \w+){0,3}|business visited"),
        (2, "(company|item|unit|brand|chain|business unit) name|company"),
        (1, "location|site|brand|chain|unit|query|item"),
    ],
    "business_id": [
        (3, "(review )?(business( unit)?|location|site) (id|key|code)|id business"),
        (2, "business (alias|slug|count)"),
        (1, "(business |page |location )?url"),
    ],
    "address": [(2, "(business |location )?(street )?address( street| line)?|street")],
    "review_id": [(3, "(business )?review (id|key)|id review"), (2, "(doc |text |record )?id")],
    "date": [
        (4, "review (date )?(date|added|entry)|date review"),
        (3, "date"),
        (1, r".*\b(date|visited|stayed|dined|month|when|day|updated?|modified)\b.*"),
    ],
    "scraped": [(2, "(review )?(date )?scraped( date)?|as date")],
    "reviewer": [
        (3, f"{_WHO}reviewer id|id reviewer"),
        (2, f"{_WHO}reviewer( attribution( text)?)?( name| title)?|date reviewer|review name"),
    ],
    "tier": [
        (3, "(business |price )?tier|(business )?price (range|level|category|class|band|segment)"),
        (2, "(business )?(price|pricing)|segment"),
    ],
    "source": [
        (2, "(review )?source( name| site)?"),
        (1, "(review )?(site|website|origin|channel|provider|portal|ota)( name)?"),
    ],
}
_OUTER_ROLES = {"business", "business_id", "address", "tier", "source", "scraped"}
_QUESTION = re.compile(
    r"(?is)(?!http).{1,250}\?.{0,150}|"
    r"(\w?\d+\W+|if .*, )?(please|tell us|how|what|which|why|any|on a scale|rate|describe) .{1,250}"
)
# What a question or a name says round the thing that it rates.
_ROUND_A_SUBJECT = re.compile(
    r"rating|review|reviewer|business|overall|text|how|would|w(as|ere)|is|are|do|please|with|our|"
    r"us|scale|from|visit|stay|meal|experience|today|recent|detailed|sub|subratings?|numeric|"
    r"label|columns|following|"
)


def _parts(name: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", name[:200]).encode("ascii", "ignore").decode()
    plain = re.sub(
        r"(?i)trip ?advisor|open ?table|(?<=text|ting)_published|(?<=ting)value", " ", plain
    )
    parts = re.findall(r"[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+|[A-Z]", plain)
    return [word for part in parts for word in _unglue(part.lower())]


def _unglue(word: str) -> Iterable[str]:
    """Two known words written as one: hotelname."""
    cuts = range(2, len(word) - 1) if word not in _CANONICAL else ()
    pairs = ((word[:at], word[at:]) for at in cuts if {word[:at], word[at:]} <= _GLUED)
    return next(pairs, (word,))


@lru_cache(maxsize=8192)
def words(name: str) -> str:
    """The name in standard words."""
    standard = (_CANONICAL.get(word, word) for word in _parts(name))
    return " ".join(word for word, _ in groupby(filter(None, standard)))


def says(name: str, pattern: str) -> bool:
    """Whether the name has one of these standard words."""
    return bool(re.search(rf"\b({pattern})\b", words(name)))


def item(name: str) -> str:
    """What a matrix question asks about: "Food" of "Rate us [Food]". Any other name is its own."""
    last = re.split(r": | - |\[", re.sub(r"\(.*?\)", " ", name))[-1]
    return last if _subject_words(last) or says(last, "overall") else name


def subject(name: str) -> str:
    """What a rating of this name is of, as "sleep quality"; empty for the visit as a whole."""
    return " ".join(_subject_words(item(name)))


def _subject_words(name: str) -> list[str]:
    parts = _parts(re.sub(r"\(.*?\)", " ", name))
    return [word for word in parts if not _ROUND_A_SUBJECT.fullmatch(_CANONICAL.get(word, word))]


def is_question(name: str) -> bool:
    return bool(_QUESTION.fullmatch(name))


def is_opaque(name: str) -> bool:
    """Whether the name is no word at all: "k3", "wiI7pd", "column 2"."""
    return bool(
        re.fullmatch(rf"{MADE_UP}\d+|\w*(\d|[A-Z]{{2}}[a-z])\w*( \d+)?|[^aeiouAEIOU]*|.", name)
    )


@lru_cache(maxsize=8192)
def ranks(name: str) -> dict[str, int]:
    """How surely the name fits each role that it fits at all."""
    found = {
        role: next((rank for rank, pattern in rules if re.fullmatch(pattern, words(name))), 0)
        for role, rules in _RULES.items()
    }
    found["stars"] = _stars_rank(name)
    if says(name, "reply|scraped|join|joined|since|birth|url|id|zone"):
        found["date"] = 0
    if name.startswith(OUTER):
        inner = ranks(name.removeprefix(OUTER))
        found = {role: found[role] for role in _OUTER_ROLES}
        found |= {role: inner[role] for role in ("source", "scraped") if role in inner}
        if "business_id" not in inner:  # it may identify the request
            found["business_id"] = min(2, found["business_id"])
        if "business" in inner:
            found["business"] = inner["business"] + 1
        if name == f"{OUTER}key":
            return {"business": 2}
    return {role: rank for role, rank in found.items() if rank}


def _stars_rank(name: str) -> int:
    if says(name, "recommend|nps"):
        return 2
    if not says(name, "rating|overall|how was"):
        return 0
    if subject(name) or (says(name, "business") and not says(name, "review|overall|how")):
        return 1
    return 3 if says(name, "overall|review|reviewer") else 2


def holds_text(name: str) -> bool:
    return not ranks(name).keys().isdisjoint(("text", "liked", "disliked"))


def find_name(wanted: str, names: Iterable[str]) -> str | None:
    """The column that a user means: exactly, whatever the case, or without `business.`."""
    folded = {name: name.casefold() for name in names}
    plain = " ".join(wanted.split()).casefold()
    alike = (name for form in (plain, OUTER + plain) for name in folded if folded[name] == form)
    return wanted if wanted in folded else next(alike, None)


def listed(names: list[str], most: int = 40) -> str:
    return ", ".join(name[:60] for name in names[:most]) + (", …" if len(names) > most else "")
