"""The labelled sets that a recipe names, split so that no held-out sentence is trained on."""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, field, replace
from operator import attrgetter
from pathlib import Path
from typing import Any

from absa_tui.scoring.words import find_words
from trainer.datasets.example import Example, Passage, held_out, sentence_key
from trainer.datasets.keyed import read_keyed, read_keyed_opinions
from trainer.datasets.labels import read_labels
from trainer.datasets.opinions import (
    LabelledReview,
    TopicAttributes,
    passages_of,
    read_labelled_reviews,
)
from trainer.datasets.public import READERS
from trainer.datasets.recipe import Recipe, files_of, scheme_of
from trainer.datasets.written import read_written

Corpus = Callable[[str, Path], Sequence[Example]]  # a domain's sentences that a keyed file names


def _no_corpus(domain: str, path: Path) -> Sequence[Example]:
    return []


@dataclass(frozen=True)
class LabelledSet:
    """A set holds out either single sentences or whole reviews."""

    name: str
    domain: str
    credit: str
    share: float
    teacher_share: float
    weight: float
    train: list[Passage] = field(default_factory=list)
    validation: list[Example] = field(default_factory=list)
    test: list[Example] = field(default_factory=list)
    validation_reviews: list[LabelledReview] = field(default_factory=list)
    test_reviews: list[LabelledReview] = field(default_factory=list)


def read_sets(recipe: Recipe, data: Path, corpus: Corpus = _no_corpus) -> list[LabelledSet]:
    """Sets that are stored without their text stay empty unless `corpus` supplies it."""
    sets = [_read_set(recipe, data, entry, corpus) for entry in recipe["sets"]]
    tested = {sentence_key(one.text) for labelled in sets for one in labelled.test}
    reserved = reserved_keys(sets)
    return [
        replace(
            labelled,
            train=without(labelled.train, reserved),
            validation=[one for one in labelled.validation if sentence_key(one.text) not in tested],
        )
        for labelled in sets
    ]


def reserved_keys(sets: Sequence[LabelledSet]) -> set[str]:
    """The sentences that nothing may be trained on, labelled or not."""
    sentences = [one for labelled in sets for one in (*labelled.test, *labelled.validation)]
    sentences += [one for s in sets for review in s.test_reviews for one in review.sentences]
    return {sentence_key(one.text) for one in sentences} - {""}


def held_out_businesses(sets: Sequence[LabelledSet]) -> set[str]:
    return {review.business for s in sets for review in (*s.test_reviews, *s.validation_reviews)}


def without(passages: Sequence[Passage], keys: Set[str]) -> list[Passage]:
    """The passages less the sentences that have one of these `sentence_key`s."""
    kept = (tuple(one for one in some if sentence_key(one.text) not in keys) for some in passages)
    return list(filter(None, kept))


def _read_set(recipe: Recipe, data: Path, entry: dict[str, Any], corpus: Corpus) -> LabelledSet:
    domain, kept_back = entry["domain"], entry.get("validation_share", 0)
    shares = entry.get("share", 1.0), entry.get("teacher_share", 0.0)
    empty = LabelledSet(entry["name"], domain, entry["credit"], *shares, entry.get("weight", 1.0))
    attributes = {topic.code: topic.attribute for topic in scheme_of(recipe, data, domain).topics}
    paths = files_of(entry, data, "train")
    if entry["format"] == "written":
        return replace(empty, train=[p for path in paths for p in read_written(path, attributes)])
    if entry["format"] == "keyed opinions":
        read = (read_keyed_opinions(path, corpus(domain, path), attributes) for path in paths)
        return replace(empty, train=[passage for some in read for passage in some])
    if entry["format"] == "reviews":
        reviews = _reviews(data, entry, "train", attributes)
        unit = attrgetter(entry.get("held_out_by", "business"))
        return replace(
            empty,
            train=passages_of(r.sentences for r in reviews if not held_out(unit(r), kept_back)),
            validation_reviews=[r for r in reviews if held_out(unit(r), kept_back)],
            test_reviews=_reviews(data, entry, "test", attributes),
        )
    train, test = (_sentences(data, entry, part, corpus) for part in ("train", "test"))
    return replace(
        empty,
        train=[(one,) for one in train],
        validation=[one for one in train if held_out(one.text, kept_back)],
        test=test + [one for one in train if held_out(one.text, entry.get("test_share", 0))],
    )


def _reviews(
    data: Path, entry: dict[str, Any], part: str, attributes: TopicAttributes
) -> list[LabelledReview]:
    return [
        review
        for path in files_of(entry, data, part)
        for review in read_labelled_reviews(path, entry["domain"], attributes)
    ]


def _sentences(data: Path, entry: dict[str, Any], part: str, corpus: Corpus) -> list[Example]:
    examples: list[Example] = []
    for path in files_of(entry, data, part):
        if entry["format"] == "labels":
            examples += read_labels([path])
        elif entry["format"] == "keyed":
            examples += read_keyed(path, corpus(entry["domain"], path))
        else:
            examples += READERS[entry["format"]](path, entry["domain"])
    counts = find_words([example.text for example in examples]).counts
    return [example for example, count in zip(examples, counts, strict=True) if count]
