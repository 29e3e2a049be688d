"""One form for all the forms of a word."""

import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache


@lru_cache(100_000)
def stem(word: str, stemmer: str = "english") -> str:
    """The same for "cookie" and "cookies", "crème" and "creme". `stemmer` is one of Snowball's."""
    letters = unicodedata.normalize("NFKD", word)
    return _stemmer(stemmer)("".join(one for one in letters if not unicodedata.combining(one)))


@cache
def _stemmer(name: str) -> Callable[[str], str]:
    from nltk.stem.snowball import SnowballStemmer  # slow to import

    stemmer: Callable[[str], str] = SnowballStemmer(name).stem
    return stemmer
