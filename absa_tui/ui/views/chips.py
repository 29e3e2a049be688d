"""Tabs with a row of alternatives on top, which the left and right keys move through."""

from rich.text import Text

from absa_tui.pack import Topic
from absa_tui.ui.dialogs.topics import choose_topic
from absa_tui.ui.drawing.chips import chips
from absa_tui.ui.session import Session
from absa_tui.ui.views.view import Answer, View
from absa_tui.ui.widgets.canvas import Canvas


class ChipView(View[Answer]):
    def chip_names(self) -> list[str]:
        raise NotImplementedError

    def chosen_chip(self) -> int:
        raise NotImplementedError

    def choose_chip(self, place: int) -> None:
        raise NotImplementedError

    def chip_row(self) -> Canvas:
        def draw(width: int) -> list[Text]:
            return [chips(self.chip_names(), self.chosen_chip(), "chip", width)]

        return Canvas(draw, "strip")

    def action_chip(self, place: int) -> None:
        self.choose_chip(place % len(self.chip_names()))
        self.update()

    def action_step_chip(self, step: int) -> None:
        self.action_chip(self.chosen_chip() + step)


class AttributeView(ChipView[Answer]):
    """The alternatives are the attributes, after the topic that was last in hand."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._last_topic: Topic | None = None  # not its index, which own topics can shift

    def attribute_choices(self) -> list[int | None]:
        """None stands for all."""
        return list(range(len(self.session.scheme.rated)))

    @property
    def attribute(self) -> int | None:
        choices, in_hand = self.attribute_choices(), self.session.in_hand
        return in_hand.attribute if in_hand.attribute in choices else choices[0]

    def _topic_chips(self) -> list[int]:
        topics = self.session.scheme.topics
        if self.session.in_hand.topic is not None:
            self._last_topic = topics[self.session.in_hand.topic]
        return [index for index, topic in enumerate(topics) if topic == self._last_topic]

    def chip_names(self) -> list[str]:
        scheme = self.session.scheme
        return [
            *(scheme.topics[topic].name for topic in self._topic_chips()),
            *("all" if one is None else scheme.attributes[one] for one in self.attribute_choices()),
        ]

    def chosen_chip(self) -> int:
        if self.session.in_hand.topic is not None:
            return 0
        return len(self._topic_chips()) + self.attribute_choices().index(self.attribute)

    def choose_chip(self, place: int) -> None:
        topics, in_hand = self._topic_chips(), self.session.in_hand
        if place < len(topics):
            self.session.in_hand = in_hand.on_topic(topics[place], in_hand.praised)
        else:
            self.session.in_hand = in_hand.on_attribute(
                self.attribute_choices()[place - len(topics)]
            )

    def action_topic(self) -> None:
        def chosen(topic: int) -> None:
            self.session.in_hand = self.session.in_hand.on_topic(topic)
            self.update()

        choose_topic(self, self.session.scheme, chosen)
