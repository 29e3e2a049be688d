"""The mark that each reviewer would give each attribute, seen among the reviews of their group."""

from dataclasses import dataclass

import numpy as np

from absa_tui.base.arrays import Floats
from absa_tui.ratings.arrays import BEST, NEUTRAL, WORST, Grouped, Ints, ratio
from absa_tui.ratings.imputed import Imputed, follows_mentions
from absa_tui.ratings.tables import Blend, Tables

CONTEXT_REVIEWS = 8  # a group of this size gets half of the context term
STEADYING_SUB_RATINGS = 25  # this many speak half for the group's other reviewers

# Those who judge an attribute cannot, on average, mean a mark much further than this from their
# words. A few mentions may be misread or untypical, so the second term is shared among them.
SLACK, SLACK_OF_FEW = 0.7, 2.0


@dataclass(frozen=True)
class Marks:
    """[reviews, rated attributes], in the order of a `Grouped`. A rating is the mean of `final`."""

    from_text: Floats  # from words and stars
    final: Floats  # with the sub-ratings at hand, and sources evened out
    influence: Floats  # how each review sways the rating: its spread is the sampling error
    sub_rating_trust: Floats  # [groups, rated attributes] how far they speak for the others


def context_share(sizes: Ints | Floats) -> Floats:
    """How far the other reviews of a group can be trusted to speak for each of its reviewers."""
    return ratio((sizes - 1).clip(0), sizes + CONTEXT_REVIEWS)


def middling(marks: Floats) -> Floats:
    """1 in the middle of the scale, falling to 0 at its ends."""
    return np.asarray(1 - np.square((marks - NEUTRAL) / (BEST - NEUTRAL)))


def mention_weight(blend: Blend | None, mentions: Floats) -> Floats:
    """How far a rating follows its mentions: without a blend, wholly."""
    if blend is None:
        return np.asarray(np.sign(mentions))
    return blend.lead * mentions / (mentions + blend.steadying_mentions)


def marks(imputed: Imputed, grouped: Grouped) -> Marks:
    from_text, influence = _from_text(imputed, grouped)
    from_text += grouped.spread(_back_in_bounds(imputed.tables, grouped, from_text))

    own = grouped.evidence.sub_ratings
    given = ~np.isnan(own)
    count = grouped.sum(given)
    trust = count / (count + STEADYING_SUB_RATINGS)
    adaptation, evening = imputed.adaptation[grouped.order], imputed.evening[grouped.order]
    missed = np.nan_to_num(grouped.mean(own - from_text - adaptation, given))
    shift = adaptation + grouped.spread(trust * missed)
    influence += grouped.spread(grouped.mean(from_text - influence))
    final, influence = (np.where(given, own, v + shift) + evening for v in (from_text, influence))
    return Marks(from_text, final, influence, trust)


def _from_text(imputed: Imputed, grouped: Grouped) -> tuple[Floats, Floats]:
    """Each review's mark and its influence."""
    tables, evidence = imputed.tables, grouped.evidence
    value, context = imputed.value[grouped.order], imputed.context[grouped.order]
    share = context_share(grouped.sizes[:, None])
    each = value + grouped.spread(share * grouped.mean(context))
    influence = value + grouped.spread(share) * context

    led = follows_mentions(tables)
    said, scores = evidence.said[:, led], evidence.rated_scores[:, led]
    mentions = grouped.sum(said)
    weight = mention_weight(tables.blend, mentions)
    mentioned = np.nan_to_num(grouped.mean(scores, said))
    unusual = np.where(said, scores - grouped.spread(mentioned), 0)
    base = value[:, led]
    if blend := tables.blend:
        base += grouped.spread(blend.stars_lift * middling(grouped.mean(base)))
        mentioned += blend.text_lift * middling(mentioned)
    rest = grouped.spread(1 - weight) * base + grouped.spread(weight * mentioned)
    each[:, led] = rest + grouped.spread(weight) * unusual
    reviews_per_mention = grouped.sizes[:, None] / mentions.clip(1)
    influence[:, led] = rest + grouped.spread(weight * reviews_per_mention) * unusual
    return each, influence


def _back_in_bounds(tables: Tables, grouped: Grouped, each: Floats) -> Floats:
    """[groups, rated attributes] the move that keeps a rating from contradicting what was written.

    The silent may think anything, but only where the tables know what silence means.
    """
    evidence = grouped.evidence
    mentions = grouped.sum(evidence.said)
    mentioned = grouped.mean(evidence.rated_scores, evidence.said)
    slack = SLACK + ratio(np.array(SLACK_OF_FEW), mentions)
    silent = np.where(follows_mentions(tables), 0, 1 - grouped.mean(evidence.said))
    lowest = (1 - silent) * (mentioned - slack) + silent * WORST
    highest = (1 - silent) * (mentioned + slack) + silent * BEST
    rating = grouped.mean(each)
    return np.asarray(np.nan_to_num(rating.clip(lowest, highest) - rating))
