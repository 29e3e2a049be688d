"""Find own topics among the opinions that the model read. Nothing is scored again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from absa_tui.analysis.own_topics.likeness import ALIKE, likeness
from absa_tui.analysis.own_topics.phrases import PhraseIndex, forms_of_terms
from absa_tui.analysis.own_topics.topic import OwnTopic
from absa_tui.base.arrays import Flags, Indices
from absa_tui.pack import Scheme, Topic
from absa_tui.pack.meanings import bundled_meanings, words_in
from absa_tui.reviews import Reviews
from absa_tui.scores import Scores

_MOST_OF_A_TOPIC = 0.5  # share of its opinions


@dataclass(frozen=True)
class Match:
    opinions: Indices  # of the model's
    phrases: Flags  # those of the index that belong
    likeness: NDArray[np.float32]  # per word of the index
    whole_topics: list[int]  # the pack's that its words mostly cover, crossed or not


class TopicFinder:
    """Keeps its work for as long as the scores stay the same."""

    def __init__(self, reviews: Reviews, scores: Scores, scheme: Scheme) -> None:
        self.reviews, self.scores, self.scheme = reviews, scores, scheme
        self._last: tuple[Sequence[OwnTopic], tuple[Scheme, Scores]] = (), (scheme, scores)

    @cached_property
    def index(self) -> PhraseIndex:
        return PhraseIndex(self.reviews, self.scores)

    def adding(self, topics: Sequence[OwnTopic]) -> tuple[Scheme, Scores]:
        """The scheme with these topics at its end, and the scores with their opinions."""
        before, added = self._last
        if before != topics:
            added = self._add([topic for topic in topics if self.suits(topic)])
            self._last = topics, added
        return added

    def suits(self, topic: OwnTopic) -> bool:
        return topic.attribute in (None, *self.scheme.attributes)

    def _add(self, topics: Sequence[OwnTopic]) -> tuple[Scheme, Scores]:
        found = [self.match(topic).opinions for topic in topics]
        own = map(self._as_topic, topics, found)
        scheme = replace(self.scheme, topics=(*self.scheme.topics, *own))
        return scheme, self.scores.with_copies(dict(enumerate(found, len(self.scheme.topics))))

    def _as_topic(self, topic: OwnTopic, opinions: Indices) -> Topic:
        scheme, name = self.scheme, topic.name.strip()
        attributes = self.scores.opinions.attribute[opinions]
        counts = np.bincount(attributes, minlength=len(scheme.attributes))[scheme.rated_columns]
        attribute = topic.attribute or scheme.rated[counts.argmax()]
        code, shown = name, name[:1].upper() + name[1:]
        if any(topic.key == one.code.casefold() for one in scheme.topics):
            code = f"{name} (own)"
        if any(topic.key == one.name.casefold() for one in scheme.topics):
            shown += " (own)"
        return Topic(code, shown, attribute, own=True)

    def match(self, topic: OwnTopic) -> Match:
        """An opinion belongs if its target or words hold a word of the topic, or one alike.

        So does every opinion on a pack's topic that such words mostly cover.
        """
        index, meanings = self.index, bundled_meanings()
        known = likeness(topic, meanings)
        alike = np.append(known, np.float32(0))[meanings.rows(index.words)]
        crossed = self._holding(topic.crossed)
        chosen = index.using((alike >= ALIKE) & ~forms_of_terms(index.words, topic.crossed))
        chosen |= self._holding(topic.words, but=topic.crossed)
        for mark in topic.sentences:  # a phrase such as "crab cake" means the same anywhere
            if len(words_in(mark.phrase)) > 1:
                chosen[index.equal_to(mark.phrase)] = mark.belongs
                crossed[index.equal_to(mark.phrase)] = not mark.belongs

        covering = (known >= ALIKE) | forms_of_terms(meanings.words, topic.words)
        covering &= ~forms_of_terms(meanings.words, topic.crossed)
        whole = [
            number
            for number, one in enumerate(self.scheme.topics)
            if meanings.coverage(one, covering) > _MOST_OF_A_TOPIC
        ]
        taken = [n for n in whole if self.scheme.topics[n].code not in topic.crossed_topics]
        belongs = np.isin(self.scores.opinions.topic, taken) & ~index.opinions_with(crossed)
        belongs |= index.opinions_with(chosen)
        self._apply_sentence_marks(topic, belongs)
        return Match(np.flatnonzero(belongs), chosen, alike, whole)

    def _holding(self, terms: Sequence[str], but: Sequence[str] = ()) -> Flags:
        found = np.zeros(len(self.index.phrases), bool)
        for term in terms:
            found |= self.index.holding(term, but)
        return found

    def _apply_sentence_marks(self, topic: OwnTopic, belongs: Flags) -> None:
        for phrase in dict.fromkeys(mark.phrase for mark in topic.sentences):
            marks = {mark.text: mark.belongs for mark in topic.sentences if mark.phrase == phrase}
            opinions = np.flatnonzero(self.index.opinions_with(self.index.equal_to(phrase)))
            for opinion, text in zip(opinions, self.sentence_texts(opinions), strict=True):
                belongs[opinion] = marks.get(text, belongs[opinion])

    def sentence_texts(self, opinions: Indices) -> list[str]:
        sentences, own = self.scores.sentences, self.scores.opinions.sentence[opinions]
        texts = self.reviews.texts(sentences.review[own])
        places = zip(texts, sentences.start[own].tolist(), sentences.end[own].tolist(), strict=True)
        return [text[start:end] for text, start, end in places]
