"""The languages that a pack reads, each with its rules."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

ENGLISH = "en"


@dataclass(frozen=True)
class Language:
    """A list of words is one string, with spaces between them."""

    code: str  # of ISO 639-1
    name: str
    stemmer: str  # Snowball's name for it

    # To tell it from others
    words: str = ""  # learned from its reviews, the commonest first
    markers: str = ""  # a text with many of these needs no closer look

    # To split it into sentences
    abbreviations: str = ""
    runs_on: str = ""  # an ellipsis after one of these ends no sentence
    cut_before: tuple[str, ...] = ()  # where to cut a very long sentence, the best places last
    ordinals_with_period: bool = False  # "im 3. Stock"
    elisions: str = ""  # words that join the next one: "l'"

    # To quote phrases and name dishes and people
    adjective_first: bool = False  # "dirty room" is made from "the room was dirty"
    head_last: bool = False  # "fish taco" is a taco
    capital_nouns: bool = False
    and_words: str = ""  # the usual spelling first
    but_words: str = ""
    of_words: str = ""
    with_words: str = ""
    determiners: str = ""
    intensifiers: str = ""
    excess: str = ""  # "too"
    scarcity: str = ""  # intensifiers only after a determiner: "a little", but "little choice"
    negations: str = ""
    denials: str = ""  # negate the verdict that follows; the usual one first
    after_denial: str = ""  # may stand between the two
    absence: str = ""  # "no lift"
    linking_verbs: str = ""
    other_function_words: str = ""
    loose_ends: str = ""  # no phrase ends on one
    leaning: str = ""  # a sentence that opens with one leans on the one before
    openers: str = ""  # capitalised in mid-sentence, one shows that a title was glued on
    concessions: tuple[str, ...] = ()
    comparative: str = ""  # its ending
    irregular_comparatives: tuple[str, ...] = ()  # each with its plain form: "better good"
    units: str = ""  # of time
    titles: str = ""
    before_place: str = ""  # a name after one of these is a place's
    generic_words: str = ""  # beside the scheme's


def language_of(rules: Mapping[str, Any]) -> Language:
    frozen: dict[str, Any] = {n: tuple(v) if isinstance(v, list) else v for n, v in rules.items()}
    return Language(**frozen)


def languages_from_json(stored: bytes) -> tuple[Language, ...]:
    return tuple(map(language_of, json.loads(stored)))


def languages_to_json(languages: Sequence[Language]) -> bytes:
    return json.dumps(list(map(asdict, languages)), ensure_ascii=False, indent=1).encode()
