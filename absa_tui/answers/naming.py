"""From a target's words to the dish, person or thing that it names, however it is spelt."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import takewhile

from absa_tui.answers.grammar import WORD, Grammar, phrase_of
from absa_tui.answers.spans import Said, Usage
from absa_tui.pack import Scheme

Name = tuple[str, ...]  # stems, with the kind of thing last: "fish taco", "poisson de soupe"

_LONGEST_NAME = 5  # words
_SHORTEST_MISSPELT = 7  # letters; "batter" is no slip for "butter"
_JOINED = "&"  # in a name, for "and" or "with" in any language


class Namer:
    """For one language."""

    def __init__(self, scheme: Scheme, known: Usage, grammar: Grammar) -> None:
        generic = [*scheme.generic_words, *grammar.rules.generic_words.split()]
        self._generic = frozenset(map(grammar.stem, generic))
        self._spellings = {grammar.stem(short): full for short, full in scheme.short_forms}
        self._spellings |= dict.fromkeys(map(grammar.stem, grammar.and_words), grammar.and_word)
        self._known, self._grammar = known, grammar
        self.thing = cache(self._thing)

    def _is_generic(self, word: str) -> bool:
        return word in self._grammar.function_words or self._grammar.stem(word) in self._generic

    def _thing(self, target: str) -> tuple[Name, str]:
        """Its name and its spelling; both empty for "the food" or "Mexican food"."""
        grammar, words = self._grammar, self._grammar.words_of(target)
        generic = list(takewhile(self._is_generic, words))
        portions = [end for end, word in enumerate(generic, 1) if word in grammar.of_words]
        words = words[max(portions, default=0) :]  # "portion of fries"
        while words and (words[0] in grammar.function_words or words[0].isdigit()):
            words = words[1:]
        order = 1 if grammar.rules.head_last else -1
        if not 0 < len(words) <= _LONGEST_NAME or self._is_generic(words[::order][-1]):
            return (), ""
        words = [self._spellings.get(grammar.stem(word), word) for word in words]
        parts = [part for word in words for part in word.split("-")][::order]
        name = (_JOINED if part in grammar.joining_words else grammar.stem(part) for part in parts)
        return tuple(name), phrase_of(words)

    def people(self, said: Said, business: str) -> Iterator[str]:
        """The first word of each name, in "our server Maria" or "Mr Dulay and Anna Kim".

        In "the Palomar" and "Hyatt staff" the name is a place's.
        """
        grammar = self._grammar
        of_business, name_ends = grammar.words_of(business), None
        for match in WORD.finditer(said.text, *said.target):
            word = grammar.without_elision(match[0]).removesuffix("'s").removesuffix("’s")
            if not self._is_name(word) or word.lower() in of_business:
                continue
            goes_on, name_ends = name_ends == match.start() - 1, match.end()
            before = said.word_before(match.start())
            after = WORD.match(said.text, match.end() + 1, said.target[1])
            is_place = before in grammar.before_place or (
                after and grammar.stem(after[0].lower()) in self._generic
            )
            is_introduced = before in grammar.titles or grammar.stem(before) in self._generic
            if not (goes_on or is_place) and (is_introduced or not grammar.rules.capital_nouns):
                yield word

    def _is_name(self, word: str) -> bool:
        is_shouted = word.isupper() and len(word) != 2  # but "JJ" is a name
        is_common = word.lower() in self._grammar.titles or any(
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
        if totals[under] == 1 and _JOINED not in name:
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
