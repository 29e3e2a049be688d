"""Tests of text as people type and mean it: does each get the right side of 3?"""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from absa_tui.reviews import own_words
from absa_tui.scores import NEUTRAL_SCORE, Sentence
from absa_tui.scoring.scorer import Scorer

OWN_TESTS = Path(__file__).parents[1] / "labels" / "typed-test.jsonl"

# The other kinds are about meaning.
_ABOUT_FORM = {
    "all caps",
    "apostrophes",
    "emoji",
    "emoji only",
    "hashtags",
    "misspellings",
    "no space or no stop",
    "owner reply in the text",
    "scores in the text",
    "short English and dish names",
    "split n't",
    "stretched words",
    "translated by Google",
}


@dataclass(frozen=True)
class Case:
    kind: str
    text: str
    want: Mapping[str | None, int]  # by attribute, or None for all: 1, -1, or 0 for not judged

    @property
    def group(self) -> str:
        return "spelling and form" if self.kind in _ABOUT_FORM else "meaning"


def read_cases(path: Path, domain: str) -> Iterator[Case]:
    for row in map(json.loads, path.read_bytes().splitlines()):
        if row["domain"] == domain:
            want = row["want"]
            yield Case(row["kind"], row["text"], want if isinstance(want, dict) else {None: want})


def passes(scorer: Scorer, cases: Sequence[Case]) -> list[bool]:
    read = scorer.score_reviews([own_words(case.text) for case in cases]).by_review()
    return [
        all(
            _side(sentences, attribute, scorer.pack.attributes) == want
            for attribute, want in case.want.items()
        )
        for case, sentences in zip(cases, read, strict=True)
    ]


def _side(
    sentences: Sequence[Sentence], wanted: str | None, attributes: Sequence[str]
) -> int | None:
    """0 for not judged; None for a mean of exactly 3, which no case wants."""
    scores = [
        mention.score
        for sentence in sentences
        for mention in sentence.mentions
        if mention.score and wanted in (None, attributes[mention.attribute])
    ]
    if not scores:
        return 0
    if fmean(scores) == NEUTRAL_SCORE:
        return None
    return 1 if fmean(scores) > NEUTRAL_SCORE else -1
