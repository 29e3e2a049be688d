"""Which dishes, people and things do guests name? A row each, with both sides beside each other."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers.grammar import Grammar, grammars
from absa_tui.answers.naming import Name, Namer, merged_names
from absa_tui.answers.once import once
from absa_tui.answers.phrases import FEWEST_REVIEWS
from absa_tui.answers.quotes import QuoteFilter, review_rows
from absa_tui.answers.spans import Said, Usage, commonest, said_in, usage
from absa_tui.answers.table import Row, Table
from absa_tui.base.arrays import Indices

Kind = Literal["dish", "person", "thing"]

WORDS_SHOWN = 3
THINGS_IN_TABLE = 5  # per business, attribute and side; dishes and people are all there

_COLUMNS = ("business", "attribute", "side", "target", "opinions", "reviews", "topic", "kind")


@dataclass(frozen=True)
class Verdict:
    """One side of a subject."""

    reviews: int
    words: list[str]  # the commonest first, each from more than one review
    topic: int | None  # the commonest


@dataclass(frozen=True)
class Subject:
    name: str
    kind: Kind
    topic: int  # the commonest
    reviews: int
    praised: Verdict
    criticised: Verdict
    sentences: Indices

    @property
    def praises(self) -> int:
        return self.praised.reviews

    @property
    def complaints(self) -> int:
        return self.criticised.reviews

    @property
    def praise_words(self) -> list[str]:
        return self.praised.words

    @property
    def complaint_words(self) -> list[str]:
        return self.criticised.words

    @property
    def line(self) -> str:
        def side(verb: str, verdict: Verdict) -> str:
            words = f" ({', '.join(verdict.words)})" if verdict.words else ""
            return f"{verb} by {verdict.reviews:,}{words}"

        sides = ("praised", self.praised), ("criticised", self.criticised)
        return f"{self.name}: {', '.join(side(*one) for one in sides if one[1].reviews)}"


def dishes(analysis: Analysis, group: int | None) -> list[Subject]:
    """The most talked of first."""
    return _things(analysis, _said(analysis, group, "dish"), "dish")


def staff(analysis: Analysis, group: int | None) -> list[Subject]:
    """By first name. Namesakes at different businesses are different people."""
    known, business = usage(analysis), analysis.reviews.business
    namers, people = _namers(analysis), defaultdict[tuple[str, str], list[Said]](list)
    for said in _said(analysis, group, "person"):
        if not said.target_text.islower():
            place = business.labels[business.codes[said.review]]
            for name in namers[said.grammar].people(said, place):
                people[name, place].append(said)
    several = len(np.unique(business.codes[review_rows(analysis, QuoteFilter(group))])) > 1
    return _in_order(
        _subject(f"{name} ({place})" if several else name, "person", own, known)
        for (name, place), own in people.items()
    )


def other_things(analysis: Analysis, group: int | None) -> list[Subject]:
    """Such as the carpet or the terrace, under each attribute."""
    by_attribute = defaultdict(list)
    for said in _said(analysis, group, ""):
        by_attribute[said.attribute].append(said)
    return _in_order(
        one for own in by_attribute.values() for one in _things(analysis, own, "thing")
    )


@once
def _namers(analysis: Analysis) -> dict[Grammar, Namer]:
    return {
        grammar: Namer(analysis.scheme, usage(analysis), grammar)
        for code, grammar in grammars(analysis.pack.languages).items()
        if code in analysis.scores.reviews.language
    }


def _said(analysis: Analysis, group: int | None, names: str) -> Iterator[Said]:
    """The opinions with a target, on the rated topics whose targets name such things."""
    scheme, opinions = analysis.scheme, analysis.scores.opinions
    suited = np.array([t.names == names and t.attribute in scheme.rated for t in scheme.topics])
    indices = opinions.of_reviews(review_rows(analysis, QuoteFilter(group)))
    indices = indices[suited[opinions.topic[indices]]]
    return said_in(analysis, indices[opinions.target[indices, 1] > 0])


def _things(analysis: Analysis, opinions: Iterable[Said], kind: Kind) -> list[Subject]:
    known, namers = usage(analysis), _namers(analysis)
    by_name: dict[Name, list[Said]] = defaultdict(list)
    spellings: dict[Name, Counter[str]] = defaultdict(Counter)
    opinions = sorted(opinions, key=lambda said: said.grammar.rules.code)
    uses = Counter(namers[said.grammar].thing(said.target_text)[0] for said in opinions)
    by_spelling: dict[str, Name] = {}  # "pizza" is one dish, though each language has its stem
    for said in opinions:
        thing = namers[said.grammar].thing
        name, spelling = thing(said.target_text)
        before = said.word_before(said.target[0])
        longer = thing(f"{before} {said.target_text}") if before.isalpha() else (name, spelling)
        if (
            len(longer[0]) > len(name) and uses[longer[0]] >= FEWEST_REVIEWS
        ):  # the span cut it short
            name, spelling = ((), "") if said.verdict == before else longer
        if name:
            name = by_spelling.setdefault(spelling, name)
            by_name[name].append(said)
            spellings[name][spelling] += 1
    for name, own in list(by_name.items()):
        if 2 * sum(_names_business(analysis, said) for said in own) > len(own):
            del by_name[name]
    merged: dict[Name, list[Said]] = defaultdict(list)
    for name, under in merged_names({n: _reviews(own) for n, own in by_name.items()}).items():
        merged[under] += by_name[name]
    return _in_order(
        _subject(commonest(spellings[name])[0], kind, own, known) for name, own in merged.items()
    )


def _names_business(analysis: Analysis, said: Said) -> bool:
    """As "Black Dog" does in "Black Dog is the best", but not "Tacos" in "Tacos were good"."""
    business, target = analysis.reviews.business, said.target_text
    is_name = target.istitle() and (" " in target or said.target[0] > 0)
    return is_name and business.labels[business.codes[said.review]].startswith(target)


def _reviews(opinions: Iterable[Said]) -> int:
    return len({said.review for said in opinions})


def _subject(name: str, kind: Kind, opinions: list[Said], known: Usage) -> Subject | None:
    sides = ([said for said in opinions if said.praised == side] for side in (True, False))
    if max(map(_reviews, sides)) < FEWEST_REVIEWS:
        return None

    def verdict(praised: bool) -> Verdict:
        own = [said for said in opinions if said.praised == praised]
        spoken = {(said.verdict, said.review): said.grammar for said in own}
        counts = Counter(words for words, _ in spoken)
        grammar_of = {words: grammar for (words, _), grammar in spoken.items()}
        words = [w for w in commonest(counts) if counts[w] >= FEWEST_REVIEWS]
        words = [w for w in words if known.suits(w, praised, grammar_of[w])][:WORDS_SHOWN]
        return Verdict(_reviews(own), words, _commonest_topic(own) if own else None)

    sentences = np.unique([said.sentence for said in opinions])
    topic = _commonest_topic(opinions)
    return Subject(name, kind, topic, _reviews(opinions), verdict(True), verdict(False), sentences)


def _commonest_topic(opinions: list[Said]) -> int:
    return int(np.bincount([said.topic for said in opinions]).argmax())


def _in_order(subjects: Iterable[Subject | None]) -> list[Subject]:
    return sorted(filter(None, subjects), key=lambda subject: (-subject.reviews, subject.name))


def themes_table(analysis: Analysis) -> Table:
    rows = (row for group in range(len(analysis.labels)) for row in _theme_rows(analysis, group))
    return Table(_COLUMNS, rows)


def _theme_rows(analysis: Analysis, group: int) -> Iterator[Row]:
    scheme, named = analysis.scheme, dishes(analysis, group) + staff(analysis, group)
    taken = {subject.name.lower() for subject in named}
    subjects = named + [one for one in other_things(analysis, group) if one.name not in taken]
    sides = defaultdict[tuple[int, str], list[tuple[Subject, Verdict, int]]](list)
    for subject in subjects:
        for side, verdict in ("criticised", subject.criticised), ("praised", subject.praised):
            if verdict.topic is not None and verdict.reviews >= FEWEST_REVIEWS:
                attribute = scheme.topic_attributes[verdict.topic]
                sides[attribute, side].append((subject, verdict, verdict.topic))
    for (attribute, side), listed in sorted(sides.items()):
        things = 0
        for subject, verdict, topic in sorted(listed, key=lambda entry: -entry[1].reviews):
            things += subject.kind == "thing"
            if subject.kind != "thing" or things <= THINGS_IN_TABLE:
                yield {
                    "business": analysis.labels[group],
                    "attribute": scheme.attributes[attribute],
                    "side": side,
                    "target": subject.name,
                    "opinions": ", ".join(verdict.words),
                    "reviews": verdict.reviews,
                    "topic": scheme.topics[topic].code,
                    "kind": subject.kind,
                }
