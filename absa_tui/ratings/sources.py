"""Some sources are harsher than others, so a period's mix of them must not move its rating."""

from dataclasses import dataclass, replace

import numpy as np

from absa_tui.base.arrays import Floats
from absa_tui.ratings.arrays import Dates, Grouped, Ints, totals
from absa_tui.ratings.imputed import Imputed
from absa_tui.ratings.marks import marks
from absa_tui.ratings.periods import period_numbers

# Each quarter and each source also gets this many average reviews. Quarters get more, so a jump
# that comes with a wholly new source is put down to that source.
QUARTER_REVIEWS, SOURCE_REVIEWS = 2.0, 0.5


@dataclass(frozen=True)
class Evened:
    imputed: Imputed  # as if each review came from its group's usual mix of sources
    groups: Ints
    covariance: Floats  # [groups, sources, sources] of the offsets, per unit of review variance

    def take(self, rows: Ints) -> "Evened":
        return Evened(self.imputed.take(rows), self.groups[rows], self.covariance)


def evened(imputed: Imputed, groups: Ints, group_count: int, dates: Dates) -> Evened:
    """Fit marks to quarters and sources within each group, and take the sources' part away.

    No group's rating over all its reviews changes.
    """
    kinds = int(imputed.evidence.sources.max(initial=0)) + 1
    if kinds == 1:
        return Evened(imputed, groups, np.zeros((group_count, 1, 1)))
    grouped = Grouped.of(imputed.evidence, groups, group_count)
    owners, sources = grouped.owners, grouped.evidence.sources.astype(np.int64)
    values = marks(imputed, grouped).influence
    values -= grouped.spread(grouped.mean(values))

    numbers = period_numbers(dates[grouped.order], "quarter")
    periods = np.unique(numbers, return_inverse=True)[1]  # the undated are one more
    keys, quarters = np.unique(owners * len(periods) + periods, return_inverse=True)
    quarter_owners = keys // max(len(periods), 1)
    counts = np.bincount(quarters * kinds + sources, minlength=len(keys) * kinds).reshape(-1, kinds)
    sizes = counts.sum(axis=1, keepdims=True) + QUARTER_REVIEWS

    # With the quarters' effects absorbed, a small system is left for each group.
    shares = counts / sizes
    mix = totals(counts, quarter_owners, group_count)
    shared = [totals(counts * share[:, None], quarter_owners, group_count) for share in shares.T]
    system = np.eye(kinds) * (mix + SOURCE_REVIEWS)[:, None] - np.stack(shared, 1)
    covariance = np.linalg.inv(system)
    within = values - (totals(values, quarters, len(keys)) / sizes)[quarters]
    sums = totals(within, owners * kinds + sources, group_count * kinds)
    offsets = (covariance @ sums.reshape(group_count, kinds, values.shape[1]))[owners, sources]

    evening = np.zeros_like(imputed.evening)
    evening[grouped.order] = grouped.mean(offsets)[owners] - offsets
    return Evened(replace(imputed, evening=evening), groups, covariance)
