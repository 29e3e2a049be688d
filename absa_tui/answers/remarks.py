"""An opinion in a few words: "The carpet was old and worn" gives "worn carpet"."""

import re
from typing import NamedTuple

from absa_tui.answers.grammar import phrase_of
from absa_tui.answers.spans import Said, Usage

_TWO_VERDICTS = re.compile(r"(?:(\w+) )?(\w+) (\w+) (\w+)")
_LONGEST_STRETCH = 5  # words
_SLIPS = 3  # a phrase that is itself a target more often than this is a name


class Remark(NamedTuple):
    review: int
    sentence: int
    verdict: str
    verdict_gist: str
    target_gist: str  # empty if there is no target
    phrase: str  # the two together; empty if they cannot be joined
    is_enough: bool  # whether the verdict says something without its target
    is_statement: bool  # whether it is shown to be no bare noun, as by "was" or "not"


def each_verdict(said: Said) -> list[Said]:
    """In "old and stained" there are two."""
    both, grammar = _TWO_VERDICTS.fullmatch(said.text, *said.words), said.grammar
    if not both or both[3].lower() != grammar.and_word:
        return [said]
    if both[1] and both[1].lower() not in grammar.intensifiers:
        return [said]
    return [said._replace(words=both.span(group)) for group in (2, 4)]


def remark_of(said: Said, known: Usage) -> Remark | None:
    """None for a fragment, and for a verdict that belongs to the other side."""
    verdict, grammar = said.verdict or _absence(said), said.grammar
    if not known.suits(verdict, said.praised, grammar):
        return None
    target = known.spelt(grammar.without_elision(said.target_text))
    if grammar.function_words.issuperset(target.split()):
        target = ""
    phrase = _joined(said, verdict, target, known) if target else ""
    if phrase and known.targets[phrase.lower()] > _SLIPS:  # "burnt ends" is a dish
        return None
    leads_into_target = " " in verdict and phrase == f"{verdict} {target}"  # "no real"
    is_enough = known.is_particular(verdict, said.attribute) and not leads_into_target
    opening = {
        said.word_before(said.words[0]),
        *grammar.words_of(said.text[slice(*said.words)])[:1],
    }
    is_statement = not opening.isdisjoint(grammar.before_statement)
    gists = grammar.gist(verdict), grammar.gist(target)
    return Remark(said.review, said.sentence, verdict, *gists, phrase, is_enough, is_statement)


def _absence(said: Said) -> str:
    """A bare "no" is a fragment, but "no lift" is a verdict."""
    target = said.grammar.words_of(said.target_text)
    words = said.grammar.words_of(said.text[said.words[0] : said.target[1]])
    is_absence = target and words[1:] == target and words[0] in said.grammar.absence
    return phrase_of(words) if is_absence else ""


def _joined(said: Said, verdict: str, target: str, known: Usage) -> str:
    if f" {target.lower()} " in f" {verdict} ":
        return verdict
    grammar = said.grammar
    (first, gap_start), (gap_end, last) = sorted([said.target, said.words])
    gap = grammar.words_of(said.text[gap_start:gap_end])
    is_one_word, overlap = " " not in verdict, gap_start > gap_end
    if said.words < said.target and not overlap:  # "old, worn carpet"
        in_a_list = len(gap) <= 2 and grammar.function_words.intersection(gap) <= grammar.and_words
        if (not gap and not said.text[gap_start:gap_end].strip()) or (is_one_word and in_a_list):
            return f"{verdict} {target}"
    elif grammar.linking_verbs.intersection(gap):  # "carpet was old, worn"
        after_comma = said.text[:gap_end].rstrip().endswith(",")
        if is_one_word and (gap[-1] in grammar.before_adjective or after_comma):
            return f"{verdict} {target}" if grammar.rules.adjective_first else f"{target} {verdict}"
        is_denied = gap[-1] in grammar.negations or verdict.startswith(f"{grammar.denial} ")
        if gap[-1] in grammar.before_adjective or is_denied:
            return f"{target} {verdict}"
    stretch = known.spelt(said.text[first : max(gap_start, last)])  # "stains on the carpet"
    is_short = len(stretch.split()) <= _LONGEST_STRETCH and grammar.function_words.issuperset(gap)
    keeps_negation = not grammar.is_negated(said.text, first)
    return stretch if is_short and keeps_negation else ""
