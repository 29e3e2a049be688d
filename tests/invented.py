"""Whole analyses from invented reviews whose opinions are written out, so that no model runs.

    review("Alder Court", "The [carpet] was {worn}. <condition 2>", "Bed bugs! <!pests>", stars=2)

Each string is a sentence. `<topic score>` is an opinion, and `<!kind>` an incident. A sentence's
n-th opinion takes its n-th [target] and its n-th {opinion words}, where there are that many.
"""

import json
import re
import tempfile
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from statistics import fmean

from absa_tui.analysis import Analysis, Scored
from absa_tui.analysis.watch import StoredWatch
from absa_tui.base.read_options import ReadOptions
from absa_tui.pack import NORMS, IncidentKind, Scheme, Topic, load_pack
from absa_tui.reviews import read_reviews
from absa_tui.scores import Incident, Opinion, Sentence, from_sentences

TOPICS = {
    "hotel": (
        Topic("service", "Service in general", "service", names="person"),
        Topic("friendliness", "Friendliness", "service", names="person"),
        Topic("checkin", "Check-in and check-out", "service"),
        Topic("value", "Price and value", "value"),
        Topic("location", "Location", "location"),
        Topic("clean", "Cleanliness", "cleanliness"),
        Topic("pests", "Insects and pests", "cleanliness"),
        Topic("room", "Room in general", "rooms", vague=True),
        Topic("size", "Room size", "rooms"),
        Topic("condition", "Upkeep", "rooms"),
        Topic("bed", "Beds and pillows", "sleep"),
        Topic("street", "Noise from outside", "sleep"),
        Topic("breakfast", "Breakfast", "food", names="dish"),
        Topic("facilities", "Facilities in general", "facilities"),
        Topic("wifi", "Wi-Fi", "facilities"),
        Topic("works", "Building works", "facilities", trusted=False),
        Topic("overall", "Overall verdict", "overall", vague=True),
    ),
    "restaurant": (
        Topic("dish", "Taste and quality", "food", names="dish"),
        Topic("temperature", "Food temperature", "food", names="dish"),
        Topic("drinks", "Drinks", "food", names="dish"),
        Topic("service", "Service in general", "service", names="person"),
        Topic("friendliness", "Friendliness", "service", names="person"),
        Topic("speed", "Speed of service", "service"),
        Topic("prices", "Prices and value", "price"),
        Topic("atmosphere", "Atmosphere", "ambiance"),
        Topic("noise", "Noise", "ambiance"),
        Topic("cleanliness", "Cleanliness", "ambiance"),
        Topic("location", "Location", "location"),
        Topic("overall", "Overall verdict", "overall", vague=True),
    ),
}
INCIDENTS = (
    IncidentKind("illness", "Illness"),
    IncidentKind("allergy", "Allergy"),
    IncidentKind("pests", "Pests"),
    IncidentKind("theft", "Theft"),
    IncidentKind("safety", "Safety"),
)
GENERIC_WORDS = ("food", "meal", "breakfast", "quality", "staff", "service", "waiter", "manager")
SHORT_FORMS = (("guac", "guacamole"),)

_LABEL = re.compile(r" ?<(!?)([a-z]+) ?(\d?)>")


@dataclass(frozen=True)
class Review:
    business: str
    sentences: tuple[str, ...]
    columns: dict


def review(business, *sentences, **columns):
    """`columns` are stars, date, source and any others."""
    return Review(business, sentences, columns)


@cache
def pack_of(domain):
    """The bundled pack's attributes and rating tables under a small format 2 scheme; no norms."""
    pack, topics = load_pack(domain), TOPICS[domain]
    manifest = replace(
        pack.manifest,
        scheme=Scheme(pack.attributes, topics, INCIDENTS, GENERIC_WORDS, SHORT_FORMS),
        topic_thresholds={topic.code: 0.5 for topic in topics},
        incident_thresholds={kind.code: 0.5 for kind in INCIDENTS},
    )
    files = {name: content for name, content in pack.files.items() if name != NORMS}
    return replace(pack, manifest=manifest, files=files)


def scored_of(reviews, domain="hotel", own=(), pack=None):
    pack = pack or pack_of(domain)
    rows, sentences = [], []
    for number, one in enumerate(reviews):
        text, read = _read_review(one, pack.scheme)
        sentences.append(read)
        rows.append({"id": f"review-{number}", "business": one.business, "text": text})
        rows[-1] |= one.columns
        if own:
            rows[-1]["ownership"] = "own" if one.business in own else "competitor"
    present = {name for row in rows for name in row}
    roles = {role: role for role in ("business", "text", "stars", "date", "source")}
    roles = {role: name if name in present else "" for role, name in roles.items()}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "reviews.jsonl")
        path.write_text("\n".join(json.dumps(row, default=str) for row in rows))
        table = read_reviews([path], ReadOptions(roles | {"review_id": "id"}, stars_scale=5))
    assert table.texts(range(len(table))) == [row["text"] for row in rows]
    predicted = [[_mean_score(read)] for read in sentences]
    scores = from_sentences(sentences, len(pack.attributes), predicted)
    return Scored(table, pack, scores, watch=StoredWatch())


def analysis_of(reviews, domain="hotel", own=(), recent=None, pack=None):
    """`own` names the user's own businesses."""
    return Analysis(scored_of(reviews, domain, own, pack), recent=recent)


def _mean_score(sentences):
    return fmean([one.score for each in sentences for one in each.opinions if one.score] or [3])


def _read_review(one, scheme):
    texts, sentences, start = [], [], 0
    for written in one.sentences:
        text, opinions, incidents = _read_sentence(written, scheme)
        sentences.append(Sentence.from_opinions(start, start + len(text), opinions, incidents))
        texts.append(text)
        start += len(text) + 1
    return " ".join(texts), sentences


def _read_sentence(written, scheme):
    text, places = "", {"[": [], "{": []}
    for piece in re.split(r"(\[.*?\]|\{.*?\})", _LABEL.sub("", written)):
        if piece[:1] in places:
            places[piece[0]].append((len(text), len(text) + len(piece) - 2))
            piece = piece[1:-1]
        text += piece
    targets, words = iter(places["["]), iter(places["{"])
    opinions, incidents = [], []
    for is_incident, code, score in _LABEL.findall(written):
        if is_incident:
            incidents.append(Incident([kind.code for kind in scheme.incidents].index(code)))
            continue
        topic = scheme.topic_index(code)
        spans = next(targets, None), next(words, None)
        opinions.append(Opinion(topic, scheme.topic_attributes[topic], int(score), 1.0, *spans))
    return text, opinions, incidents
