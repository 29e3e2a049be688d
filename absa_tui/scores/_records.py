"""How scores are held: flat records that point at nothing, so that they can be copied in runs.

A review's record counts its rows in each of the other tables. A mention, opinion or incident
gives its sentence's `place` within the review, which the limit on a review's length keeps small.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Records = NDArray[Any]
RecordTables = Mapping[str, Records]  # "reviews", and each of `PARTS`

PARTS: dict[str, np.dtype[Any]] = {
    "sentences": np.dtype([("start", "<i4"), ("end", "<i4")]),
    "mentions": np.dtype(
        [
            ("expected", "<f4"),
            ("confidence", "<f4"),
            ("place", "<u2"),
            ("attribute", "u1"),
            ("score", "u1"),
        ]
    ),
    "opinions": np.dtype(
        [
            ("confidence", "<f4"),
            ("target", "<u2", (2,)),
            ("words", "<u2", (2,)),
            ("place", "<u2"),
            ("topic", "<u2"),
            ("attribute", "u1"),
            ("score", "u1"),
        ]
    ),
    "incidents": np.dtype([("confidence", "<f4"), ("place", "<u2"), ("kind", "u1")]),
}


def unread_reviews(count: int, attributes: int) -> Records:
    counts = [(name, "<i4") for name in PARTS]
    records = np.zeros(count, [("predicted", "<f4", (attributes,)), *counts, ("language", "S4")])
    records["predicted"] = np.nan
    return records
