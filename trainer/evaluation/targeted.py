"""Hard tests that ask for the polarity of one named target: ARTS, and implicit SemEval-14."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from absa_tui.scores import NOT_JUDGED, Sentence
from trainer.datasets.categories import polarity
from trainer.datasets.example import MIXED, States


@dataclass(frozen=True)
class Question:
    text: str
    start: int
    end: int
    states: States


def read_arts(path: Path) -> Iterator[Question]:
    for row in json.loads(path.read_bytes()).values():
        yield Question(row["sentence"], row["from"], row["to"], polarity(row["polarity"]))


def read_implicit(path: Path) -> Iterator[Question]:
    for sentence in ElementTree.parse(path).iter("sentence"):
        for term in sentence.iter("aspectTerm"):
            states = polarity(term.attrib["polarity"])
            if term.get("implicit_sentiment") == "True" and states != MIXED:
                place = int(term.attrib["from"]), int(term.attrib["to"])
                yield Question(sentence.findtext("text", ""), *place, states)


READERS = {"arts": read_arts, "implicit": read_implicit}


def targeted_accuracy(questions: Sequence[Question], sentences: Sequence[Sentence]) -> float:
    """The answer is the score of the opinion on that target, or else the dominant attribute's."""
    right = 0
    for question, sentence in zip(questions, sentences, strict=True):
        start, end = question.start - sentence.start, question.end - sentence.start
        owners = [
            o for o in sentence.opinions if o.target and o.target[0] < end and start < o.target[1]
        ]
        answers = [one.score for one in owners] + [one.score for one in sentence.mentions]
        right += (answers[0] if answers else NOT_JUDGED) in question.states
    return right / len(questions)
