"""Put the user's labels in the place of the model's."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, repeat

import numpy as np

from absa_tui.analysis.corrections.correction import Correction, Label
from absa_tui.analysis.identity import find_reviews
from absa_tui.pack import Pack, Scheme
from absa_tui.reviews import Reviews
from absa_tui.scores import NOT_JUDGED, Incident, Opinion, Scores, Sentence, from_sentences


def apply_corrections(
    scores: Scores, reviews: Reviews, pack: Pack, scheme: Scheme, corrections: Sequence[Correction]
) -> tuple[Scores, dict[int, Correction]]:
    """The corrected scores, and each correction by the index of the sentence that it changed.

    Of several for one sentence, this pack's own wins, and then the newest.
    """
    suited = sorted((c for c in corrections if c.suits(pack)), key=lambda c: c.belongs_to(pack))
    found = find_reviews(reviews, {correction.review for correction in suited})
    by_row: dict[int, list[Correction]] = {}
    for correction in suited:
        if correction.review in found:
            by_row.setdefault(found[correction.review], []).append(correction)
    if not by_row:
        return scores, {}

    applied = {}
    rows = np.array(sorted(by_row))
    sentences = list(scores.take(rows).by_review())
    for row, text, own in zip(rows.tolist(), reviews.texts(rows), sentences, strict=True):
        by_place = {_place_of(correction, text, own): correction for correction in by_row[row]}
        for place, correction in by_place.items():
            if place is not None:
                own[place] = _relabel(own[place], correction, scheme)
                applied[int(scores.sentences.firsts[row]) + place] = correction
    predicted, language = scores.reviews.predicted[rows], scores.reviews.language[rows]
    patch = from_sentences(sentences, len(pack.attributes), predicted, language)
    return scores.replacing(rows, patch), applied


def _place_of(correction: Correction, text: str, sentences: Sequence[Sentence]) -> int | None:
    """The sentence that most is the corrected one: another export or pack may split differently."""
    in_any_spacing = r"\s*".join(map(re.escape, "".join(correction.text.split())))
    fits = []
    for match in re.finditer(in_any_spacing, text):
        for place, sentence in enumerate(sentences):
            shared = min(sentence.end, match.end()) - max(sentence.start, match.start())
            together = max(sentence.end, match.end()) - min(sentence.start, match.start())
            if shared > 0:
                fits.append((shared / together, -abs(match.start() - correction.start), place))
    return max(fits)[-1] if fits else None


def _relabel(sentence: Sentence, correction: Correction, scheme: Scheme) -> Sentence:
    labels = [label for label in correction.labels if label.attribute in scheme.attributes]
    incidents = sentence.incidents
    if correction.incidents is not None:
        kinds = enumerate(scheme.incidents)
        incidents = [Incident(index) for index, kind in kinds if kind.code in correction.incidents]
    read = [opinion for opinion in sentence.opinions if not scheme.topics[opinion.topic].own]
    opinions = _opinions(labels, read, scheme)
    relabelled = Sentence.from_opinions(sentence.start, sentence.end, opinions, incidents)
    return replace(relabelled, opinions=_with_own(opinions, sentence, correction, scheme))


def _with_own(
    opinions: list[Opinion], before: Sentence, correction: Correction, scheme: Scheme
) -> list[Opinion]:
    """Add those on own topics. One made since the correction follows the opinions it copied."""
    opinions, labelled = list(opinions), dict(correction.own_topics)
    for topic in (number for number, one in enumerate(scheme.topics) if one.own):
        found = [one for one in before.opinions if one.topic == topic]
        scores = labelled.get(scheme.topics[topic].code)
        if scores is None:
            spans = {(one.target, one.words) for one in found}
            copied = [
                o
                for o in opinions
                if (o.target, o.words) in spans and not scheme.topics[o.topic].own
            ]
            opinions += [replace(one, topic=topic) for one in copied]
        else:
            bare = Opinion(topic, scheme.topic_attributes[topic], NOT_JUDGED)
            pairs = zip(chain(found, repeat(bare)), scores, strict=False)
            opinions += [replace(one, score=score, confidence=1) for one, score in pairs]
    return opinions


def _opinions(labels: Sequence[Label], read: Sequence[Opinion], scheme: Scheme) -> list[Opinion]:
    """The model's opinions keep their highlights; those of a removed one pass to an added one.

    Labels of one subject take the model's opinions on it in turn, and the last takes the rest.
    """
    subjects = [_topics_meant(label, scheme) for label in labels]
    left = [one for one in read if any(one.topic in topics for topics in subjects)]
    removed = [one for one in read if one not in left]
    opinions = []
    for place, (label, topics) in enumerate(zip(labels, subjects, strict=True)):
        own = [one for one in left if one.topic in topics]
        if topics in subjects[place + 1 :]:
            own = own[:1]
        for one in own:
            left.remove(one)
        if not own:
            donor = removed.pop(0) if removed else Opinion(0, 0, 0)
            own = [replace(donor, topic=topics[0], attribute=scheme.topic_attributes[topics[0]])]
        opinions += [replace(one, score=label.score, confidence=1) for one in own]
    return opinions


def _topics_meant(label: Label, scheme: Scheme) -> list[int]:
    """The label's topic if this pack has it, or else all those of its attribute."""
    under = scheme.topics_under(scheme.attributes.index(label.attribute))
    topics = [topic for topic in under if not scheme.topics[topic].own]
    return [topic for topic in topics if scheme.topics[topic].code == label.topic] or topics
