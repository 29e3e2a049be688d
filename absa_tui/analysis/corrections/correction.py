"""A correction holds names, not indices, so that it outlives any model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from absa_tui.analysis.identity import ReviewIdentity
from absa_tui.pack import Pack, Scheme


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
    own_topics: tuple[tuple[str, tuple[int, ...]], ...] = ()  # each that there was, with its scores

    def suits(self, pack: Pack) -> bool:
        """Whether it was made under this pack's attributes, give or take added ones."""
        then, now = set(self.attributes), set(pack.attributes)
        return then <= now or now <= then

    def belongs_to(self, pack: Pack) -> bool:
        return self.attributes == pack.attributes and self.pack in ("", pack.name)


def correction_of(
    review: ReviewIdentity,
    start: int,
    text: str,
    pack: Pack,
    scheme: Scheme,
    labels: Sequence[tuple[int, int]],
    incidents: Sequence[int],
) -> Correction:
    """From indices into `scheme`: topics with their scores, and kinds of incident."""
    reads_topics = len(pack.scheme.topics) > len(pack.attributes)
    scored = [(scheme.topics[topic], score) for topic, score in labels]
    of_pack = [
        Label(topic.attribute, score, topic.code if reads_topics else None)
        for topic, score in scored
        if not topic.own
    ]
    own = [
        (topic.code, tuple(score for one, score in scored if one == topic))
        for topic in scheme.topics
        if topic.own
    ]
    kinds = tuple(scheme.incidents[kind].code for kind in incidents) if scheme.incidents else None
    return Correction(
        review, start, text, tuple(of_pack), kinds, pack.name, pack.attributes, tuple(own)
    )


class Swap(NamedTuple):
    """One change to the stored corrections."""

    old: Correction | None  # to take out
    new: Correction | None  # to put in

    @property
    def undone(self) -> "Swap":
        return Swap(self.new, self.old)
