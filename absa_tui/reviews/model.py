"""The plain values that reading takes and gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.errors import UserError
from absa_tui.base.read_options import DateOrder as DateOrder
from absa_tui.base.read_options import ReadOptions as ReadOptions

ROLES = (
    "text",
    "title",
    "business",
    "business_id",
    "review_id",
    "stars",
    "date",
    "reviewer",
    "tier",
    "source",
    "liked",
    "disliked",
    "scraped",
)
TIER_NAMES = ("unknown", "low", "high")


@dataclass(frozen=True)
class Categories:
    codes: NDArray[np.int32]  # into labels; -1 for missing
    labels: list[str]  # sorted


@dataclass(frozen=True)
class RatingOnly:
    """Rows with stars and no text."""

    business: NDArray[np.int32]  # into the labels of Reviews.business
    stars: NDArray[np.float32]
    dates: NDArray[np.datetime64]

    def __len__(self) -> int:
        return len(self.business)


@dataclass(frozen=True)
class ReviewTraits:
    """What tells reviews of one wording apart, alike in any run. Empty or 0 where unknown."""

    business: str  # as the file names it, case-folded
    named_by_file: bool  # whether that is only the file's name
    site: str  # as it is shown
    reviewer: int  # a hash
    day: str  # only if it is exact
    stars: float


@dataclass(frozen=True)
class Layout:
    """The files that share one set of columns, and what each column was taken for."""

    files: list[Path]
    column_names: list[str]
    roles: dict[str, str]  # role -> column name, for the roles that have one
    preview: list[list[str]]  # a few rows, in the order of column_names
    stars_scale: int | None = None  # the best possible rating in the stars column
    remembered: bool = False  # whether stored choices were applied


@dataclass
class ReadSummary:
    rows: int = 0  # reviews plus everything set aside
    set_aside: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    skipped_files: list[tuple[Path, str]] = field(default_factory=list)
    inputs: list[Path] = field(default_factory=list)
    layouts: list[Layout] = field(default_factory=list)


class ColumnDoubtError(UserError):
    """Several columns could hold the text, the stars or the business, and they disagree."""

    def __init__(self, layout: Layout, role: str, candidates: Sequence[str]) -> None:
        self.layout, self.role, self.candidates = layout, role, list(candidates)
        listed = ", ".join(f"'{name}'" for name in candidates)
        option = f"{role}={candidates[0]}"
        if not option.replace("=", "").replace("_", "").replace(".", "").isalnum():
            option = f'"{option}"'
        super().__init__(
            f"{layout.files[0]}: cannot tell which column holds the {role}: {listed}. "
            f"Name it, as in --column {option}"
        )
