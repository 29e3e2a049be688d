"""From a target's words to the dish, person or thing that it names, however it is spelt."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from absa_tui.answers import english
from absa_tui.answers.spans import Said, Usage
from absa_tui.base.stems import stem
from absa_tui.pack import Scheme

Name = tuple[str, ...]  # stems

_LONGEST_NAME = 5  # words
_SHORTEST_MISSPELT = 7  # letters; "batter" is no slip for "butter"
_BEFORE_PLACE = ("the", "at", "in", "this")
_AND = {"n": "and", "'n": "and"}


class Namer:
    def __init__(self, scheme: Scheme, known: Usage) -> None:
        self._generic = frozenset(map(stem, scheme.generic_words))
        self._long_forms = {stem(short): full for short, full in scheme.short_forms}
        self._known = known

    def _is_generic(self, word: str) -> bool:
        return word in english.FUNCTION_WORDS or stem(word) in self._generic

    def thing(self, target: str) -> tuple[Name, str]:
        """Its name and its spelling; both empty for "the food" or "Mexican food"."""
        words = english.words_of(target)
        while "of" in words and all(map(self._is_generic, words[: words.index("of")])):
            words = words[words.index("of") + 1 :]  # "portion of fries"
        while words and (words[0] in english.FUNCTION_WORDS or words[0].isdigit()):
            words = words[1:]
        if not 0 < len(words) <= _LONGEST_NAME or self._is_generic(words[-1]):
            return (), ""
        words = [self._long_forms.get(stem(w), _AND.get(w, w)) for w in words]
        parts = (part for word in words for part in word.split("-"))
        return tuple(stem(_AND.get(part, part)) for part in parts), " ".join(words)

    def people(self, said: Said, business: str) -> Iterator[str]:
        """The first word of each name, in "our server Maria" or "Mr Dulay and Anna Kim".

        In "the Palomar" and "Hyatt staff" the name is a place's.
        """
        of_business, name_ends = english.words_of(business), None
        for match in english.WORD.finditer(said.text, *said.target):
            word = match[0].removesuffix("'s").removesuffix("’s")
            if not self._is_name(word) or word.lower() in of_business:
                continue
            goes_on, name_ends = name_ends == match.start() - 1, match.end()
            after = english.WORD.match(said.text, match.end() + 1, said.target[1])
            is_place = said.word_before(match.start()) in _BEFORE_PLACE or (
                after and stem(after[0].lower()) in self._generic
            )
            if not (goes_on or is_place):
                yield word

    def _is_name(self, word: str) -> bool:
        is_shouted = word.isupper() and len(word) != 2  # but "JJ" is a name
        is_common = word.lower() in english.TITLES or any(
            map(self._is_generic, word.lower().split("-"))
        )
        return self._known.is_proper(word) and not (is_shouted or is_common)


def merged_names(reviews: Mapping[Name, int]) -> dict[Name, Name]:
    """What each name counts under, given how many reviews use it.

    "cheese cake" is "cheesecake", a slip is the commoner word, and a variety that one review
    names ("smoked trout taco") counts under the plainer name that others use.
    """
    words = Counter[str]()
    for name, count in reviews.items():
        words.update(dict.fromkeys(name, count))
    mended = _mended(words)
    first_of: dict[str, Name] = {}
    merged, totals = {}, Counter[Name]()
    for name in sorted(reviews, key=lambda name: (-reviews[name], name)):
        merged[name] = first_of.setdefault(_compact(mended[word] for word in name), name)
        totals[merged[name]] += reviews[name]
    for name, under in merged.items():
        if totals[under] == 1 and not {"and", "with"}.intersection(name):
            plainer = (first_of.get(_compact(name[start:])) for start in range(1, len(name)))
            merged[name] = next((one for one in plainer if one and totals[one] > 1), under)
    return merged


def _compact(stems: Iterable[str]) -> str:
    """Without the e's that a stem drops at the end of a word, and keeps inside one."""
    return "".join(stems).replace("e", "")


def _mended(words: Counter[str]) -> dict[str, str]:
    """Each word, or a commoner one with one letter more, fewer or different."""
    mended, by_gap = {}, dict[str, str]()
    for word in sorted(words, key=lambda word: (-words[word], word)):
        gaps = [word]
        if len(word) >= _SHORTEST_MISSPELT:
            gaps += [word[:place] + word[place + 1 :] for place in range(1, len(word))]
        mended[word] = next((by_gap[gap] for gap in gaps if gap in by_gap), word)
        if mended[word] == word:
            by_gap.update(dict.fromkeys(gaps, word))
    return mended
