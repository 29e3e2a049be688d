"""Labels as rows: a table of text, attribute, score, topic and incident, or the like in JSON."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from absa_tui.base.errors import UserError
from absa_tui.reviews import read_table
from absa_tui.reviews.formats.decoding import encoding_of
from absa_tui.reviews.formats.table import OwnOutputError
from absa_tui.reviews.names import MADE_UP
from absa_tui.scores import NOT_JUDGED
from trainer.datasets.example import Example, LabelledOpinion, States, scored
from trainer.datasets.labels.model import LabelsFile, attribute_name, refuse

_COLUMNS = {
    "text": ("text", "sentence", "review"),
    "attribute": ("attribute", "aspect", "category"),
    "score": ("score", "sentiment", "rating"),
}
_OPTIONAL_COLUMNS = ("topic", "incident")
_NOTHING = {"", "none", "-", "n/a", "na", "null"}
_WHOLE_SCORE = re.compile(r"'?\+?0?([0-5])([.,]0*)?")
_FORMULA_GUARD = re.compile(r"^'(?=[\t\r\n]|\s*([-=+@＝＋－＠]|\{=))")
_SCORES = "Write a whole number from 1 to 5, or 0 for mentioned but not judged."


@dataclass(frozen=True)
class _Row:
    number: int
    text: str
    labels: Sequence[tuple[str, str, str | None]]  # attribute, score and topic, as written
    incidents: str | None = None  # this and a topic are None where the file has no such field
    hard: tuple[str, ...] = ()
    whole: bool = False  # it holds all its sentence's labels


@dataclass
class _Sentence:
    first_row: _Row
    labels: list[tuple[str, int, str]] = field(default_factory=list)  # attribute, score, topic
    incidents: set[str] = field(default_factory=set)


def read_table_labels(path: Path) -> LabelsFile:
    try:
        names, rows = read_table(path)
    except UserError as error:
        if not isinstance(error.__cause__, OwnOutputError):
            raise
        mend = "Export corrections with --table corrections --out FILE.csv"
        raise UserError(f"{path} is a workbook of results, not of labels. {mend}") from error
    columns = _find_columns(path, names)
    named = ((number, {n: cells[at] for n, at in columns.items()}) for number, cells in rows)
    return _gather(path, (_table_row(*numbered) for numbered in named))


def read_json_labels(path: Path) -> LabelsFile:
    return _gather(path, (_json_row(path, *numbered) for numbered in _json_values(path)))


def _table_row(number: int, cells: dict[str, str]) -> _Row:
    label = cells["attribute"], cells["score"], cells.get("topic")
    return _Row(number, _FORMULA_GUARD.sub("", cells["text"]), [label], cells.get("incident"))


def _find_columns(path: Path, names: Sequence[str]) -> dict[str, int]:
    if len(names) == len(_COLUMNS) and all(name.startswith(MADE_UP) for name in names):
        return {column: place for place, column in enumerate(_COLUMNS)}
    plain = [name.lower().strip(" :*#'\"").removesuffix("s") for name in names]
    first_words = [re.split(r"[\s(]", name)[0] for name in plain]  # as in "Score (1-5)"
    places = {name: first_words.index(name) for name in _OPTIONAL_COLUMNS if name in first_words}
    for column, spellings in _COLUMNS.items():
        found = [some.index(s) for some in (plain, first_words) for s in spellings if s in some]
        if not found:
            raise UserError(
                f"{path} has no column '{column}', only: {', '.join(names)}."
                " Head its columns text, attribute and score."
            )
        places[column] = found[0]
    return places


def _json_values(path: Path) -> Iterator[tuple[int, Any]]:
    content, number = path.read_text(encoding_of(path)), 0
    try:
        if content.lstrip().startswith("["):
            yield from enumerate(json.loads(content), 1)
            return
        for number, line in enumerate(content.split("\n"), 1):
            if line.strip():
                yield number, json.loads(line)
    except json.JSONDecodeError as error:
        place = f"row {number}" if number else f"line {error.lineno}"
        mend = "Write one whole JSON object on each line."
        raise UserError(f"{path}, {place}: not valid JSON ({error.msg}). {mend}") from error


def _json_row(path: Path, number: int, value: Any) -> _Row:
    def cell(content: Any) -> str:
        if isinstance(content, list):
            return ", ".join(map(cell, content))
        return "" if content is None else str(content)

    def optional(holder: Any, *keys: str) -> str | None:
        return next((cell(holder[key]) for key in keys if key in holder), None)

    try:
        whole = "attribute" not in value
        labels = value["labels"] if whole else [value]
        written = [
            (cell(label["attribute"]), cell(label.get("score")), optional(label, "topic"))
            for label in labels
        ]
        incidents, hard = optional(value, "incident", "incidents"), tuple(value.get("hard") or ())
        return _Row(number, cell(value["text"]), written, incidents, hard, whole)
    except (KeyError, TypeError, AttributeError) as error:
        form = '{"text": "…", "labels": [{"attribute": "…", "score": 4}]}'
        raise UserError(f"{path}, row {number}: not a labelled sentence. Write {form}") from error


def _name(written: str | None) -> str:
    name = attribute_name(written or "")
    return "" if name in _NOTHING else name


def _label(attribute: str, score: str, topic: str | None) -> tuple[str, int, str] | None:
    """None for "no attribute". Raises ValueError with the fault and its mend."""
    name, score, topic = _name(attribute), score.strip(), _name(topic)
    whole = _WHOLE_SCORE.fullmatch(score)
    if topic and not name:
        raise ValueError(f"the topic '{topic}' has no attribute. Name the one that it is under.")
    if not name:
        if score.lower() in _NOTHING or (whole and int(whole[1]) == NOT_JUDGED):
            return None
        raise ValueError(f"a score of {score} has no attribute. Name one, or clear the score.")
    if re.search("[,;]", name):
        raise ValueError(f"'{name}' names several attributes. Give each a row of its own.")
    if score.lower() == "not judged":
        return name, NOT_JUDGED, topic
    if not whole:
        raise ValueError(f"the score of '{name}' is {score or 'empty'}. {_SCORES}")
    return name, int(whole[1]), topic


def _gather(path: Path, rows: Iterable[_Row]) -> LabelsFile:
    """Rows with one text are one sentence, and the first of them names its dominant attribute."""
    sentences: dict[str | int, _Sentence] = {}
    file = LabelsFile(path, [], [], {})
    faults = []
    for row in rows:
        place, text = f"row {row.number}", " ".join(row.text.split())
        if not text:
            faults.append(f"{path}, {place}: the text is empty. Write it in, or delete the row.")
        sentence = sentences.setdefault(row.number if row.whole else text, _Sentence(row))
        for written in row.labels:
            try:
                if label := _label(*written):
                    attribute, _, topic = label
                    sentence.labels.append(label)
                    file.first_named.setdefault(attribute, place)
                    if topic:
                        file.topics.setdefault((attribute, topic), place)
            except ValueError as fault:
                faults.append(f"{path}, {place}: {fault}")
        for kind in filter(None, map(_name, re.split("[,;]", row.incidents or ""))):
            sentence.incidents.add(kind)
            file.incidents.setdefault(kind, place)
    refuse(faults)
    examples = [_example(sentence) for sentence in sentences.values()]
    places = [f"row {sentence.first_row.number}" for sentence in sentences.values()]
    torn = [p for p, e in zip(places, examples, strict=True) if any(map(_torn, e.states.values()))]
    note = (
        f"{len(torn)} of its sentences (first in {torn[0]}) give one attribute different scores;"
        " any score between them counts as right."
        if torn
        else ""
    )
    return replace(file, examples=examples, places=places, note=note)


def _example(sentence: _Sentence) -> Example:
    row, scores = sentence.first_row, dict[str, list[int]]()
    for attribute, score, _ in sentence.labels:
        scores.setdefault(attribute, []).append(score)
    verdicts = {name: list(filter(None, some)) or some for name, some in scores.items()}
    states = {name: frozenset(range(min(some), max(some) + 1)) for name, some in verdicts.items()}
    opinions = tuple(LabelledOpinion(topic, score) for _, score, topic in sentence.labels if topic)
    # A correction made under a pack that reads no topics or incidents leaves both cells empty.
    left_empty = bool(scores) and not opinions and row.labels[0][2] is not None
    tells_incidents = sentence.incidents or (row.incidents is not None and not left_empty)
    return replace(
        scored(row.text.strip(), dict.fromkeys(scores, 0), row.hard),
        states=states,
        topics=opinions or None,
        incidents=frozenset(sentence.incidents) if tells_incidents else None,
    )


def _torn(states: States) -> bool:
    return len(states) > 1
