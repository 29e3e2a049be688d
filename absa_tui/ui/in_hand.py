"""What the user is looking at. It follows them from tab to tab."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class InHand:
    business: str | None = None  # a group's label, since its index changes with the filter
    everyone: bool = False  # whether the tabs that can show all groups together do so
    attribute: int | None = None
    topic: int | None = None  # where a tab can show either, this goes before the attribute
    praised: bool = False  # which side of the topic

    def at(self, business: str | None) -> "InHand":
        """None for all of them together."""
        return replace(self, business=business or self.business, everyone=business is None)

    def on_attribute(self, attribute: int | None) -> "InHand":
        return replace(self, attribute=attribute, topic=None)

    def on_topic(self, topic: int | None, praised: bool = False) -> "InHand":
        return replace(self, topic=topic, praised=praised)
