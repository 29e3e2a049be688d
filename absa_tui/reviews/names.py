"""What a column's name says about its role.

A name is cut into words, synonyms are replaced by one word, and filler is dropped, so that
`reviews.rating`, `Review_Score` and `reviewStars` all become "review rating". Rules rank that:
2 and above names the role plainly, 1 only hints at it.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

OUTER = "business."  # marks the JSON keys that surround a list of reviews

_SYNONYMS = {
    "business": "businesses biz hotel hotels restaurant restaurants rest resto place places venue "
    "property store listing establishment shop outlet branch resort cafe accommodation offering "
    "poi entity attraction gmap restaurante ristorante negocio etablissement betrieb",
    "reviewer": "reviewers author user users customer cust guest consumer diner member traveler "
    "traveller profile person client visitor writer by autor auteur usuario utente cliente",
    "review": "reviews rev opinion opinions testimonial resena avis recensione rezension avaliacao",
    "text": "txt content contents body comment comments snippet message feedback verbatim "
    "texto texte testo comentario comentarios commentaire commento kommentar",
    "title": "titles headline heading header subject titulo titre titolo titel",
    "name": "names nickname nombre nom nome",
    "rating": "ratings star stars score scores bubble bubbles rate rated grade estrellas sterne "
    "etoiles stelle puntuacion calificacion valoracion bewertung voto nota",
    "date": "dates time timestamp datetime created creation create published publish publication "
    "posted post submitted submission written reviewed dt fecha datum",
    "id": "ids uuid guid identifier cid fid",
    "url": "urls link href uri",
    "reply": "replies response responses responded answer answers owner management manager host",
    "scraped": "scrape scraping crawled crawl retrieved collected fetched extracted exported "
    "export downloaded seen retrieval extraction",
    "liked": "like likes positive positives pos pro pros good",
    "disliked": "dislike dislikes negative negatives neg con cons bad",
    "count": "counts num number nb n cnt no",
    "source": "platform",
    "": "data info node properties attributes details detail field fields the of your my a b x y "
    "raw full at on in out to utc iso str string display main public five given parts part what "
    "did you localized google yelp tripadvisor booking opentable trustpilot expedia airbnb ta de",
}
_CANONICAL = {
    word: key for key, words in _SYNONYMS.items() for word in [key, *words.split()] if word
}
_GLUED = {word for word in _CANONICAL if len(word) > 3} | {"id", "url", "location", "overall"}

_WHO = "(business )?(review )?(reviewer )?(review )?"
_PLACE = "business( location| unit)?|location|site|company|unit"
_STAY = "( about| during| with)?( us| experience| stay| visit)*"  # ends a survey's question
_RULES = {
    "text": [
        (4, f"{_WHO}(text )?original (review )?text|{_WHO}text original|original review"),
        (3, "(business )?(reviewer )?(review text|text review)"),
        (2, "(business )?(reviewer )?(review|text)|review (reviewer text|description|desc)"),
        (
            1,
            r".*\b(review|text|description|desc|caption|notes?|remarks?|summary|quote|sentence)\b.*",
        ),
    ],
    "title": [
        (3, "review (title|summary)( text)?|title review|rating title"),
        (2, "(text )?title( text)?|summary|quote"),
    ],
    "liked": [(2, f"{_WHO}(text )?liked( review| text| most| aspects| points)*{_STAY}")],
    "disliked": [
        (2, f"{_WHO}(text )?(disliked|(not|didn t) liked)( review| text| aspects| points)*"),
        (2, f"(disliked( most)?|(not|didn t) liked|liked least){_STAY}"),
        (2, f"(how )?(could|can|should) (we |be |have |do |done |been )+(improved?|better){_STAY}"),
    ],
    "business": [
        (4, "(review )?(business (location )?(name|title)( text)?|name business)"),
        (3, "(review )?(business|location (business )?(name|title)|site name)"),
        (3, "(which )?(business|location)( visit| visited| stay| stayed| dine| dined)( today)?"),
        (2, "(company|item|unit|brand|chain|business unit) name|company"),
        (1, "location|site|brand|chain|unit|query|item"),
    ],
    "business_id": [
        (
            3,
            f"(review )?({_PLACE}) (id|key|code)|id business",
        ),
        (2, "business (alias|slug|count)"),
        (1, "(business |page |location )?url"),
    ],
    "address": [(2, "(business |location )?(street )?address( street| line)?|street")],
    "review_id": [
        (3, "(business )?review (id|key)|id review"),
        (2, "(doc |text |record |unique )?id"),
    ],
    "stars": [
        (
            3,
            f"(?=.*review){_WHO}(overall )?rating( overall| review)?",
        ),
        (2, "rating( overall| numeric| text| label)?|overall( rating)?|note( globale)?"),
        (2, f"(how would |please )?rating( overall)?{_STAY}( overall)?"),
        (2, f"(overall|(overall )?satisfaction|how satisfied (were|are)){_STAY}( overall)?"),
        (1, r".*\brating\b.*"),
    ],
    "date": [
        (4, "review (date )?(date|added|entry)|date review"),
        (3, "date"),
        (1, r".*\b(date|visited|stayed|dined|month|when|day|updated?|modified)\b.*"),
    ],
    "scraped": [(2, "(review )?(date )?scraped( date)?|as date")],
    "reviewer": [
        (3, f"{_WHO}reviewer id|id reviewer"),
        (2, f"{_WHO}reviewer( attribution( text)?)?( name| title)?"),
        (2, "(name|date) reviewer|review name"),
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
_NEVER = {
    "text": "reply|url|id|date|count|title|name|language|lang|rating|length|type|image|photo|tags",
    "stars": "reply|url|id|true|average|avg|mean|total$|per|class|category|official|sentiment|"
    "polarity|confidence|helpful|helpfulness|predicted|prediction|best|worst|max|min|scale|date|"
    "distribution|aggregate|compound|relevance|(reviewer|review) (rating )?count|count reviewer",
    "date": "reply|scraped|join|joined|since|birth|url|id|zone",
}
_OUTER_ROLES = {"business", "business_id", "address", "tier", "source", "scraped"}
_WRAPPERS = re.compile(
    r"(business|location|items?|results?|records?|rows?|list|edges|features?| )*"
)
_SIDE_LISTS = re.compile(r"\b(reply|tags?|photos?|images?|questions?|updates?|topics?|highlights?|"
                         r"keywords?|summary|rating|count|url|id|per|errors?|menu)\b")  # fmt: skip


@lru_cache(maxsize=8192)
def words(name: str) -> str:
    """The name in standard words."""
    plain = unicodedata.normalize("NFKD", name[:200]).encode("ascii", "ignore").decode()
    plain = re.sub(r"(?i)trip ?advisor|open ?table|(?<=text|ting)_published", " ", plain)
    parts = re.findall(r"[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+|[A-Z]", plain)
    standard = (_CANONICAL.get(word, word) for part in parts for word in _unglue(part.lower()))
    return " ".join(word for word, _ in groupby(filter(None, standard)))


def _unglue(word: str) -> Iterable[str]:
    """Two known words written as one: hotelname."""
    cuts = range(2, len(word) - 1) if word not in _CANONICAL else ()
    pairs = ((word[:at], word[at:]) for at in cuts if {word[:at], word[at:]} <= _GLUED)
    return next(pairs, (word,))


@lru_cache(maxsize=8192)
def ranks(name: str) -> dict[str, int]:
    """How surely the name fits each role that it fits at all."""
    said = words(name)
    found = {}
    for role, rules in _RULES.items():
        rank = next((rank for rank, pattern in rules if re.fullmatch(pattern, said)), 0)
        if rank and not (role in _NEVER and re.search(rf"\b({_NEVER[role]})\b", said)):
            found[role] = rank
    if re.search(r"(?i)count(?!r)|number.?of|(ratings|stars).num|num.*ratings", name):
        found.pop("stars", None)
    if name.lower().endswith("ratingvalue") and "stars" in found:  # schema.org; not value for money
        found["stars"] = 2
    if name.startswith(OUTER):
        found = {role: rank for role, rank in found.items() if role in _OUTER_ROLES}
        inner = ranks(name.removeprefix(OUTER))
        if "business_id" in found and "business_id" not in inner:  # it may identify the request
            found["business_id"] = min(2, found["business_id"])
        if name == f"{OUTER}key":
            return {"business": 2}
        found |= {role: inner[role] for role in ("source", "scraped") if role in inner}
        if "business" in inner:
            found["business"] = inner["business"] + 1
    return found


@lru_cache(maxsize=8192)
def holds_text(name: str) -> bool:
    found = ranks(name)
    return found.get("text", 0) >= 2 or "liked" in found or "disliked" in found


@lru_cache(maxsize=8192)
def list_rank(name: str) -> int:
    """What a JSON key says of its list: 2 reviews, 1 some wrapper, 0 nothing, -1 never reviews."""
    key = name.rpartition(".")[2]
    said = words(key)
    if re.fullmatch(r"(\w+ )?review( list| items| results| edges)?", said):
        return 1 if key.lower() == "review" else 2
    if not re.fullmatch(
        r"[a-z_][a-zA-Z_]{2,}|[A-Z][a-z]+s|", key
    ):  # perhaps a business: "Star Grill"
        return 0
    if _SIDE_LISTS.search(said):
        return -1
    return int(said == "text" or bool(_WRAPPERS.fullmatch(said)) or "review" in words(name))


def find_name(wanted: str, names: Iterable[str]) -> str | None:
    """The column that a user means: exactly, whatever the case, or without `business.`."""
    names = list(names)
    folded = " ".join(wanted.split()).casefold()
    for test in (
        wanted.__eq__,
        lambda n: n.casefold() == folded,
        lambda n: n.casefold() == OUTER + folded,
    ):
        for name in filter(test, names):
            return name
    return None
