"""Learn from the sub-ratings in the user's own files how their sources differ from the pack's."""

from dataclasses import dataclass, replace

import numpy as np

from absa_tui.base.arrays import Floats
from absa_tui.ratings.arrays import Grouped, Ints, ratio, totals
from absa_tui.ratings.estimates import source_variances
from absa_tui.ratings.imputed import Imputed
from absa_tui.ratings.marks import STEADYING_SUB_RATINGS, marks

REVIEW_VARIANCE = 0.4  # of one sub-rating about its imputed mark, typically
FEWEST_SUB_RATINGS = 10  # for a set of reviews to be measured
FEWEST_BUSINESSES = 3  # with fewer, each business's reviews are measured in parts
PARTS = 5


@dataclass(frozen=True)
class Misses:
    """Sub-ratings less their imputed marks. A cell is one source of one set of reviews."""

    sets: Ints  # [cells]
    sources: Ints  # [cells]
    counts: Floats  # [cells, rated attributes]
    means: Floats  # [cells, rated attributes]; 0 without a count

    @classmethod
    def of(cls, misses: Floats, sets: Ints, sources: Ints) -> "Misses":
        """`misses` is [reviews, rated attributes], NaN where there is no sub-rating."""
        kinds = int(sources.max(initial=0)) + 1
        cells, places = np.unique(sets * kinds + sources, return_inverse=True)
        counts = totals(~np.isnan(misses), places, len(cells))
        sums = totals(np.nan_to_num(misses), places, len(cells))
        return cls(cells // kinds, cells % kinds, counts, sums / counts.clip(1))

    @property
    def precisions(self) -> Floats:
        """As evidence on the source. One business can tell only so much, however many rate it."""
        shared = self.counts / (self.counts + STEADYING_SUB_RATINGS)
        return shared * STEADYING_SUB_RATINGS / REVIEW_VARIANCE

    def by_source(self, imputed: Imputed, kinds: int) -> tuple[Floats, Floats]:
        """[sources, rated attributes]: the precision of each offset, and that × the offset."""
        prior = 1 / source_variances(imputed.tables)
        weighted = totals(self.precisions * self.means, self.sources, kinds)
        return prior + totals(self.precisions, self.sources, kinds), weighted


def adapted(imputed: Imputed, businesses: Ints) -> Imputed:
    """With each source's offset, as far as its sub-ratings show it, and less doubt to match.

    Reviews of a negative business are not learned from.
    """
    if np.isnan(imputed.evidence.sub_ratings).all():
        return imputed
    grouped, misses = _misses(imputed, businesses)
    sources = imputed.evidence.sources
    cells = Misses.of(misses, grouped.owners, grouped.evidence.sources)
    precision, weighted = cells.by_source(imputed, int(sources.max()) + 1)
    doubt = 1 / np.sqrt(precision * source_variances(imputed.tables))
    return replace(
        imputed,
        adaptation=(weighted / precision).astype(np.float32)[sources],
        source_doubt=doubt.astype(np.float32)[sources],
    )


@dataclass(frozen=True)
class Agreement:
    """How close ratings come to sub-ratings that were hidden from them. Arrays are [attributes]."""

    sub_ratings: Ints
    sets: Ints  # businesses, or parts of them, with enough to be measured
    unadapted_error: Floats  # root mean square; NaN without a set
    error: Floats  # once adapted to the sub-ratings of the other sets


def agreement(imputed: Imputed, businesses: Ints) -> Agreement:
    """Each set is rated without its own sub-ratings, and held against their mean."""
    grouped, misses = _misses(imputed, businesses)
    evidence, sets = grouped.evidence, grouped.owners
    counts = grouped.sum(~np.isnan(misses))
    if np.count_nonzero(counts.max(axis=1) >= FEWEST_SUB_RATINGS) < FEWEST_BUSINESSES:
        sets = sets * PARTS + (evidence.keys % np.uint64(PARTS)).astype(np.int64)
    cells = Misses.of(misses, sets, evidence.sources)
    precision, weighted = cells.by_source(imputed, int(evidence.sources.max(initial=0)) + 1)
    offsets = weighted[cells.sources] - cells.precisions * cells.means
    offsets /= precision[cells.sources] - cells.precisions

    set_count = int(sets.max(initial=0)) + 1
    sizes = totals(cells.counts, cells.sets, set_count)
    measured = sizes >= FEWEST_SUB_RATINGS

    def error(by_cell: Floats) -> Floats:
        by_set = ratio(totals(by_cell * cells.counts, cells.sets, set_count), sizes)
        return np.sqrt(ratio(np.square(by_set).sum(axis=0, where=measured), measured.sum(axis=0)))

    given = counts.sum(axis=0).astype(np.int64)
    return Agreement(given, measured.sum(axis=0), error(cells.means), error(cells.means - offsets))


def _misses(imputed: Imputed, businesses: Ints) -> tuple[Grouped, Floats]:
    grouped = Grouped.of(imputed.evidence, businesses, int(businesses.max(initial=0)) + 1)
    return grouped, grouped.evidence.sub_ratings - marks(imputed, grouped).from_text
