"""The plain values that reading takes and gives."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from textwrap import shorten

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.errors import UserError
from absa_tui.reviews.names import listed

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
    key: str  # under which choices for these columns are stored
    stars_scale: int | None = None  # the best possible rating in the stars column
    texts: Sequence[str] = ()  # the columns that make up the text
    sub_ratings: Sequence[str] = ()
    remembered: bool = False  # whether stored choices were applied

    def taken(self) -> str:
        """One line on where the text, the stars, the business and the date come from."""
        sources: dict[str, Sequence[str | None]] = {
            "text": self.texts,
            "stars": [self.roles.get("stars")],
            "business": [self.roles.get("business") or self.roles.get("business_id")],
            "date": [self.roles.get("date")],
        }
        said = {
            role: " + ".join(f"'{shorten(name, 70, placeholder='…')}'" for name in names if name)
            for role, names in sources.items()
        }
        said["business"] = said["business"] or "the file's name"
        parts = [f"{role} from {names}" if names else f"no {role}" for role, names in said.items()]
        if self.sub_ratings:
            parts.append(f"sub-ratings from {listed([f'{n!r}' for n in self.sub_ratings], 4)}")
        return f"{name_files(self.files)}: {', '.join(parts)}"


@dataclass
class ReadSummary:
    rows: int = 0  # reviews plus everything set aside
    set_aside: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    skipped_files: list[tuple[Path, str]] = field(default_factory=list)
    earlier_outputs: list[Path] = field(default_factory=list)  # those of them that absa-tui wrote
    inputs: list[Path] = field(default_factory=list)
    layouts: list[Layout] = field(default_factory=list)

    @property
    def taken(self) -> list[str]:
        """A line for each layout of reviews."""
        return [layout.taken() for layout in self.layouts if layout.texts]


def name_files(paths: Iterable[Path]) -> str:
    first, *others = sorted(set(paths))
    return f"{first.name} and {len(others):,} more" if others else first.name


class ColumnDoubtError(UserError):
    """Several columns could hold the text, the stars or the business, and they disagree."""

    def __init__(self, layout: Layout, role: str, candidates: Sequence[str]) -> None:
        self.layout, self.role, self.candidates = layout, role, list(candidates)
        quoted = ", ".join(f"'{name}'" for name in candidates)
        option = f"{role}={candidates[0]}"
        if not option.replace("=", "").replace("_", "").replace(".", "").isalnum():
            option = f'"{option}"'
        super().__init__(
            f"{layout.files[0]}: cannot tell which column holds the {role}: {quoted}. "
            f"Name it, as in --column {option}"
        )
