"""What a run is asked to do. Light to import, so that the first frame need not wait for numpy."""

from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from absa_tui.base.errors import UserError
from absa_tui.base.read_options import ReadOptions

Recent = int | date | None  # what counts as new: so many days, from this day, or as suits the file


@dataclass(frozen=True)
class Selection:
    """Dates are inclusive. Conditions on one column are alternatives; on several, all must hold."""

    since: date | None = None
    until: date | None = None
    where: tuple[tuple[str, str], ...] = ()  # column, value
    group_by: str | None = None

    def __post_init__(self) -> None:
        if self.since and self.until and self.since > self.until:
            raise UserError(f"The first date, {self.since}, is after the last, {self.until}.")

    def describe(self) -> str:
        """Empty when everything is selected."""
        parts = [f"{column} = {value}" for column, value in self.where]
        others = {"since": self.since, "until": self.until, "grouped by": self.group_by}
        parts += [f"{words} {value}" for words, value in others.items() if value]
        return ", ".join(parts)


@dataclass(frozen=True)
class Settings:
    reading: ReadOptions = field(default_factory=ReadOptions)
    selection: Selection = field(default_factory=Selection)
    domain: str | None = None  # with neither this nor `model`, it is told from the text
    model: Path | None = None
    one_pack: bool = False  # whether to rate even the businesses that the pack does not fit
    use_cache: bool = True
    seed: int = 0
    threads: int | None = None
    recent: Recent = None

    def __post_init__(self) -> None:
        if self.seed < 0 or (self.threads is not None and self.threads < 1):
            raise UserError("The seed must be 0 or more, and the number of threads 1 or more.")
