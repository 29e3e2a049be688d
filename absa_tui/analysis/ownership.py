"""Which groups are the user's own. The rest are rivals."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.arrays import Indices
from absa_tui.reviews import Reviews
from absa_tui.reviews.saved.sites import OWN_WORDS

OWNERSHIP = "ownership"  # the column that the sites table fills, or that the file brings


def own_groups(
    reviews: Reviews, groups: Indices, group_count: int, marks: Mapping[str, bool]
) -> NDArray[np.bool_]:
    """Those whose every review is of an own business. `marks`, by name, overrule the column."""
    business = reviews.business
    is_own = np.zeros(len(business.labels), bool)
    if OWNERSHIP in map(str.casefold, reviews.column_names):
        column = reviews.column(OWNERSHIP)
        codes = [code for code, said in enumerate(column.labels) if said.lower() in OWN_WORDS]
        is_own[business.codes[np.isin(column.codes, codes)]] = True
    for code, name in enumerate(business.labels if marks else ()):
        is_own[code] = marks.get(name, is_own[code])
    kept = groups >= 0
    own_reviews = np.bincount(groups[kept], is_own[business.codes[kept]], group_count)
    all_reviews = np.bincount(groups[kept], minlength=group_count)
    return np.asarray((own_reviews > 0) & (own_reviews == all_reviews))
