"""Runs of target or opinion words."""

from dataclasses import dataclass

import numpy as np

from absa_tui.base.arrays import Flags, Indices
from absa_tui.scores import LONGEST_SPAN
from absa_tui.scoring.segmenting import WordPlaces


@dataclass(frozen=True)
class Runs:
    """Every word is in one run. A word that is not marked is a run of its own."""

    of_words: Indices
    is_marked: Flags  # per run
    places: Indices  # per run, its start and end in the sentence; (0, 0) for mere punctuation


def find_runs(marked: Flags, opens: Flags, words: WordPlaces) -> Runs:
    """Marked words that follow each other in a sentence are one run, unless one `opens` another."""
    follows = (np.diff(words.sentences, prepend=-1) == 0) & ~opens
    is_punctuation = words.is_symbol & ~words.is_emoji
    spelled = marked & ~is_punctuation
    between = follows & np.roll(spelled, 1) & np.roll(follows & spelled, -1)
    marked = spelled | (marked & between)  # as in "top-notch" and "fish & chips"
    starts_run = ~(follows & marked & np.roll(marked, 1))
    firsts, lasts = np.flatnonzero(starts_run), np.flatnonzero(np.roll(starts_run, -1))
    places = np.stack([words.starts[firsts], words.ends[lasts]], 1)
    places[is_punctuation[firsts] | (places[:, 1] > LONGEST_SPAN)] = 0
    return Runs(np.cumsum(starts_run) - 1, marked[firsts], places)
