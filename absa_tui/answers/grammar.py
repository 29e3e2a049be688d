"""The little grammar that phrases, names and searches need, from a pack's rules for a language."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from absa_tui.base.accents import unaccented
from absa_tui.base.stems import stem
from absa_tui.pack import Language

WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")
_NEGATION_REACH = 28  # characters
_NEVER = "(?!)"


def _words(*lists: str) -> frozenset[str]:
    """With their accents and without."""
    listed = " ".join(lists)
    return frozenset([*listed.split(), *unaccented(listed).split()])


def _any_of(phrases: Iterable[str]) -> str:
    patterns = (re.escape(phrase).replace("'", "['’]") for phrase in sorted(phrases))
    return f"(?:{'|'.join(patterns) or _NEVER})"


class Grammar:
    def __init__(self, rules: Language) -> None:
        self.rules = rules
        self.and_word, self.denial = rules.and_words.split()[0], rules.denials.split()[0]
        self.and_words, self.of_words = _words(rules.and_words), _words(rules.of_words)
        self.joining_words = self.and_words | _words(rules.with_words)
        self.conjunctions = _words(self.and_word, rules.but_words)
        self.determiners, self.intensifiers = _words(rules.determiners), _words(rules.intensifiers)
        self.negations, self.absence = _words(rules.negations), _words(rules.absence)
        self.linking_verbs = _words(rules.linking_verbs)
        self.units, self.titles = _words(rules.units), _words(rules.titles)
        self.before_place = _words(rules.before_place)
        self.before_adjective = self.linking_verbs | self.intensifiers | self.conjunctions
        self.before_statement = self.linking_verbs | self.intensifiers | self.negations

        self._lead_in = self.determiners | self.before_adjective
        self._degrees = self.intensifiers | _words(rules.excess)
        self._scarcity = _words(rules.scarcity)
        self._irregular = dict(pair.split() for pair in rules.irregular_comparatives)
        self._loose_ends = self.conjunctions | _words(
            rules.loose_ends, rules.of_words, rules.with_words
        )
        self._leaning = self.conjunctions | _words(rules.leaning)
        self.function_words = self._lead_in | self._degrees | self._loose_ends | self.negations
        self.function_words |= _words(rules.other_function_words)

        self._elision = re.compile(rf"\b{_any_of(_words(rules.elisions))}(?=\w)", re.IGNORECASE)
        whole = {word for word in _words(rules.denials) if "'" not in word}
        endings, between = _words(rules.denials) - whole, _any_of(_words(rules.after_denial))
        self._denied = re.compile(
            rf"(?i)(?:\b{_any_of(whole)}|{_any_of(endings)}) (?:{between} )*$"
        )
        self._run_on = re.compile(rf"\w {_any_of(_words(rules.openers))} |[a-z]\.[A-Z]")
        concessions = _any_of([*rules.concessions, *rules.but_words.split()])
        self._concession = re.compile(rf"(?i)\b{concessions}\b")
        self.gist = lru_cache(100_000)(self._gist)

    def stem(self, word: str) -> str:
        return stem(word, self.rules.stemmer)

    def words_of(self, text: str) -> list[str]:
        """In lower case, without punctuation. "L'accueil" is two: "l'" and "accueil"."""
        words = WORD.findall(text.lower().replace("’", "'").replace("&", f" {self.and_word} "))
        if not self.rules.elisions:
            return words
        return self._elision.sub(r"\g<0> ", " ".join(words)).split()

    def without_elision(self, text: str) -> str:
        elision = self._elision.match(text)
        return text[elision.end() :] if elision else text

    def is_negated(self, sentence: str, start: int) -> bool:
        """Directly before `start`, as in "wasn't very good" but not "wasn't hot, soggy"."""
        return bool(self._denied.search(sentence, max(start - _NEGATION_REACH, 0), start))

    def _gist(self, phrase: str) -> str:
        """The same for "overcooked" and "over cooked", "small" and "too small"."""
        words = self.words_of(phrase)
        kept = [word for word in words[:-1] if word not in self._degrees]
        return self.stem("".join(kept + words[-1:]).replace("-", ""))

    def trimmed(self, words: list[str]) -> list[str]:
        """From "was a bit small and", "small"; but "little choice" and "pretty" stay whole."""
        start = 0
        while start < len(words) - 1 and words[start] in self._lead_in:
            if words[start] in self._scarcity and self.determiners.isdisjoint(words[:start]):
                break
            start += 1
        end = len(words)
        while end > start and words[end - 1] in self._loose_ends:
            end -= 1
        return words[start:end]

    def plain_forms(self, word: str) -> list[str]:
        """What it may be the comparative of: "nice" for "nicer", "big" for "bigger"."""
        if word in self._irregular:
            return [self._irregular[word]]
        root = word.removesuffix(self.rules.comparative)
        return [root, word[:-1], root[:-1], f"{root[:-1]}y"] if root != word else []

    def stands_alone(self, sentence: str) -> bool:
        """Whether it is a whole sentence that does not lean on the one before."""
        words = self.words_of(sentence)
        is_whole = sentence[0].isupper() and sentence[-1] in ".!" and not sentence.endswith("..")
        is_run_on = "  " in sentence or bool(self._run_on.search(sentence))  # as a title does
        return (
            is_whole
            and not (is_run_on or sentence.isupper())
            and len(words) > 3
            and words[0] not in self._leaning
        )

    def concedes(self, sentence: str) -> bool:
        """Whether it takes back some of what it says."""
        return bool(self._concession.search(sentence))


def phrase_of(words: Iterable[str]) -> str:
    return " ".join(words).replace("' ", "'")


@cache
def grammars(languages: Sequence[Language]) -> dict[bytes, Grammar]:
    """By the code that the scores hold."""
    return {language.code.encode(): Grammar(language) for language in languages}
