"""Which sentences come first: those that are specific, confident, recent and easy to read."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from absa_tui.analysis import Analysis
from absa_tui.answers.once import once
from absa_tui.answers.polarity import is_complaint, is_praise
from absa_tui.base.arrays import Floats, Indices
from absa_tui.ratings.arrays import BEST, WORST

Order = Literal["telling", "worst", "best", "newest", "oldest"]
Ranks = NDArray[np.uint16]  # ranks of 16 bits sort in linear time

UNRANKED = np.iinfo(np.uint16).max

# For each score from NOT_JUDGED to 5, the tier in which it sorts.
_TIERS = {"telling": (3, 0, 0, 2, 1, 1), "worst": (5, 0, 1, 2, 3, 4), "best": (5, 4, 3, 2, 1, 0)}
_STEPS_IN_TIER = 10_000

# What each virtue adds to a sentence's merit. They sum to 1.
_READABLE, _SPECIFIC, _CONFIDENT, _RECENT = 0.27, 0.17, 0.14, 0.12
_ONE_SIDED, _STARS_AGREE, _EMPHATIC = 0.08, 0.16, 0.06
_READABILITY = (10, 45, 170, 400), (0, 1, 1, 0)  # by length in characters
_HALF_LIFE = 240  # days


def sentence_ranks(
    analysis: Analysis, parts: Indices, order: Order, *, of_opinions: bool
) -> tuple[Indices, Ranks]:
    """The sentences of these ascending opinions or mentions, and where each sorts by its best."""
    columns = analysis.scores.opinions if of_opinions else analysis.scores.mentions
    sentences = columns.sentence[parts].astype(np.int64)
    firsts = np.flatnonzero(np.diff(sentences, prepend=-1))
    if order not in _TIERS or not len(parts):
        return sentences[firsts], np.zeros(len(firsts), np.uint16)

    score, reviews = columns.score[parts], columns.review[parts]
    stars = analysis.reviews.stars[reviews]
    pleased = np.nan_to_num((stars - WORST) / (BEST - WORST), nan=0.5)
    specific = _specificity(analysis, parts) if of_opinions else _most_specific(analysis)[sentences]
    merit = (
        _form(analysis)[sentences]
        + _SPECIFIC * specific
        + _CONFIDENT * columns.confidence[parts]
        + _RECENT * _recency(analysis.reviews.dates[reviews])
        + _STARS_AGREE * np.where(is_praise(score), pleased, 1 - pleased)
        + _EMPHATIC * np.isin(score, (WORST, BEST))
    )
    steps = ((1 - merit).clip(0, 1) * (_STEPS_IN_TIER - 1)).astype(np.uint16)
    ranks = np.array(_TIERS[order], np.uint16)[score] * _STEPS_IN_TIER + steps
    return sentences[firsts], np.minimum.reduceat(ranks, firsts)


def by_date(analysis: Analysis, sentences: Indices, *, newest_first: bool = True) -> Indices:
    """Undated ones come last."""
    dates = analysis.reviews.dates[analysis.scores.sentences.review[sentences]]
    days = np.where(np.isnat(dates), 0, dates.astype(np.int64))
    days = days.max(initial=0) - days if newest_first else days - days.min(initial=0)
    ranks = np.where(np.isnat(dates), UNRANKED, np.minimum(days, UNRANKED - 1)).astype(np.uint16)
    return sentences[np.argsort(ranks, kind="stable")]


def _recency(dates: NDArray[np.datetime64]) -> Floats:
    """1 for the newest, and 0 for the undated."""
    age = (np.fmax.reduce(dates) - dates) / np.timedelta64(_HALF_LIFE, "D")
    return np.asarray(np.nan_to_num(np.exp2(-age.astype(np.float32))))


def _specificity(analysis: Analysis, indices: Indices | slice) -> Floats:
    """From 0 to 1: whether each opinion names its thing and its verdict, on a concrete topic."""
    opinions = analysis.scores.opinions
    concrete = np.array([not topic.vague for topic in analysis.scheme.topics])
    virtues = [
        opinions.target[indices, 1] > 0,
        opinions.words[indices, 1] > 0,
        concrete[opinions.topic[indices]],
    ]
    return np.asarray(np.mean(virtues, axis=0, dtype=np.float32))


@once
def _most_specific(analysis: Analysis) -> Floats:
    """Per sentence."""
    best = np.zeros(len(analysis.scores.sentences), np.float32)
    np.maximum.at(best, analysis.scores.opinions.sentence, _specificity(analysis, slice(None)))
    return best


@once
def _form(analysis: Analysis) -> Floats:
    """Per sentence, the merit that does not depend on what is asked."""
    sentences, opinions = analysis.scores.sentences, analysis.scores.opinions
    praises, complains = np.zeros((2, len(sentences)), bool)
    praises[opinions.sentence[is_praise(opinions.score)]] = True
    complains[opinions.sentence[is_complaint(opinions.score)]] = True
    readability = np.interp(sentences.end - sentences.start, *_READABILITY)
    return np.asarray(_READABLE * readability + _ONE_SIDED * ~(praises & complains), np.float32)
