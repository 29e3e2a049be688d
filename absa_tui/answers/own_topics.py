"""What would this topic of mine find? Its words and some sentences, for ticking and crossing."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.analysis.own_topics import OwnTopic, TopicFinder
from absa_tui.analysis.own_topics.finder import Match
from absa_tui.analysis.own_topics.likeness import ALIKE
from absa_tui.analysis.own_topics.phrases import forms_of_terms
from absa_tui.answers.once import once
from absa_tui.answers.polarity import is_complaint, is_praise
from absa_tui.answers.wording import counted, listed

_NEARLY = 0.3  # the likeness from which a word is offered
_FOUND_WORDS, _NEAR_WORDS, _SENTENCES = 30, 15, 30  # listed, at most


@dataclass(frozen=True)
class Candidate:
    kind: Literal["topic", "word", "sentence"]
    key: str  # the code of a pack's topic, the word, or the phrase in the sentence
    text: str
    opinions: int  # that it stands for
    belongs: bool
    mark: bool | None  # the user's own tick or cross

    @property
    def identity(self) -> tuple[str, str, str]:
        return self.kind, self.key, self.text

    def marked(self, topic: OwnTopic, belongs: bool | None) -> OwnTopic:
        """The topic with this ticked or crossed; None takes the mark back."""
        if self.kind == "sentence":
            return topic.marking_sentence(self.text, self.key, belongs)
        if self.kind == "word":
            return topic.marking_word(self.key, belongs)
        return topic.marking_topic(self.key, belongs)


@dataclass(frozen=True)
class Preview:
    summary: str
    candidates: list[Candidate]


def preview(analysis: Analysis, topic: OwnTopic) -> Preview:
    """Over all the scored reviews, whatever the selection. The first call takes the longest."""
    finder = analysis.scored.topic_finder
    match = finder.match(topic)
    candidates = _topics(finder, topic, match) + _words(finder, topic, match)
    return Preview(_summary(finder, match), candidates + _sentences(finder, topic, match))


@once
def own_topic_lines(analysis: Analysis) -> list[str]:
    """A line for each own topic that applies."""
    scheme, opinions = analysis.scheme, analysis.scores.opinions
    lines = []
    for topic, number in analysis.scored.topic_numbers.items():
        rows = np.unique(opinions.review[opinions.topic == number])
        found = counted(int((analysis.groups[rows] >= 0).sum()), "review")
        lines.append(
            f"{scheme.topics[number].name}, in {found}: {listed([*topic.words[:5], 'the like'])}"
        )
    return lines


def _summary(finder: TopicFinder, match: Match) -> str:
    opinions = finder.scores.opinions
    reviews, scores = opinions.review[match.opinions], opinions.score[match.opinions]
    if not len(reviews):
        return "No review speaks of it. Tick a word below, or try other words."
    complaining = np.unique(reviews[is_complaint(scores)])
    praising = np.unique(reviews[is_praise(scores)])
    found = counted(len(np.unique(reviews)), "review")
    return f"In {found}: {len(complaining):,} with a complaint, {len(praising):,} with praise."


def _topics(finder: TopicFinder, topic: OwnTopic, match: Match) -> list[Candidate]:
    found = []
    for number in match.whole_topics:
        whole, size = finder.scheme.topics[number], (finder.scores.opinions.topic == number).sum()
        crossed = whole.code in topic.crossed_topics
        text, mark = f"all of the topic {whole.name}", False if crossed else None
        found.append(Candidate("topic", whole.code, text, int(size), not crossed, mark))
    return found


def _words(finder: TopicFinder, topic: OwnTopic, match: Match) -> list[Candidate]:
    """The user's own, then the commonest that were found, then those that nearly were."""
    index = finder.index
    marks = dict.fromkeys(topic.words, True) | dict.fromkeys(topic.crossed, False)
    found = [
        Candidate(
            "word", word, word, int(index.opinions_with(index.holding(word)).sum()), mark, mark
        )
        for word, mark in marks.items()
    ]
    counts, unmarked = index.word_counts(), ~forms_of_terms(index.words, list(marks))
    promise = (match.likeness - _NEARLY) ** 2 * np.sqrt(counts)
    for belongs, merit, most in (True, counts, _FOUND_WORDS), (False, promise, _NEAR_WORDS):
        offered = unmarked & (match.likeness >= _NEARLY) & ((match.likeness >= ALIKE) == belongs)
        numbers = np.flatnonzero(offered)
        for number in numbers[np.argsort(-merit[numbers], kind="stable")][:most].tolist():
            word = index.words[number]
            found.append(Candidate("word", word, word, int(counts[number]), belongs, None))
    return found


def _sentences(finder: TopicFinder, topic: OwnTopic, match: Match) -> list[Candidate]:
    """The marked ones, then one for each of the commonest phrases that were found."""
    index = finder.index
    found = [
        Candidate("sentence", m.phrase, m.text, 1, m.belongs, m.belongs) for m in topic.sentences
    ]
    target, words = index.of_opinions[match.opinions].T
    phrases = np.where(match.phrases[words] & ~match.phrases[target], words, target)
    distinct, firsts, counts = np.unique(phrases, return_index=True, return_counts=True)
    order = np.argsort(-counts, kind="stable")[:_SENTENCES]
    texts = finder.sentence_texts(match.opinions[firsts[order]])
    marked = {mark.phrase for mark in topic.sentences}
    for place, text in zip(order.tolist(), texts, strict=True):
        if (phrase := index.phrases[distinct[place]]) and phrase not in marked:
            found.append(Candidate("sentence", phrase, text, int(counts[place]), True, None))
    return found
