"""Readers for the public sets that people labelled, one function per file format."""

import ast
import csv
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

from absa_tui.scores import NOT_JUDGED
from trainer.datasets.categories import Annotation, combine, polarity
from trainer.datasets.example import ANYTHING, Example, Span, States

_CLINGS_LEFT = re.compile(r"n't$|'(s|re|ve|ll|d|m)$|[.,!?;:)%]+$", re.IGNORECASE)

# ABSITA's aspects are broad, so each stands for the categories that it may hold.
_ABSITA = {
    "cleanliness": ["cleanliness"],
    "comfort": ["room_amenities"],
    "amenities": ["room_amenities", "facilities"],
    "staff": ["service"],
    "value": ["price"],
    "wifi": ["room_amenities"],
    "location": ["location"],
    "other": ["", "facilities"],
}


def _detokenise(tokens: Sequence[str]) -> tuple[str, list[tuple[int, int]]]:
    """Join tokens the way people type, and say where each one landed."""
    text, places = "", []
    for token in tokens:
        if text and not _CLINGS_LEFT.match(token) and text[-1] not in "($":
            text += " "
        places.append((len(text), len(text) + len(token)))
        text += token
    return text, places


def _retype(tokenised: str) -> str:
    closed = re.sub(r"(\w) ' (t|s|re|ve|ll|d|m)\b", r"\1'\2", tokenised)
    return _detokenise(closed.split())[0]


def _locate(text: str, phrase: str | None, near: int = 0) -> tuple[int, int] | None:
    if not phrase or phrase == "NULL":
        return None
    pattern = rf"(?<!\w){re.escape(_retype(phrase))}(?!\w)"
    found = [match.span() for match in re.finditer(pattern, text, re.IGNORECASE)]
    return min(found, key=lambda span: abs(span[0] - near), default=None)


def _phrase(text: str, element: ElementTree.Element, role: str) -> tuple[int, int] | None:
    return _locate(text, element.get(role), int(element.get(f"{role}_from") or 0))


def _covering(places: Sequence[tuple[int, int]], first: int, end: int) -> tuple[int, int] | None:
    return (places[first][0], places[end - 1][1]) if 0 <= first < end <= len(places) else None


def _offsets(element: ElementTree.Element) -> tuple[int, int] | None:
    start, end = int(element.get("from", 0)), int(element.get("to", 0))
    return (start, end) if end > start else None


def _sentences(path: Path) -> Iterator[tuple[str, ElementTree.Element]]:
    for sentence in ElementTree.parse(path).iter("sentence"):
        if sentence.get("OutOfScope") != "TRUE":
            yield sentence.findtext("text", ""), sentence


def _annotations(sentence: ElementTree.Element, tag: str) -> list[Annotation]:
    return [
        Annotation(one.attrib["category"], polarity(one.attrib["polarity"]), _offsets(one))
        for one in sentence.iter(tag)
    ]


def read_semeval14(path: Path, domain: str) -> Iterator[Example]:
    """Categories and, apart from them, every target. The set has no location class."""
    for text, sentence in _sentences(path):
        annotations = _annotations(sentence, "aspectCategory")
        example = combine(text, annotations, domain, marks_opinions=False)
        places = filter(None, map(_offsets, sentence.iter("aspectTerm")))
        yield replace(
            example,
            states={"location": ANYTHING, "overall": ANYTHING, **example.states},
            targets=tuple(Span(*place) for place in places),
        )


def read_semeval16(path: Path, domain: str) -> Iterator[Example]:
    for text, sentence in _sentences(path):
        yield combine(text, _annotations(sentence, "Opinion"), domain, marks_opinions=False)


def read_mams(path: Path, domain: str) -> Iterator[Example]:
    for text, sentence in _sentences(path):
        annotations = _annotations(sentence, "aspectCategory")
        example = combine(text, annotations, domain, marks_targets=False, marks_opinions=False)
        yield replace(example, states={"location": ANYTHING, "overall": ANYTHING, **example.states})


