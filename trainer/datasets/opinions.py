"""Whole reviews labelled with opinions and incidents, and the attribute labels that those imply."""

import csv
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from absa_tui.pack import ENGLISH, OVERALL, Topic
from absa_tui.scores import NOT_JUDGED, Place
from absa_tui.scoring.passages import cut_passages
from absa_tui.scoring.sides import DISLIKED, LIKED, NO_SIDE
from absa_tui.scoring.words import find_words
from trainer.datasets.example import (
    ANYTHING,
    MIXED,
    NO_VERDICT,
    Example,
    LabelledOpinion,
    Passage,
    Span,
    States,
)

TopicAttributes = Mapping[str, str]  # a topic's code to its attribute


@dataclass(frozen=True)
class LabelledReview:
    business: str
    text: str
    liked: Place | None
    disliked: Place | None
    starts: tuple[int, ...]  # of its sentences, in the text
    sentences: tuple[Example, ...]
    language: str = ENGLISH

    @property
    def has_topics(self) -> bool:
        """Some reviews are labelled for incidents alone."""
        return self.sentences[0].topics is not None


def read_topics(path: Path, domain: str) -> tuple[Topic, ...]:
    rows = csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t")
    return tuple(
        Topic(row["topic"], row["name"], row["attribute"])
        for row in rows
        if row["domain"] == domain
    )


def with_opinions(
    text: str, opinions: Sequence[LabelledOpinion], attributes: TopicAttributes
) -> Example:
    """Opinion labels skip most mentions that carry no verdict, so those are left open."""
    scores: dict[str, set[int]] = {}
    for opinion in opinions:
        scores.setdefault(attributes[opinion.topic], set()).add(opinion.score)
    states = {attribute: _states(some) for attribute, some in scores.items()}
    if OVERALL in states and len(states) > 1:
        states[OVERALL] |= NO_VERDICT  # as an attribute it is for verdicts that name no other
    return Example(
        text,
        states,
        unlisted=NO_VERDICT,
        dominant=next((name for name in states if name != OVERALL), None),
        targets=tuple(Span(*o.target, attributes[o.topic]) for o in opinions if o.target),
        opinions=tuple(Span(*o.words, attributes[o.topic]) for o in opinions if o.words),
        topics=tuple(opinions),
    )


def _states(scores: set[int]) -> States:
    judged = scores - {NOT_JUDGED} or scores
    return MIXED if min(judged) < 3 < max(judged) else frozenset(judged)


def _place(written: Sequence[int] | None) -> Place | None:
    return (written[0], written[1]) if written else None


def _sentence(row: dict[str, Any], labels: dict[str, Any], attributes: TopicAttributes) -> Example:
    text = row["text"][labels["start"] : labels["end"]]
    example = Example(text, {}, unlisted=ANYTHING)
    if "opinions" in labels:
        opinions = [
            LabelledOpinion(
                one["topic"], one["score"], *map(_place, (one["target"], one["opinion"]))
            )
            for one in labels["opinions"]
        ]
        example = with_opinions(text, opinions, attributes)
    side = NO_SIDE
    for part, mark in ((row["liked"], LIKED), (row["disliked"], DISLIKED)):
        if part and part[0] <= labels["start"] < part[1]:
            side = mark
    return replace(example, incidents=frozenset(labels["incidents"]), side=side)


def read_labelled_reviews(
    path: Path, domain: str, attributes: TopicAttributes
) -> list[LabelledReview]:
    return [
        LabelledReview(
            row["business"],
            row["text"],
            _place(row["liked"]),
            _place(row["disliked"]),
            tuple(labels["start"] for labels in row["sentences"]),
            tuple(_sentence(row, labels, attributes) for labels in row["sentences"]),
            row.get("language", ENGLISH),
        )
        for row in map(json.loads, path.read_bytes().splitlines())
        if row["domain"] == domain
    ]


def passages_of(reviews: Iterable[Sequence[Example]]) -> list[Passage]:
    """Each review's sentences, cut into passages as the app cuts them."""
    listed = list(reviews)
    sentences = [sentence for review in listed for sentence in review]
    lengths = find_words([sentence.text for sentence in sentences]).counts
    cut = cut_passages(lengths, np.array([len(review) for review in listed], np.int64))
    return [tuple(sentences[a:b]) for a, b in pairwise(cut.first_sentences.tolist())]
