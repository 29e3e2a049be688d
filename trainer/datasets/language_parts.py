"""The file of reviews in other languages, in its parts."""

import numpy as np

from absa_tui.base.arrays import Flags, Indices
from absa_tui.reviews import Reviews

Part = tuple[str, str]  # a language and a domain


def rows_by_part(reviews: Reviews) -> dict[Part, Indices]:
    languages, domains = reviews.column("language"), reviews.column("domain")
    return {
        (language, domain): np.flatnonzero((languages.codes == one) & (domains.codes == other))
        for one, language in enumerate(languages.labels)
        for other, domain in enumerate(domains.labels)
    }


def checks_stars(reviews: Reviews) -> Flags:
    """Half of the reviews, by their hashes. No fit sees their stars."""
    return np.asarray(reviews.keys % 2 == 1)
