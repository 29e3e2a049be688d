"""Find the common words that an unknown word stands for: "baaaad", "servise", "neveragain"."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

SHORTEST_TYPO = 5  # letters; a shorter word is one slip away from too many others
SHORTEST_COMPOUND = 7
_SHORT_PARTS = frozenset(["no", "so", "go", "to", "do", "my", "of", "it", "is", "be", "in", "up"])
_REPEATS = re.compile(r"(.)\1+")


def skeleton(word: str) -> str:
    """The word with no character twice in a row."""
    return _REPEATS.sub(r"\1", word)


def _deletions(word: str) -> Iterator[str]:
    """People seldom mistype a first letter, and names would turn into words if it could go."""
    return (word[:place] + word[place + 1 :] for place in range(1, len(word)))


class Speller:
    """Symmetric deletion, as in SymSpell, whose library knows neither stretching nor our words.

    `words` come most frequent first, and the most frequent match wins.
    """

    def __init__(self, words: Sequence[str]) -> None:
        self._words = words
        self._ranks = {word: rank for rank, word in enumerate(words)}

    @cached_property
    def _by_skeleton(self) -> dict[str, str]:
        return {skeleton(word): word for word in reversed(self._words)}

    @cached_property
    def _by_deletion(self) -> dict[str, str]:
        return {
            shorter: word
            for word in reversed(self._words)
            if len(word) >= SHORTEST_TYPO
            for shorter in _deletions(word)
        }

    def respell(self, word: str, most: int) -> list[str]:
        """At most `most` common words; none where nothing is near. `word` is in lower case."""
        if unstretched := self._by_skeleton.get(skeleton(word)):
            return [unstretched]
        if len(word) >= SHORTEST_TYPO and (mended := self._one_slip_away(word)):
            return [mended]
        return self._parts(word, most) if len(word) >= SHORTEST_COMPOUND else []

    def _one_slip_away(self, word: str) -> str | None:
        shorter = list(_deletions(word))
        near = [self._by_deletion.get(form) for form in (word, *shorter)]
        near += [form for form in shorter if form in self._ranks]
        return min(filter(None, near), key=self._ranks.__getitem__, default=None)

    def _parts(self, word: str, most: int) -> list[str]:
        """The fewest common words that spell it, as in a hashtag."""
        splits: dict[int, list[str]] = {0: []}
        for start in range(len(word)):
            if start not in splits or len(splits[start]) == most:
                continue
            for end in range(start + 2, len(word) + 1):
                part = word[start:end]
                is_word = part in self._ranks and (len(part) > 2 or part in _SHORT_PARTS)
                if is_word and (end not in splits or len(splits[start]) + 1 < len(splits[end])):
                    splits[end] = [*splits[start], part]
        return splits.get(len(word), [])
