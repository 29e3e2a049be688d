"""Quotes cut at their highlights, ready to be drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from absa_tui.analysis import Analysis
from absa_tui.answers.polarity import COMPLAINT_SCORES, PRAISE_SCORES
from absa_tui.answers.quotes import Quote, highlights, quotes
from absa_tui.base.arrays import Indices

_LONGEST = 600  # characters


@dataclass(frozen=True)
class Excerpt:
    quote: Quote
    pieces: list[tuple[str, str]]  # text, and the class of its mark, or ""


def excerpts(
    analysis: Analysis, sentences: Sequence[int] | Indices, topic: int | None = None
) -> list[Excerpt]:
    """With the words on this topic marked. With no topic, none are."""
    return [Excerpt(quote, _pieces(quote, topic)) for quote in quotes(analysis, sentences)]


def _pieces(quote: Quote, topic: int | None) -> list[tuple[str, str]]:
    styles = [""] * len(quote.text)
    for (start, end), score in () if topic is None else highlights(quote.sentence, topic):
        styles[start:end] = [_style(score)] * (end - start)
    runs = groupby(zip(quote.text[:_LONGEST], styles, strict=False), itemgetter(1))
    pieces = [("".join(map(itemgetter(0), run)), style) for style, run in runs]
    return [*pieces, ("…", "")] if len(quote.text) > _LONGEST else pieces


def _style(score: int | None) -> str:
    if score is None:
        return "target"
    return "good" if score in PRAISE_SCORES else "bad" if score in COMPLAINT_SCORES else "mixed"
