"""One form for all the forms of an English word."""

import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache


@lru_cache(100_000)
def stem(word: str) -> str:
    """The same for "cookie" and "cookies", "crème" and "creme"."""
    letters = unicodedata.normalize("NFKD", word)
    return _stemmer()("".join(letter for letter in letters if not unicodedata.combining(letter)))


@cache
def _stemmer() -> Callable[[str], str]:
    from nltk.stem.snowball import EnglishStemmer  # slow to import

    stemmer: Callable[[str], str] = EnglishStemmer().stem
    return stemmer
