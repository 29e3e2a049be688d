"""The paper's vocabulary step: frequent words by part of speech, as a sheet to fill in."""

import csv
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from absa_tui.base.storage import replacing
from trainer.baselines.parsing import Parse
from trainer.baselines.sentences.task import STOP_WORDS

PARTS_OF_SPEECH = {
    "NOUN": "noun",
    "PROPN": "noun",
    "VERB": "verb",
    "ADJ": "adjective",
    "ADV": "adverb",
}
KINDS = {
    "noun": "attribute",
    "noun phrase": "attribute",
    "verb": "either",  # "greeted" names an attribute, "impressed" a sentiment
    "adjective": "sentiment",
    "adverb": "sentiment",
}
LONGEST_PHRASE = 3


class WordCandidate(NamedTuple):
    word: str
    part_of_speech: str
    kind: str
    occurrences: int


def _terms(parse: Parse) -> Iterator[tuple[str, str]]:
    tagged = [
        (word, PARTS_OF_SPEECH.get(tag) if word.isalpha() and word not in STOP_WORDS else None)
        for word, tag in zip(parse.words, parse.tags, strict=True)
    ]
    for part, run in groupby(tagged, key=lambda pair: pair[1]):
        words = [word for word, _ in run]
        if part:
            yield from ((word, part) for word in words if len(word) > 1)
        if part == "noun" and 1 < len(words) <= LONGEST_PHRASE:
            yield " ".join(words), "noun phrase"


def find_candidates(parses: Iterable[Parse], fewest: int) -> list[WordCandidate]:
    """Each word once, under its usual part of speech; the commonest first within each kind."""
    uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for parse in parses:
        for word, part in _terms(parse):
            uses[word][part] += 1
    candidates = []
    for word, parts in uses.items():
        usual = parts.most_common(1)[0][0]
        if parts.total() >= fewest:
            candidates.append(WordCandidate(word, usual, KINDS[usual], parts.total()))
    return sorted(candidates, key=lambda one: (one.kind, -one.occurrences, one.word))


def write_sheet(candidates: Iterable[WordCandidate], path: Path) -> None:
    """Words hold only letters, so none can be taken for a formula."""
    with replacing(path) as partial, partial.open("w", encoding="utf-8-sig", newline="") as file:
        sheet = csv.writer(file)
        sheet.writerow([*WordCandidate._fields, "attribute", "score"])
        sheet.writerows([*candidate, "", ""] for candidate in candidates)
