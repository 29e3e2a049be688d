"""Pick one of the pack's topics."""

from collections.abc import Callable

from textual.dom import DOMNode

from absa_tui.pack import Scheme
from absa_tui.ui.dialogs.dialog import Chooser
from absa_tui.ui.widgets.finder import Choice


def choose_topic(over: DOMNode, scheme: Scheme, then: Callable[[int], object]) -> None:
    choices = [
        Choice(topic, scheme.topics[topic].name, heading=name)
        for attribute, name in enumerate(scheme.attributes)
        for topic in scheme.topics_under(attribute)
    ]
    Chooser[int]("Topic", choices).open(over, then)
