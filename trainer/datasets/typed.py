"""Verdicts as people type them, with emoji, marks out of five, lists and hashtags.

Labelled reviews hold too few of these to learn from, so they are made from those reviews' own
targets and adjectives.
"""

import random
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from absa_tui.scoring.sides import DISLIKED, LIKED
from trainer.datasets.example import Passage
from trainer.datasets.opinions import TopicAttributes
from trainer.datasets.written import parse_sentence

EMOJI = {
    1: "😡 🤬 🤮 🤢 💩 😠 😤 👎 😭 😱 🚫 🖕 🗑",
    2: "😞 😒 😕 🙁 ☹ 😔 😢 😩 😫 😖 😣 🙄 😬 😟 👎 ❌ 💔 🤦 😑 :( :-(",
    3: "😐 🤷 😶",
    4: "👍 🙂 😊 👌 ☺ 😀 😃 😄 😁 ✅ ✔ 😎 😌 :) :-) :D",
    5: "😍 🥰 ❤ 💯 🔥 🤩 😋 🤤 🙌 👏 💖 💕 😘 🌟 ✨ 🥳 ♥ 💙 💚 🏆 <3",
}
_PLAIN = re.compile(r"[a-z]+( [a-z]+)?")
_VERB = re.compile(r" (was|were|is|are) (very |so |really )?")
_SUBJECTS = 120  # the commonest targets
_LISTS = {
    4: ("Pros:", "Pros -", "Positives:", "The good:", "Plus:", "Liked:", "Good points:", "+"),
    2: ("Cons:", "Cons -", "Negatives:", "The bad:", "Minus:", "Disliked:", "Bad points:"),
}


@dataclass(frozen=True)
class _Verdict:
    """Such as "staff were rude"."""

    topic: str
    score: int
    target: str
    verb: str
    adjective: str


