"""An opinion in a few words: "The carpet was old and worn" gives "worn carpet"."""

import re
from typing import NamedTuple

from absa_tui.answers import english
from absa_tui.answers.spans import Said, Usage

_TWO_VERDICTS = re.compile(r"(?:very |so )?(\w+) and (\w+)", re.IGNORECASE)
_LONGEST_STRETCH = 5  # words
_SLIPS = 3  # a phrase that is itself a target more often than this is a name
_BEFORE_ADJECTIVE = english.LINKING_VERBS | english.INTENSIFIERS | {"and", "but"}
_BEFORE_STATEMENT = english.LINKING_VERBS | english.INTENSIFIERS | english.NEGATIONS


class Remark(NamedTuple):
    review: int
    sentence: int
    verdict: str
    target: str  # empty if there is none
    phrase: str  # the two together; empty if they cannot be joined
    is_enough: bool  # whether the verdict says something without its target
    is_statement: bool  # whether it is shown to be no bare noun, as by "was" or "not"


def each_verdict(said: Said) -> list[Said]:
    """In "old and stained" there are two."""
    both = _TWO_VERDICTS.fullmatch(said.text, *said.words)
    return [said._replace(words=both.span(group)) for group in (1, 2)] if both else [said]


def remark_of(said: Said, known: Usage) -> Remark | None:
    """None for a fragment, and for a verdict that belongs to the other side."""
    verdict = said.verdict or _absence(said)
    if not known.suits(verdict, said.praised):
        return None
    target = known.spelt(said.target_text)
    if english.FUNCTION_WORDS.issuperset(target.split()):
        target = ""
    phrase = _joined(said, verdict, target, known) if target else ""
    if phrase and known.targets[phrase.lower()] > _SLIPS:  # "burnt ends" is a dish
        return None
    leads_into_target = " " in verdict and phrase == f"{verdict} {target}"  # "no real"
    is_enough = known.is_particular(verdict, said.attribute) and not leads_into_target
    opening = {
        said.word_before(said.words[0]),
        *english.words_of(said.text[slice(*said.words)])[:1],
    }
    is_statement = not opening.isdisjoint(_BEFORE_STATEMENT)
    return Remark(said.review, said.sentence, verdict, target, phrase, is_enough, is_statement)


def _absence(said: Said) -> str:
    """A bare "no" is a fragment, but "no lift" is a verdict."""
    target = english.words_of(said.target_text)
    words = english.words_of(said.text[said.words[0] : said.target[1]])
    return " ".join(words) if target and words == ["no", *target] else ""


def _joined(said: Said, verdict: str, target: str, known: Usage) -> str:
    if f" {target.lower()} " in f" {verdict} ":
        return verdict
    (first, gap_start), (gap_end, last) = sorted([said.target, said.words])
    gap = english.words_of(said.text[gap_start:gap_end])
    is_one_word, overlap = " " not in verdict, gap_start > gap_end
    if said.words < said.target and not overlap:  # "old, worn carpet"
        in_a_list = len(gap) <= 2 and english.FUNCTION_WORDS.intersection(gap) <= {"and"}
        if (not gap and not said.text[gap_start:gap_end].strip()) or (is_one_word and in_a_list):
            return f"{verdict} {target}"
    elif english.LINKING_VERBS.intersection(gap):  # "carpet was old, worn"
        after_comma = said.text[:gap_end].rstrip().endswith(",")
        if is_one_word and (gap[-1] in _BEFORE_ADJECTIVE or after_comma):
            return f"{verdict} {target}"
        if gap[-1] in _BEFORE_ADJECTIVE | english.NEGATIONS or verdict.startswith("not "):
            return f"{target} {verdict}"
    stretch = known.spelt(said.text[first : max(gap_start, last)])  # "stains on the carpet"
    is_short = len(stretch.split()) <= _LONGEST_STRETCH and english.FUNCTION_WORDS.issuperset(gap)
    keeps_negation = not english.is_negated(said.text, first)
    return stretch if is_short and keeps_negation else ""
