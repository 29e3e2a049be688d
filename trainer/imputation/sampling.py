"""The reviews that a bundled pack's ratings are fitted on, drawn from the recipe's files."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.arrays import Flags, Indices
from absa_tui.pack import Pack
from absa_tui.reviews import Reviews
from trainer.datasets.language_parts import checks_stars, rows_by_part
from trainer.datasets.review_files import read_review_files
from trainer.imputation.panel import Panel, business_hashes, joined, names_of, panel_of, sub_ratings
from trainer.imputation.regression import regulars
from trainer.imputation.settings import ReviewFile

# Reviews of one business, so that many businesses are drawn.
MOST_SUBRATED, MOST_UNRATED = 400, 50


def recipe_panel(pack: Pack, files: Sequence[ReviewFile], data: Path) -> Panel:
    panels = []
    for file in files:
        reviews = read_review_files(data / file.path)
        sources = np.full(len(reviews), file.source)
        if file.source_column:
            sources = names_of(reviews.column(file.source_column))
        truth = np.column_stack([sub_ratings(reviews, name) for name in pack.scheme.rated])
        subrated = np.isfinite(truth).sum(axis=1) > 0
        drawn = regulars(~np.isnan(reviews.stars), reviews.reviewers, 2)  # the paper's panel
        for own in _strata(reviews, sources, file.in_languages_of):
            drawn[_by_business(reviews, own & subrated, MOST_SUBRATED)[: file.subrated]] = True
            drawn[_by_business(reviews, own & ~subrated, MOST_UNRATED)[: file.unrated]] = True
        panels.append(panel_of(reviews, pack, sources, np.flatnonzero(drawn)))
        reviews.close()
    return joined(panels)


def _strata(reviews: Reviews, sources: NDArray[np.str_], domain: str | None) -> list[Flags]:
    """Each source; or of a `domain`, each language, less the reviews that check its stars."""
    if not domain:
        return [sources == source for source in np.unique(sources)]
    every, is_fitted = np.arange(len(reviews)), ~checks_stars(reviews)
    parts = rows_by_part(reviews).items()
    return [np.isin(every, rows) & is_fitted for (_, own), rows in parts if own == domain]


def _by_business(reviews: Reviews, among: Flags, most: int) -> Indices:
    """Up to `most` rows of each business. Hashes order both businesses and reviews, as by lot."""
    hashes = business_hashes(reviews)
    order = np.lexsort((reviews.keys, hashes))
    order = order[among[order]]
    places = np.arange(len(order)) - np.searchsorted(hashes[order], hashes[order])
    return order[places < most]
