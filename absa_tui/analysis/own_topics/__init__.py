"""Topics that the user names with a few words. They are found among the model's opinions."""

from absa_tui.analysis.own_topics.finder import TopicFinder
from absa_tui.analysis.own_topics.store import import_topics, load_topics, remove_topic, save_topics
from absa_tui.analysis.own_topics.topic import OwnTopic, terms_in

__all__ = [
    "OwnTopic",
    "TopicFinder",
    "import_topics",
    "load_topics",
    "remove_topic",
    "save_topics",
    "terms_in",
]
