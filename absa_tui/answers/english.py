"""The little grammar that phrases, names and searches need."""

import re
from functools import lru_cache

from absa_tui.base.stems import stem


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


DETERMINERS = _words("a an the this that these those my our your his her its their some any")
INTENSIFIERS = _words(
    "absolutely also always bit completely definitely especially extremely fairly incredibly"
    " just kinda little particularly pretty quite rather really slightly so somewhat super terribly"
    " surprisingly amazingly totally truly very way"
)
NEGATIONS = _words("no not never hardly nothing none n't nt cannot can't don't didn't doesn't")
LINKING_VERBS = _words("is are was were be been 's looked looks seemed seems felt feels tasted")
FUNCTION_WORDS = (
    DETERMINERS
    | INTENSIFIERS
    | NEGATIONS
    | LINKING_VERBS
    | _words(
        "i me we us you he him she it they them one who which what there here and or but as if"
        " than of in on at to for from by with about up out over do does did has have had can"
        " could will would should isn't aren't wasn't weren't all both each every everything"
        " everyone everybody anything something else other another most more much many too only"
    )
)
UNITS = _words("min mins minute minutes hour hours")
TITLES = _words("mr mrs ms miss dr sir madam")
_LEAD_IN = DETERMINERS | INTENSIFIERS | LINKING_VERBS | _words("and but")
_LOOSE_ENDS = _words("a an the my our your their and but or of to for with than")
_LEANING = _words(
    "and but or so also then plus however though although which because anyway otherwise it it's"
    " its that that's this they he she these those"
)

WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")
# Directly before an opinion, as in "wasn't very good" but not "wasn't hot, soggy".
_NEGATED = re.compile(
    r"(?:\b(?:not|never|no|hardly)|n['’]t) "
    r"(?:(?:a|all|as|at|be|been|even|exactly|particularly|really|so|that|the|too|very) )*$",
    re.IGNORECASE,
)
_NEGATION_REACH = 28  # characters
_RUN_ON = re.compile(
    r"\w (?:The|This|We|My|Our|It|For|When|After|If) |[a-z]\.[A-Z]"
)  # as a title does


def is_negated(sentence: str, start: int) -> bool:
    return bool(_NEGATED.search(sentence, max(start - _NEGATION_REACH, 0), start))


def words_of(text: str) -> list[str]:
    """In lower case, without punctuation."""
    return WORD.findall(text.lower().replace("’", "'").replace("&", " and "))


@lru_cache(100_000)
def gist(phrase: str) -> str:
    """The same for "overcooked" and "over cooked", "small" and "too small"."""
    words = words_of(phrase)
    kept = [word for word in words[:-1] if word != "too" and word not in INTENSIFIERS]
    return stem("".join(kept + words[-1:]).replace("-", ""))


def trimmed(words: list[str]) -> list[str]:
    """From "was a bit small and", "small"; but "little choice" and "pretty" stay whole."""
    start = 0
    while start < len(words) - 1 and words[start] in _LEAD_IN:
        if words[start] == "little" and words[start - 1 : start] != ["a"]:
            break
        start += 1
    end = len(words)
    while end > start and words[end - 1] in _LOOSE_ENDS:
        end -= 1
    return words[start:end]


def plain_forms(word: str) -> list[str]:
    """What it may be the comparative of: "nice" for "nicer", "big" for "bigger"."""
    if word == "better":
        return ["good"]
    return [word[:-1], word[:-2], word[:-3], f"{word[:-3]}y"] if word.endswith("er") else []


def stands_alone(sentence: str) -> bool:
    """Whether it is a whole sentence that does not lean on the one before."""
    words = words_of(sentence)
    is_whole = sentence[0].isupper() and sentence[-1] in ".!" and not sentence.endswith("..")
    is_run_on = "  " in sentence or bool(_RUN_ON.search(sentence))
    return (
        is_whole
        and not (is_run_on or sentence.isupper())
        and len(words) > 3
        and words[0] not in _LEANING
    )


def concedes(sentence: str) -> bool:
    """Whether it takes back some of what it says."""
    return bool(
        re.search(
            r"(?i)\b(but|otherwise|however|(al)?though|apart from|a (bit|little))\b", sentence
        )
    )
