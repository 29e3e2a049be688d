"""Read the input, with a model at hand to tell which column holds what."""

import json
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from absa_tui.analysis.settings import Settings
from absa_tui.pack import BUNDLED, OVERALL, TABLES, bundled_domains, load_pack, read_manifest
from absa_tui.ratings.arrays import ratio
from absa_tui.reviews import Opinions, Reviews, Source, read_reviews
from absa_tui.scores import NOT_JUDGED
from absa_tui.scoring.domain import tell_domain
from absa_tui.scoring.scorer import Scorer


def read(source: Source, settings: Settings) -> Reviews:
    return read_reviews(source, settings.reading, SampleReader(settings))


class SampleReader:
    """Loads one pack, when first asked: the chosen one, or the likeliest for those texts."""

    def __init__(self, settings: Settings) -> None:
        self._own_pack, self._chosen = settings.model, settings.model or settings.domain
        self._scorer: Scorer | None = None

    def __call__(self, texts: Sequence[str]) -> Opinions:
        self._scorer = self._scorer or Scorer(load_pack(self._chosen or tell_domain(texts)))
        scores = self._scorer.score_reviews(texts)
        mentions = scores.mentions
        judged = mentions.score != NOT_JUDGED
        amount = np.bincount(mentions.review[judged], minlength=len(texts))
        total = np.bincount(mentions.review[judged], mentions.expected[judged], len(texts))
        return Opinions(np.where(scores.reviews.is_scored, amount, np.nan), ratio(total, amount))

    def is_attribute(self, subject: str) -> bool:
        return not self._subjects.isdisjoint([subject, *subject.split()])

    @cached_property
    def _subjects(self) -> set[str]:
        """The codes of attributes and topics, and what sites call the attributes."""
        folders = [BUNDLED / domain for domain in bundled_domains()]
        folders += [self._own_pack] if self._own_pack else []
        found: set[str] = set()
        for folder in folders:
            for topic in read_manifest(folder)[0].scheme.topics:
                found.update((topic.code, topic.attribute) if topic.attribute != OVERALL else ())
            if (folder / TABLES).exists():
                tables = json.loads((folder / TABLES).read_bytes())["tables"]
                found.update(*tables.get("sub_rating_names", {}).values())
        return found