def read_oats(path: Path, domain: str) -> Iterator[Example]:
    """Phrases are found again by their words, since many of the set's offsets are wrong."""
    for review in ElementTree.parse(path).iter("Review"):
        if review.find(".//Opinion") is None:  # never labelled, which is not "no opinion"
            continue
        for sentence in review.iter("sentence"):
            text = _retype(sentence.findtext("text", ""))
            annotations = [
                Annotation(
                    one.attrib["category"],
                    polarity(one.attrib["polarity"]),
                    _phrase(text, one, "target"),
                    _phrase(text, one, "opinion_phrase"),
                )
                for one in sentence.iter("Opinion")
                if one.get("category") and one.get("polarity")
            ]
            yield combine(text, annotations, domain)


def read_memd(path: Path, domain: str) -> Iterator[Example]:
    for row in json.loads(path.read_bytes()):
        text, places = _detokenise(row["raw_words"].split())
        annotations = [
            Annotation(
                quad["category"],
                polarity(quad["sentiment"]),
                _covering(places, quad["aspect"]["from"], quad["aspect"]["to"]),
                _covering(places, quad["opinion"]["from"], quad["opinion"]["to"]),
            )
            for quad in row["quadruples"]
        ]
        yield combine(text, annotations, domain)


def _valence_states(valence: float) -> States:
    """Five equal bins over 1-9; a valence close to an edge allows both sides."""
    scores = {min(max(int((valence + slack - 1) / 1.6) + 1, 1), 5) for slack in (-0.35, 0.35)}
    return frozenset(scores | {NOT_JUDGED} if scores == {3} else scores)


def read_dimabsa(path: Path, domain: str) -> Iterator[Example]:
    for row in map(json.loads, path.read_bytes().splitlines()):
        text, annotations = _retype(row["Text"]), []
        for quad in row["Quadruplet"]:
            valence = float(quad["VA"].split("#")[0])
            target = _locate(text, quad["Aspect"])
            opinion = _locate(text, quad["Opinion"], target[0] if target else 0)
            states = _valence_states(valence)
            annotations.append(Annotation(quad["Category"], states, target, opinion, valence))
        yield combine(text, annotations, domain)


def read_aste(path: Path, domain: str) -> Iterator[Example]:
    """Spans only: the set has no categories."""
    for line in path.read_text("utf-8").splitlines():
        tokens, triplets = line.split("####")
        text, places = _detokenise(tokens.split())
        targets, opinions = (
            tuple(
                Span(places[t[role][0]][0], places[t[role][-1]][1])
                for t in ast.literal_eval(triplets)
            )
            for role in (0, 1)
        )
        yield Example(text, {}, unlisted=ANYTHING, targets=targets, opinions=opinions)


def read_absita(path: Path, domain: str) -> Iterator[Example]:
    for row in csv.DictReader(path.read_text("utf-8").splitlines(), delimiter=";"):
        annotations = [
            Annotation(category, polarity(sign))
            for aspect, categories in _ABSITA.items()
            for sign in ("positive", "negative")
            for category in categories
            if row[f"{aspect}_{sign}"] == "1"
        ]
        text = _retype(row["sentence"])
        yield combine(text, annotations, domain, marks_targets=False, marks_opinions=False)


def read_m_absa(path: Path, domain: str) -> Iterator[Example]:
    """Only its text: the labels are those of English originals, some of which are tests."""
    for line in path.read_text("utf-8").splitlines():
        yield Example(line.partition("####")[0], {}, unlisted=ANYTHING)


READERS = {
    "m-absa": read_m_absa,
    "absita": read_absita,
    "semeval14": read_semeval14,
    "semeval16": read_semeval16,
    "mams": read_mams,
    "oats": read_oats,
    "memd": read_memd,
    "dimabsa": read_dimabsa,
    "aste": read_aste,
}