class _Typist:
    """Each form gives a passage in the compact form of `written`."""

    def __init__(self, passages: Sequence[Passage], seed: int) -> None:
        self._random = random.Random(seed)
        self._verdicts: list[_Verdict] = []
        topics: dict[str, Counter[str]] = {}
        for sentence in (sentence for passage in passages for sentence in passage):
            text = sentence.text.lower()
            for one in sentence.topics or ():
                if not (one.target and one.words and _PLAIN.fullmatch(text[slice(*one.target)])):
                    continue
                target, words = text[slice(*one.target)], text[slice(*one.words)]
                topics.setdefault(target, Counter())[one.topic] += 1
                verb = _VERB.fullmatch(text[one.target[1] : one.words[0]])
                if verb and words.isalpha() and one.score:
                    self._verdicts.append(_Verdict(one.topic, one.score, target, verb[1], words))
        self._praises = [verdict for verdict in self._verdicts if verdict.score == 4]
        commonest = sorted(topics, key=lambda target: -topics[target].total())[:_SUBJECTS]
        # "Good" and "bad" say nothing of the topic, so with them a target shows its own.
        general = {
            (v.target, v.topic) for v in self._verdicts if v.adjective in ("good", "great", "bad")
        }
        self._subjects = [
            (target, max(own, key=topics[target].__getitem__))
            for target in commonest
            if (own := sorted(topic for other, topic in general if other == target))
        ]
        self._weights = [topics[target].total() ** 0.7 for target, _ in self._subjects]

    def passage(self) -> str:
        forms = [self._emoji, self._marks, self._lists, self._negation, self._hashtag, self._shout]
        return (
            self._random.choices(forms, [3, 3, 1, 1, 1, 0.5])[0]()
            if self._subjects and self._praises
            else ""
        )

    def _some_subjects(self, most: int) -> list[tuple[str, str]]:
        drawn = self._random.choices(self._subjects, self._weights, k=self._random.randint(1, most))
        return list(dict.fromkeys(drawn))

    def _emoji(self) -> str:
        choose, [(target, topic)] = self._random.choice, self._some_subjects(1)
        score = choose([1, 1, 2, 2, 3, 4, 4, 5, 5])
        emoji = choose(EMOJI[score].split())
        emoji *= choose([1, 1, 1, 2, 3]) if len(emoji) == 1 else 1
        subject = choose([target, target.capitalize(), f"The {target}", f"That {target}"])
        text = subject + choose([" ", " ", "", " was ", ": ", " = ", "... ", " here "]) + emoji
        return f"{text} => {topic} {score} {_as_typed(target, text)}|{emoji}"

    def _marks(self) -> str:
        choose = self._random.choice
        best, form = choose(
            [(5, "{}/5")] * 3
            + [(10, "{}/10")] * 3
            + [(5, "{}"), (5, "{} stars"), (5, "{} out of 5"), (10, "{} out of 10"), (5, "{}*")]
        )
        pattern = choose(["{0}: {1}", "{0}: {1}", "{0} {1}", "{0} - {1}", "{1} for {0}"])
        parts: list[str] = []
        labels = []
        for target, topic in self._some_subjects(3):
            mark = self._random.randint(0 if "/" in form else 1, best)
            score = max(mark, 1) if best == 5 else (1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5)[mark]
            if not any(form.format(mark) in part for part in parts):  # or labels would be ambiguous
                parts.append(pattern.format(target.capitalize(), form.format(mark)))
                labels.append(f"{topic} {score} {target.capitalize()}|{form.format(mark)}")
        return f"{choose([', ', ' | ', ' ', ', ']).join(parts)} => {'; '.join(labels)}"

    def _lists(self) -> str:
        style, sentences = self._random.randrange(len(_LISTS[2])), []
        for score in self._random.choice([(4, 2), (4, 2), (4,), (2,)]):
            subjects = self._some_subjects(3)
            text = f"{_LISTS[score][style]} {', '.join(target for target, _ in subjects)}."
            labels = (f"{topic} {score} {target}|" for target, topic in subjects)
            sentences.append(f"{text} => {'; '.join(labels)}")
        return " // ".join(sentences)

    def answers(self, attributes: TopicAttributes) -> Passage:
        """To "What did you like, and dislike?", where a bare "Breakfast" is a verdict."""
        choose, sentences = self._random.choice, []
        for side in (
            choose([(LIKED, DISLIKED)] * 3 + [(LIKED,), (DISLIKED,)]) if self._subjects else ()
        ):
            subjects = self._some_subjects(choose([1, 1, 3]))
            listed = choose([", ", " and "]).join(target for target, _ in subjects)
            text = choose([listed, listed.capitalize(), f"The {listed}"]) + choose(["", "", "."])
            score = 4 if side == LIKED else 2
            labels = (f"{topic} {score} {_as_typed(target, text)}|" for target, topic in subjects)
            sentence = parse_sentence(f"{text} => {'; '.join(labels)}", attributes)
            sentences.append(replace(sentence, side=side))
        return tuple(sentences)

    def _negation(self) -> str:
        one = self._random.choice(self._praises)
        denial = self._random.choice([f"{one.verb} n't", f"{one.verb} n't", f"{one.verb}nt", "n't"])
        words = f"{denial} {one.adjective}"
        return f"{one.target} {words} => {one.topic} 2 {one.target}|{words}"

    def _hashtag(self) -> str:
        one = self._random.choice(self._verdicts)
        tag = one.adjective + one.target.replace(" ", "")
        if self._random.random() < 0.5:
            return f"#{tag} => {one.topic} {one.score} |{tag}"
        label = f"{one.topic} {one.score} {one.target}|{one.adjective}"
        return f"{one.target} #{one.adjective} => {label}"

    def _shout(self) -> str:
        one = self._random.choice(self._verdicts)
        target, adjective = one.target.upper(), one.adjective.upper()
        text = f"{target} {one.verb.upper()} {adjective}{'!' * self._random.randrange(4)}"
        return f"{text} => {one.topic} {one.score} {target}|{adjective}"


def _as_typed(target: str, text: str) -> str:
    return target if target in text else target.capitalize()


def typed_passages(
    passages: Sequence[Passage], attributes: TopicAttributes, count: int, seed: int
) -> list[Passage]:
    """About `count` passages and half as many bare answers, in the words of `passages`."""
    typist = _Typist(passages, seed)
    lines = filter(None, (typist.passage() for _ in range(count)))
    typed = [tuple(parse_sentence(one, attributes) for one in line.split(" // ")) for line in lines]
    return [*typed, *filter(None, (typist.answers(attributes) for _ in range(count // 2)))]
