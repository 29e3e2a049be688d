"""Choose the sentences that the report quotes, and cut them at their highlights."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers.quotes import Quote, QuoteFilter, find_quotes, quotes
from absa_tui.base.arrays import Indices

QUOTED = 3  # per group and side
URGENT_LISTED = 12  # with a watched term, and as many without
_CANDIDATES = 60
_READABLE = 25, 200  # characters
_LONGEST = 600


@dataclass(frozen=True)
class Shown:
    quote: Quote
    pieces: list[tuple[str, str]]  # text, and its style: "", "target", "good", "bad" or "mixed"
    verdicts: list[tuple[str, int]]  # attribute and score
    watched: str | None = None


@dataclass(frozen=True)
class Listed:
    newest: list[Shown]
    count: int  # of all there are


def telling_quotes(analysis: Analysis, group: int, *, praise: bool) -> list[Shown]:
    """Strong sentences of a readable length, on varied attributes, that the stars do not belie."""
    wanted = QuoteFilter(group, scores=(4, 5) if praise else (1, 2))
    found = find_quotes(analysis, wanted, "best" if praise else "worst")
    lengths = analysis.scores.sentences.end[found] - analysis.scores.sentences.start[found]
    awkward = (lengths < _READABLE[0]) | (lengths > _READABLE[1])
    candidates = quotes(analysis, found[np.argsort(awkward, kind="stable")][:_CANDIDATES])
    chosen: list[Quote] = []

    def fault(quote: Quote) -> tuple[bool, ...]:
        first = quote.sentence.mentions[0]
        return (
            first.score not in wanted.scores,
            any(quote.review == other.review or quote.text == other.text for other in chosen),
            quote.stars is not None and (quote.stars <= 2 if praise else quote.stars == 5),
            first.attribute == analysis.scheme.overall,  # about nothing in particular
            any(first.attribute == other.sentence.mentions[0].attribute for other in chosen),
            not any(o.target and o.words for o in quote.sentence.opinions_on(first.attribute)),
        )

    while candidates and len(chosen) < QUOTED:
        chosen.append(min(candidates, key=fault))
        candidates.remove(chosen[-1])
    return [_show(analysis, quote) for quote in chosen]


def urgent_quotes(
    analysis: Analysis, newest_first: Indices, terms: Mapping[int, str]
) -> tuple[Listed, Listed]:
    """Those with a watched term, and the rest."""

    def listed(sentences: Indices) -> Listed:
        kept = sentences
        if len(sentences) > URGENT_LISTED:  # so that one long tirade does not fill the list
            firsts = np.unique(analysis.scores.sentences.review[sentences], return_index=True)[1]
            kept = sentences[np.sort(firsts)[:URGENT_LISTED]]
        newest = quotes(analysis, kept)
        return Listed([_show(analysis, q, terms.get(q.index)) for q in newest], len(sentences))

    watched = np.isin(newest_first, list(terms))
    return listed(newest_first[watched]), listed(newest_first[~watched])


def _show(analysis: Analysis, quote: Quote, watched: str | None = None) -> Shown:
    mentions, names = quote.sentence.mentions, analysis.pack.attributes
    styles = [""] * len(quote.text)
    for opinion in quote.sentence.opinions:
        for style, span in (("target", opinion.target), (_tone(opinion.score), opinion.words)):
            start, end = span or (0, 0)
            styles[start:end] = [style] * (end - start)
    runs = groupby(zip(quote.text[:_LONGEST], styles, strict=False), key=lambda pair: pair[1])
    pieces = [("".join(letter for letter, _ in run), style) for style, run in runs]
    pieces += [("…", "")] * (len(quote.text) > _LONGEST)
    verdicts = [(names[mention.attribute], mention.score) for mention in mentions if mention.score]
    return Shown(quote, pieces, verdicts, watched)


def _tone(score: int) -> str:
    return "good" if score > 3 else "bad" if score in (1, 2) else "mixed"
