"""Which reviews complain of, or praise, which topics. A review counts once for each."""

from dataclasses import dataclass

import numpy as np

from absa_tui.base.arrays import ranges
from absa_tui.ratings.arrays import Ints


@dataclass(frozen=True)
class Verdicts:
    """Distinct pairs of a review and a topic, sorted by review."""

    reviews: Ints
    topics: Ints
    topic_count: int

    @classmethod
    def of(cls, reviews: Ints, topics: Ints, topic_count: int) -> "Verdicts":
        """From a pair per opinion, in any order and with repeats."""
        pairs = np.sort(reviews.astype(np.int64) * topic_count + topics)
        pairs = pairs[np.diff(pairs, prepend=-1) > 0]
        return cls(pairs // topic_count, pairs % topic_count, topic_count)

    def among(self, rows: Ints) -> Ints:
        """[topics]: how many of these distinct reviews have each."""
        first, last = np.searchsorted(self.reviews, [rows, rows + 1])
        return np.bincount(self.topics[ranges(first, last - first)], minlength=self.topic_count)

    def count(self, groups: Ints, group_count: int) -> Ints:
        """[groups, topics], given each review's group. Those in a negative group are left out."""
        owners = groups[self.reviews].astype(np.int64)
        cells = (owners * self.topic_count + self.topics)[owners >= 0]
        counts = np.bincount(cells, minlength=group_count * self.topic_count)
        return counts.reshape(group_count, self.topic_count)
