"""A correction holds names, not indices, so that it outlives any model."""

from dataclasses import dataclass
from typing import NamedTuple

from absa_tui.analysis.identity import ReviewIdentity
from absa_tui.pack import Pack


class Label(NamedTuple):
    attribute: str
    score: int  # 1 to 5, or NOT_JUDGED
    topic: str | None = None  # None if it was made under a pack that reads no topics


@dataclass(frozen=True)
class Correction:
    review: ReviewIdentity
    start: int  # of the sentence, in the review's text as it was then
    text: str
    labels: tuple[Label, ...]  # the dominant one first
    incidents: tuple[str, ...] | None  # None if it was made under a pack that reads none
    pack: str  # the name of that pack; empty in format 1, which did not keep it
    attributes: tuple[str, ...]  # that pack's

    def suits(self, pack: Pack) -> bool:
        """Whether it was made under this pack's attributes, give or take added ones."""
        then, now = set(self.attributes), set(pack.attributes)
        return then <= now or now <= then

    def belongs_to(self, pack: Pack) -> bool:
        return self.attributes == pack.attributes and self.pack in ("", pack.name)


class Swap(NamedTuple):
    """One change to the stored corrections."""

    old: Correction | None  # to take out
    new: Correction | None  # to put in

    @property
    def undone(self) -> "Swap":
        return Swap(self.new, self.old)
