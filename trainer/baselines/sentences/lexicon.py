"""The paper's Table 1: the attribute that most words point to, and their mean score."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import TypeVar

from absa_tui.base.errors import UserError
from absa_tui.reviews import read_table
from absa_tui.scores import NEUTRAL_SCORE
from trainer.baselines.sentences.task import NONE, content_words

Phrase = tuple[str, ...]
Listed = TypeVar("Listed")

# The vocabulary sheet's name for each column, then the authors' own.
ATTRIBUTE_COLUMNS = ("attribute", "attribute class")
SCORE_COLUMNS = ("score", "sentiment_five")


@dataclass(frozen=True)
class Lexicon:
    attributes: Mapping[Phrase, str]
    scores: Mapping[Phrase, float]

    def __call__(self, texts: Sequence[str]) -> tuple[list[str], list[int]]:
        """A tie goes to the attribute named first; a mean halfway is rounded away from 3."""
        longest = max(map(len, [*self.attributes, *self.scores]))
        attributes, scores = [], []
        for words in content_words(texts):
            votes = Counter(_look_up(words, self.attributes, longest))
            attributes.append(max(votes, key=votes.__getitem__, default=NONE))
            found = list(_look_up(words, self.scores, longest))
            lean = fmean(found) - NEUTRAL_SCORE if found else 0
            scores.append(NEUTRAL_SCORE + int(lean + (0.5 if lean > 0 else -0.5)))
        return attributes, scores


def _look_up(words: list[str], known: Mapping[Phrase, Listed], longest: int) -> Iterator[Listed]:
    """The longest phrase wins: with "not good" listed, its "good" does not count."""
    start = 0
    while start < len(words):
        phrases = (tuple(words[start : start + size]) for size in range(longest, 0, -1))
        phrase = next((phrase for phrase in phrases if phrase in known), None)
        if phrase:
            yield known[phrase]
        start += len(phrase) if phrase else 1


def read_lexicon(paths: Sequence[Path], attribute_names: Collection[str]) -> Lexicon:
    """Word lists with a `word` column and an attribute or a score. A word's first entry counts.

    Words of a class that is not among `attribute_names` (the authors' "Context") are left out.
    """
    names = {name.lower(): name for name in attribute_names}
    attributes: dict[Phrase, str] = {}
    scores: dict[Phrase, float] = {}
    for path in paths:
        for line, phrase, attribute, score in _entries(path):
            if attribute in names:
                attributes.setdefault(phrase, names[attribute])
            if score:
                scores.setdefault(phrase, _score(score, f"{path}, line {line}"))
    if not attributes:
        raise UserError(
            f"No word in the lists has one of the labels' attributes ({', '.join(sorted(names))}). "
            "Fill in the attribute column, or add a list that does with --lexicon"
        )
    if not scores:
        raise UserError(
            "No word in the lists has a score. "
            "Fill in the score column, or add a list that does with --lexicon"
        )
    return Lexicon(attributes, scores)


def _entries(path: Path) -> Iterator[tuple[int, Phrase, str, str]]:
    header, rows = read_table(path)
    header = [name.strip().lower() for name in header]
    if "word" not in header or not {*ATTRIBUTE_COLUMNS, *SCORE_COLUMNS}.intersection(header):
        raise UserError(
            f"{path}: a word list is a CSV with the columns word, and attribute or score"
        )
    for line, cells in rows:
        row = {name: cell.strip().lower() for name, cell in zip(header, cells, strict=True)}
        attribute, score = (
            next((row[name] for name in columns if name in row), "")
            for columns in (ATTRIBUTE_COLUMNS, SCORE_COLUMNS)
        )
        if (attribute or score) and (phrase := tuple(content_words([row.get("word", "")])[0])):
            yield line, phrase, attribute, score


def _score(cell: str, place: str) -> float:
    try:
        if 1 <= float(cell) <= 5:
            return float(cell)
    except ValueError:
        pass
    raise UserError(f"{place}: the score must be a number from 1 to 5, not {cell!r}")
