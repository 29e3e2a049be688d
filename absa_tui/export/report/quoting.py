"""Quotes cut at their highlights, ready to be drawn."""

from collections.abc import Sequence
from dataclasses import dataclass

from absa_tui.analysis import Analysis
from absa_tui.answers.quotes import Quote, highlights, quotes
from absa_tui.base.arrays import Indices

_LONGEST = 600  # characters


@dataclass(frozen=True)
class Excerpt:
    quote: Quote
    pieces: list[tuple[str, str]]  # text, and its style as `highlights` names it, or ""


def excerpts(
    analysis: Analysis, sentences: Sequence[int] | Indices, topic: int | None = None
) -> list[Excerpt]:
    """With the words on this topic marked. With no topic, none are."""
    return [Excerpt(quote, _pieces(quote, topic)) for quote in quotes(analysis, sentences)]


def _pieces(quote: Quote, topic: int | None) -> list[tuple[str, str]]:
    text, pieces, done = quote.text[:_LONGEST], list[tuple[str, str]](), 0
    for start, end, style in [] if topic is None else highlights(quote, topic):
        pieces += [(text[done:start], ""), (text[start:end], style)]
        done = end
    pieces.append((text[done:] + ("…" if len(quote.text) > _LONGEST else ""), ""))
    return [piece for piece in pieces if piece[0]]
