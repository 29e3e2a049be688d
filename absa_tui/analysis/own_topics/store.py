"""Where the user's own topics are kept, and the table that they can be read from."""

import json
from collections.abc import Iterable
from dataclasses import asdict, replace
from pathlib import Path

from absa_tui.analysis.own_topics.topic import OwnTopic, SentenceMark, terms_in
from absa_tui.base.database import UserDatabase
from absa_tui.base.errors import UserError
from absa_tui.reviews import read_table

DATABASE = UserDatabase(
    "topics.sqlite",
    holds="your own topics",
    format_version=1,
    tables=("topics (key TEXT PRIMARY KEY, definition TEXT NOT NULL)",),
)


def load_topics() -> tuple[OwnTopic, ...]:
    rows = DATABASE.rows("SELECT definition FROM topics ORDER BY key")
    with DATABASE.decoding():
        return tuple(_decoded(definition) for (definition,) in rows)


def _decoded(definition: str) -> OwnTopic:
    stored = json.loads(definition)
    stored["sentences"] = [SentenceMark(*mark) for mark in stored["sentences"]]
    stored.update({name: tuple(v) for name, v in stored.items() if isinstance(v, list)})
    return OwnTopic(**stored)


def save_topics(topics: Iterable[OwnTopic]) -> None:
    """Each takes the place of any of its name."""
    with DATABASE.saving() as database:
        rows = [(topic.key, json.dumps(asdict(topic))) for topic in topics]
        database.executemany("REPLACE INTO topics VALUES (?, ?)", rows)


def remove_topic(topic: OwnTopic) -> None:
    with DATABASE.saving() as database:
        database.execute("DELETE FROM topics WHERE key = ?", [topic.key])


def import_topics(path: Path) -> list[OwnTopic]:
    """Save the topics of a table, and return them. One that was there keeps its other marks."""
    known = {topic.key: topic for topic in load_topics()}
    topics = []
    for given in _read(path):
        old = known.get(given.key, given)
        crossed = tuple(word for word in old.crossed if word not in given.words)
        topics.append(
            replace(
                old, name=given.name, words=given.words, attribute=given.attribute, crossed=crossed
            )
        )
    save_topics(topics)
    return topics


def _read(path: Path) -> Iterable[OwnTopic]:
    """Rows of one topic add up."""
    names, rows = read_table(path)
    names = [name.strip().casefold() for name in names]
    if not {"topic", "words"} <= set(names):
        raise UserError(f"{path}: a topics table has the columns topic, words and maybe attribute")
    topics: dict[str, OwnTopic] = {}
    for number, cells in rows:
        row = {name: cell.strip() for name, cell in zip(names, cells, strict=True)}
        if not any(row.values()):
            continue
        try:
            new = OwnTopic(
                row["topic"], terms_in(row["words"]), row.get("attribute", "").lower() or None
            )
        except UserError as error:
            raise UserError(f"{path}, row {number}: {error}") from error
        first = topics.get(new.key, new)
        words = tuple(dict.fromkeys(first.words + new.words))
        topics[new.key] = OwnTopic(first.name, words, first.attribute or new.attribute)
    return topics.values()
