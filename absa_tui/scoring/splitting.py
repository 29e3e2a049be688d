"""Group words into sentences. Array rules settle the clear cases, Punkt the doubtful periods."""

import json
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.arrays import Flags, Indices, sum_runs
from absa_tui.pack import Language
from absa_tui.scoring.vocabulary import Encoded, Vocabulary, among
from absa_tui.scoring.words import Words, code_points

LONGEST_SENTENCE = 64  # words; a longer run is cut between clauses, and all of it is scored
_SHORTEST_CUT = 16
_WRAPPED_LINE = 55  # characters; a line this long that runs on in lower case was only wrapped

_STOPS = code_points(".!?…。！？")
_CLOSERS = code_points(")]\"'”’»*")
_EYES = code_points(":;=")
FIRST_EMOJI = 0x2600
_BULLETS = code_points("•●▪◦‣")
_LINE_BREAKS = code_points("\n\r\u2028\u2029")
_IN_ADDRESSES = "www com net org edu gov co uk html"
_LONGEST_ORDINAL = 2  # digits


class Splitter:
    """A review may mix languages, so the word lists of them all apply."""

    def __init__(
        self, vocabulary: Vocabulary, punkt_json: bytes, languages: Sequence[Language]
    ) -> None:
        self._parameters = json.loads(punkt_json)
        self._abbreviations = frozenset(self._parameters["abbreviations"])
        self._runs_on = vocabulary.lookup(" ".join(one.runs_on for one in languages))
        self._in_addresses = vocabulary.lookup(_IN_ADDRESSES)
        by_merit = zip(*(one.cut_before for one in languages), strict=True)
        self._cut_before = [vocabulary.lookup(" ".join(lists)) for lists in by_merit]
        self._with_ordinals = [one.code.encode() for one in languages if one.ordinals_with_period]

    @cached_property
    def _punkt(self) -> Any:
        from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

        parameters = PunktParameters()
        parameters.abbrev_types = set(self._abbreviations)
        parameters.sent_starters = set(self._parameters["sentence_starters"])
        parameters.ortho_context.update(self._parameters["orthography"])
        return PunktSentenceTokenizer(parameters)

    def split(self, words: Words, encoded: Encoded, languages: NDArray[np.bytes_]) -> Indices:
        """The first word of every sentence, then the number of words. `languages` are by text."""
        count = len(words.starts)
        if not count:
            return np.zeros(1, np.int64)
        initials = words.codes[words.starts]
        opens_text = np.zeros(count, bool)
        opens_text[words.first[words.first < count]] = True
        new_line = _starts_line(words, initials) | opens_text
        opens = new_line | np.isin(initials, _BULLETS)
        has_ordinals = np.repeat(np.isin(languages, self._with_ordinals), words.counts)
        opens[self._after_stops(words, encoded, initials, new_line, has_ordinals)] = True

        firsts = np.flatnonzero(opens)  # symbols alone ("!! :)") join the sentence before
        has_letters = sum_runs(~words.is_symbol, np.append(firsts, count)) > 0
        firsts = np.append(firsts[has_letters | opens_text[firsts]], count)
        return self._cut_long(firsts, encoded, initials)

    def _after_stops(
        self,
        words: Words,
        encoded: Encoded,
        initials: NDArray[np.uint32],
        new_line: Flags,
        has_ordinals: Flags,
    ) -> Indices:
        """The words that open a sentence because of the punctuation before them."""
        last = len(initials) - 1
        glued = np.append(False, words.starts[1:] == words.ends[:-1])
        is_stop = np.isin(initials, _STOPS)
        # Closing quotes and smileys stay with the sentence that they follow.
        trailing = is_stop | (np.isin(initials, _CLOSERS) & glued) | np.isin(initials, _EYES)
        trailing |= (initials >= FIRST_EMOJI) & words.is_symbol
        stops = np.flatnonzero(is_stop & ~new_line & ~np.roll(is_stop, 1))
        free = np.append(np.flatnonzero(~trailing | new_line), last + 1)
        following = free[np.searchsorted(free, stops)]
        inside = (following <= last) & ~new_line[np.minimum(following, last)]
        stops, after = stops[inside], following[inside]
        before = stops - 1

        lengths = words.ends - words.starts
        lower, digit = _between(initials, "a", "z"), _between(initials, "0", "9")
        dots = initials[stops] == ord(".")
        period = dots & (lengths[stops] == 1) & (after == stops + 1)
        ellipsis = (dots & (lengths[stops] > 1)) | (initials[stops] == ord("…"))
        in_address = among(encoded, self._in_addresses)

        runs_on = ellipsis & among(encoded, self._runs_on)[before]
        closed = (after == stops + 2) & np.isin(initials[after - 1], _CLOSERS)
        runs_on |= closed & lower[after]  # the (amazing!) view
        runs_on |= initials[after] == ord(",")
        runs_on |= period & digit[before] & new_line[before]  # "1." in a list
        is_ordinal = has_ordinals[before] & digit[before] & (lengths[before] <= _LONGEST_ORDINAL)
        runs_on |= period & is_ordinal & ~glued[before]
        runs_on |= period & glued[after] & (digit[after] | in_address[before] | in_address[after])
        runs_on |= period & glued[after] & (lengths[before] == 1) & (lengths[after] == 1)
        stops, after, period = stops[~runs_on], after[~runs_on], period[~runs_on]

        breaks = np.ones(len(stops), bool)
        for index in np.flatnonzero(period & glued[stops]).tolist():
            word = int(stops[index]) - 1
            spelling = encoded.spellings[word]
            if len(spelling) == 1 and spelling.isalpha():
                while glued[word] and word > stops[index] - 8:  # all of "p.m" or "U.S.A"
                    word -= 1
                spelling = "".join(encoded.spellings[word : stops[index]])
            elif spelling.lower() not in self._abbreviations:
                continue
            context = f"{spelling}. {encoded.spellings[after[index]]}"
            breaks[index] = self._punkt.text_contains_sentbreak(context)
        return np.asarray(after[breaks])

    def _cut_long(self, firsts: Indices, encoded: Encoded, initials: NDArray[np.uint32]) -> Indices:
        long = np.flatnonzero(np.diff(firsts) > LONGEST_SENTENCE)
        if not len(long):
            return firsts
        merit = np.zeros(len(initials))
        for rank, table in enumerate(self._cut_before, 1):
            merit[among(encoded, table)] = rank
        merit[1:] += 2.5 * (initials[:-1] == ord(",")) + 6 * (initials[:-1] == ord(";"))
        cuts = []
        for start, end in zip(firsts[long].tolist(), firsts[long + 1].tolist(), strict=True):
            while end - start > LONGEST_SENTENCE:  # from the end, where verdicts tend to be
                earliest = max(end - LONGEST_SENTENCE, start + _SHORTEST_CUT)
                end = (
                    end
                    - _SHORTEST_CUT
                    - int(merit[earliest : end - _SHORTEST_CUT + 1][::-1].argmax())
                )
                cuts.append(end)
        return np.sort(np.append(firsts, cuts))


def _between(codes: NDArray[np.uint32], first: str, last: str) -> Flags:
    return (codes >= ord(first)) & (codes <= ord(last))


def _starts_line(words: Words, initials: NDArray[np.uint32]) -> Flags:
    breaks = np.flatnonzero(np.isin(words.codes, _LINE_BREAKS))
    breaks = breaks[
        (words.codes[breaks] != ord("\r"))
        | (words.codes.take(breaks + 1, mode="clip") != ord("\n"))
    ]
    following, first, repeats = np.unique(
        np.searchsorted(words.starts, breaks), return_index=True, return_counts=True
    )
    long_line = np.diff(breaks, prepend=-1)[first] > _WRAPPED_LINE
    lower = _between(initials.take(following, mode="clip"), "a", "z")
    flags = np.zeros(len(initials) + 1, bool)
    flags[following] = ~(long_line & lower & (repeats == 1))
    return flags[:-1]
