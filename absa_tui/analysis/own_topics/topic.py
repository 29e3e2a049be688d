"""A topic as its user defined it. It holds words, not indices, so that it outlives any model."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from absa_tui.base.errors import UserError

_TERM = re.compile(r"[^\W_](?:[^,;|\n]*[^\W_])?")


class SentenceMark(NamedTuple):
    text: str
    phrase: str  # the target or opinion words in it that were in question, in lower case
    belongs: bool


@dataclass(frozen=True)
class OwnTopic:
    name: str
    words: tuple[str, ...]  # words or phrases, given or ticked
    attribute: str | None = None  # by default, that of most of its opinions
    crossed: tuple[str, ...] = ()  # words
    crossed_topics: tuple[str, ...] = ()  # the codes of the pack's that it must not take in whole
    sentences: tuple[SentenceMark, ...] = ()

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise UserError("A topic needs a name.")
        if not self.words:
            raise UserError(f"The topic '{self.name}' needs at least one word.")

    @property
    def key(self) -> str:
        """Two topics of one key are one."""
        return self.name.strip().casefold()

    def marking_word(self, word: str, belongs: bool | None) -> "OwnTopic":
        """None takes a mark back."""
        words, crossed = (tuple(w for w in own if w != word) for own in (self.words, self.crossed))
        return replace(
            self,
            words=(*words, word) if belongs else words,
            crossed=(*crossed, word) if belongs is False else crossed,
        )

    def marking_topic(self, code: str, belongs: bool | None) -> "OwnTopic":
        others = tuple(one for one in self.crossed_topics if one != code)
        return replace(self, crossed_topics=(*others, code) if belongs is False else others)

    def marking_sentence(self, text: str, phrase: str, belongs: bool | None) -> "OwnTopic":
        others = tuple(mark for mark in self.sentences if mark[:2] != (text, phrase))
        added = () if belongs is None else (SentenceMark(text, phrase, belongs),)
        return replace(self, sentences=others + added)


def terms_in(text: str) -> tuple[str, ...]:
    """From a list with commas between, or from a search line."""
    return tuple(dict.fromkeys(_TERM.findall(text.replace(" OR ", ",").lower())))
