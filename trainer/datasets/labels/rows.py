"""Labels as rows: a table of text, attribute and score, or JSON with a list of labels."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from absa_tui.base.errors import UserError
from absa_tui.reviews import read_table
from absa_tui.reviews.formats.decoding import encoding_of
from absa_tui.reviews.formats.table import OwnOutputError
from absa_tui.reviews.names import MADE_UP
from trainer.datasets.example import NOT_JUDGED, Example, States, scored
from trainer.datasets.labels.model import LabelsFile, attribute_name, refuse

_COLUMNS = {
    "text": ("text", "sentence", "review"),
    "attribute": ("attribute", "aspect", "category"),
    "score": ("score", "sentiment", "rating"),
}
_NO_ATTRIBUTE = {"", "none", "-", "n/a", "na", "null"}
_WHOLE_SCORE = re.compile(r"'?\+?0?([0-5])([.,]0*)?")
_FORMULA_GUARD = re.compile(r"^'(?=[\t\r\n]|\s*([-=+@＝＋－＠]|\{=))")
_SCORES = "Write a whole number from 1 to 5, or 0 for mentioned but not judged."


@dataclass(frozen=True)
class _Row:
    number: int
    text: str
    labels: Sequence[tuple[str, str]]  # attribute and score, as written
    hard: tuple[str, ...] = ()
    whole: bool = False  # it holds all its sentence's labels


def read_table_labels(path: Path) -> LabelsFile:
    try:
        names, rows = read_table(path)
    except UserError as error:
        if not isinstance(error.__cause__, OwnOutputError):
            raise
        mend = "Export corrections with --table corrections --out FILE.csv"
        raise UserError(f"{path} is a workbook of results, not of labels. {mend}") from error
    text, attribute, score = _find_columns(path, names)
    return _gather(
        path,
        (
            _Row(number, _FORMULA_GUARD.sub("", cells[text]), [(cells[attribute], cells[score])])
            for number, cells in rows
        ),
    )


def read_json_labels(path: Path) -> LabelsFile:
    return _gather(path, (_json_row(path, *numbered) for numbered in _json_values(path)))


def _find_columns(path: Path, names: Sequence[str]) -> list[int]:
    if len(names) == len(_COLUMNS) and all(name.startswith(MADE_UP) for name in names):
        return list(range(len(_COLUMNS)))
    plain = [name.lower().strip(" :*#'\"").removesuffix("s") for name in names]
    first_words = [re.split(r"[\s(]", name)[0] for name in plain]  # as in "Score (1-5)"
    places = []
    for column, spellings in _COLUMNS.items():
        found = [some.index(s) for some in (plain, first_words) for s in spellings if s in some]
        if not found:
            raise UserError(
                f"{path} has no column '{column}', only: {', '.join(names)}."
                " Head its columns text, attribute and score."
            )
        places.append(found[0])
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
        return "" if content is None else str(content)

    try:
        whole = "attribute" not in value
        labels = value["labels"] if whole else [value]
        pairs = [(cell(label["attribute"]), cell(label.get("score"))) for label in labels]
        return _Row(number, cell(value["text"]), pairs, tuple(value.get("hard") or ()), whole)
    except (KeyError, TypeError, AttributeError) as error:
        form = '{"text": "…", "labels": [{"attribute": "…", "score": 4}]}'
        raise UserError(f"{path}, row {number}: not a labelled sentence. Write {form}") from error


def _label(attribute: str, score: str) -> tuple[str, int] | None:
    """None for "no attribute". Raises ValueError with the fault and its mend."""
    name, score = attribute_name(attribute), score.strip()
    whole = _WHOLE_SCORE.fullmatch(score)
    if name in _NO_ATTRIBUTE:
        if score.lower() in _NO_ATTRIBUTE or (whole and int(whole[1]) == NOT_JUDGED):
            return None
        raise ValueError(f"a score of {score} has no attribute. Name one, or clear the score.")
    if re.search("[,;]", name):
        raise ValueError(f"'{name}' names several attributes. Give each a row of its own.")
    if score.lower() == "not judged":
        return name, NOT_JUDGED
    if not whole:
        raise ValueError(f"the score of '{name}' is {score or 'empty'}. {_SCORES}")
    return name, int(whole[1])


def _gather(path: Path, rows: Iterable[_Row]) -> LabelsFile:
    """Rows with one text are one sentence, and the first of them names its dominant attribute."""
    sentences: dict[str | int, tuple[_Row, dict[str, list[int]]]] = {}
    first_named: dict[str, str] = {}
    faults = []
    for row in rows:
        place, text = f"row {row.number}", " ".join(row.text.split())
        if not text:
            faults.append(f"{path}, {place}: the text is empty. Write it in, or delete the row.")
        _, scores = sentences.setdefault(row.number if row.whole else text, (row, {}))
        for written in row.labels:
            try:
                if label := _label(*written):
                    scores.setdefault(label[0], []).append(label[1])
                    first_named.setdefault(label[0], place)
            except ValueError as fault:
                faults.append(f"{path}, {place}: {fault}")
    refuse(faults)
    examples = [_example(row, scores) for row, scores in sentences.values()]
    places = [f"row {row.number}" for row, _ in sentences.values()]
    torn = [p for p, e in zip(places, examples, strict=True) if any(map(_torn, e.states.values()))]
    note = (
        f"{len(torn)} of its sentences (first in {torn[0]}) give one attribute different scores;"
        " any score between them counts as right."
        if torn
        else ""
    )
    return LabelsFile(path, examples, places, first_named, note)


def _example(row: _Row, scores: dict[str, list[int]]) -> Example:
    verdicts = {name: list(filter(None, some)) or some for name, some in scores.items()}
    states = {name: frozenset(range(min(some), max(some) + 1)) for name, some in verdicts.items()}
    return replace(scored(row.text.strip(), dict.fromkeys(scores, 0), row.hard), states=states)


def _torn(states: States) -> bool:
    return len(states) > 1
