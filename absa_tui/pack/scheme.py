"""What a pack reads for: its attributes, the topics under them, and its kinds of incident."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

OVERALL = "overall"  # the attribute of verdicts that name no other; it gets no rating


@dataclass(frozen=True)
class Topic:
    code: str
    name: str
    attribute: str
    trusted: bool = True  # false where the model card finds it weak; it then never heads a list
    vague: bool = False  # a verdict that names nothing to act on; it is counted, but never ranked
    names: Literal["", "dish", "person"] = ""  # what its targets can be the names of
    own: bool = False  # the user's, not the pack's: its opinions are copies of some of the model's


@dataclass(frozen=True)
class IncidentKind:
    code: str
    name: str
    phrase: str = ""  # what a review reports, where the name will not do: "a safety hazard"

    @property
    def in_words(self) -> str:
        return self.phrase or self.name.lower()


@dataclass(frozen=True)
class Scheme:
    """Scores refer to attributes, topics and incidents by their index here.

    A rated attribute has the same index in `rated` as in `attributes`.
    """

    attributes: tuple[str, ...]
    topics: tuple[Topic, ...]
    incidents: tuple[IncidentKind, ...] = ()  # the gravest first
    generic_words: tuple[str, ...] = ()  # that name no one dish or person, as "meal" and "waiter"
    short_forms: tuple[tuple[str, str], ...] = ()  # each with the word that it stands for

    def __post_init__(self) -> None:
        if self.attributes != (*self.rated, OVERALL):
            raise ValueError(f"the attributes must be the rated ones, then '{OVERALL}'")
        topics, kinds = [t.code for t in self.topics], [kind.code for kind in self.incidents]
        if any(len(set(names)) < len(names) for names in (self.attributes, topics, kinds)):
            raise ValueError("an attribute, topic or incident is listed twice")
        if {topic.attribute for topic in self.topics} != set(self.attributes):
            raise ValueError("each topic needs an attribute, and each attribute a topic")

    @classmethod
    def of_attributes(cls, attributes: Sequence[str]) -> "Scheme":
        """Each attribute is its own only topic, and there are no incidents."""
        topics = (Topic(a, a[:1].upper() + a[1:], a, vague=a == OVERALL) for a in attributes)
        return cls(tuple(attributes), tuple(topics))

    @cached_property
    def rated(self) -> tuple[str, ...]:
        return tuple(name for name in self.attributes if name != OVERALL)

    @property
    def rated_columns(self) -> slice:
        """Picks the rated attributes from an axis that runs over all."""
        return slice(len(self.rated))

    @property
    def overall(self) -> int:
        return self.attributes.index(OVERALL)

    @cached_property
    def topic_attributes(self) -> tuple[int, ...]:
        return tuple(self.attributes.index(topic.attribute) for topic in self.topics)

    @property
    def unlearned(self) -> list[str]:
        """The rated attributes that have no trusted topic."""
        learned = {topic.attribute for topic in self.topics if topic.trusted}
        return [name for name in self.rated if name not in learned]

    def topics_under(self, attribute: int) -> list[int]:
        """The attribute's topics, of which the first takes what fits no other."""
        return [topic for topic, own in enumerate(self.topic_attributes) if own == attribute]

    def topic_index(self, code: str) -> int:
        return [topic.code for topic in self.topics].index(code)
