"""The paper's correction: each silent review draws a score from its tier's imputation table."""

import numpy as np

from absa_tui.base.arrays import Floats
from absa_tui.ratings.arrays import Grouped, ratio, slices
from absa_tui.ratings.tables import TIER_NAMES, Tables

DRAWS = 200
SCORES = np.arange(1.0, 6.0)


def silence_chances(tables: Tables) -> Floats:
    """[tiers, attributes, scores]; NaN without a table. A tier without its own uses the pooled."""
    chances = np.full((len(TIER_NAMES), len(tables.attributes), len(SCORES)), np.nan)
    for column, attribute in enumerate(tables.attributes):
        if table := tables.paper.get(attribute):
            chances[:, column] = [table.get(tier, table[TIER_NAMES[0]]) for tier in TIER_NAMES]
    return ratio(chances, chances.sum(axis=2, keepdims=True))


def paper_ratings(grouped: Grouped, tables: Tables, seed: int) -> tuple[Floats, Floats]:
    """The mean and standard deviation of each group's rating over the imputation draws.

    A count of silent reviews is a sum of powers of two, so the total of their draws is a sum of
    multinomial blocks of those sizes. The blocks are drawn once, whatever the number of reviews.
    """
    evidence = grouped.evidence
    silent = ~evidence.said
    said = grouped.sum(np.where(silent, 0, evidence.rated_scores))
    by_tier = [grouped.sum(silent & (evidence.tiers == t)[:, None]) for t in range(len(TIER_NAMES))]
    counts = np.stack(by_tier, axis=2).astype(np.int64)
    powers = np.arange(int(counts.max(initial=1)).bit_length())
    mean, deviation = np.full((2, *said.shape), np.nan)
    for column, chances in enumerate(silence_chances(tables).swapaxes(0, 1)):
        if np.isnan(chances).any():
            continue
        # Small blocks are drawn first, so they are the same however large the largest group is.
        blocks = np.random.default_rng([abs(seed), column]).multinomial(
            2 ** powers[:, None, None], chances[:, None], (len(powers), len(chances), DRAWS)
        )
        totals = (blocks @ SCORES).reshape(-1, DRAWS)
        for part in slices(len(said), 4096):
            used = counts[part, column, None, :] // 2 ** powers[:, None] % 2  # binary digits
            drawn = used.reshape(len(used), -1) @ totals
            mean[part, column] = drawn.mean(axis=1)
            deviation[part, column] = drawn.std(axis=1, ddof=1)
    sizes = grouped.sizes[:, None]
    return ratio(said + mean, sizes), ratio(deviation, sizes)
