"""Passages written for training, in a compact form that trainer/labels/README.md describes."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from absa_tui.base.errors import UserError
from absa_tui.scores import Place
from trainer.datasets.example import Example, LabelledOpinion, Passage
from trainer.datasets.opinions import TopicAttributes, with_opinions


def _place(text: str, phrase: str) -> Place | None:
    if not phrase:
        return None
    if whole := re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", text):
        return whole.span()
    start = text.index(phrase)
    return start, start + len(phrase)


def parse_sentence(written: str, attributes: TopicAttributes) -> Example:
    """Such as `A rat ran by. => pests 1 rat|ran by; !pests`."""
    text, _, listed = written.partition(" => ")
    return labelled(text, listed, partial(_place, text), attributes)


def labelled(
    text: str, listed: str, place: Callable[[str], Place | None], attributes: TopicAttributes
) -> Example:
    """A sentence with the `listed` labels. `place` says where a label's target or words are."""
    opinions, incidents = [], set()
    for label in filter(None, map(str.strip, listed.split("; "))):
        if label.startswith("!"):
            incidents.add(label[1:])
            continue
        topic, score, phrases = label.split(" ", 2)
        target, words = (place(phrase.strip()) for phrase in phrases.split("|", 1))
        opinions.append(LabelledOpinion(topic, int(score), target, words))
    return replace(with_opinions(text, opinions, attributes), incidents=frozenset(incidents))


def read_written(path: Path, attributes: TopicAttributes) -> list[Passage]:
    passages = []
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        if not line or line.startswith("# "):
            continue
        try:
            passages.append(tuple(parse_sentence(one, attributes) for one in line.split(" // ")))
        except (ValueError, KeyError) as error:
            raise UserError(f"{path}, line {number}: cannot read its labels ({error}).") from error
    return passages


def written_texts(path: Path) -> list[list[str]]:
    """The sentences of each passage, without their labels."""
    lines = path.read_text("utf-8").splitlines()
    passages = (line.split(" // ") for line in lines if line and not line.startswith("# "))
    return [[one.partition(" => ")[0] for one in passage] for passage in passages]
