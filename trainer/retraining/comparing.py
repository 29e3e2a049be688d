"""Hold a pack's answers against labels, or against another pack's."""

from collections.abc import Sequence
from dataclasses import replace

from absa_tui.pack import Pack
from absa_tui.scores import NEUTRAL_SCORE, Sentence
from absa_tui.scoring.scorer import Scorer
from trainer.datasets.example import ABSENT, Example
from trainer.evaluation.measures import Measures, measure


def read_as(pack: Pack, texts: Sequence[str], attributes: Sequence[str]) -> list[Sentence]:
    """The pack's answers on those of `attributes` that it has, numbered as they are there."""
    places = {n: attributes.index(a) for n, a in enumerate(pack.attributes) if a in attributes}
    return [
        replace(
            one,
            mentions=[
                replace(m, attribute=places[m.attribute])
                for m in one.mentions
                if m.attribute in places
            ],
        )
        for one in Scorer(pack).score_sentences(texts)
    ]


def measured(pack: Pack, examples: Sequence[Example], attributes: Sequence[str]) -> Measures:
    return measure(examples, read_as(pack, [e.text for e in examples], attributes), attributes)


def missed(pack: Pack, examples: Sequence[Example], attributes: Sequence[str]) -> list[Example]:
    """The examples that the pack does not score as labelled."""

    def agrees(example: Example, sentence: Sentence) -> bool:
        found = {attributes[mention.attribute]: mention.score for mention in sentence.mentions}
        topics = {pack.scheme.topics[opinion.topic].code for opinion in sentence.opinions}
        incidents = {pack.scheme.incidents[incident.kind].code for incident in sentence.incidents}
        return (
            all(found.get(name, ABSENT) in example.allowed(name) for name in attributes)
            and all(opinion.topic in topics for opinion in example.topics or ())
            and example.incidents in (None, incidents)
        )

    sentences = read_as(pack, [example.text for example in examples], attributes)
    return [e for e, sentence in zip(examples, sentences, strict=True) if not agrees(e, sentence)]


def share_kept(old: Pack, new: Pack, texts: Sequence[str]) -> float:
    """Of the attributes that either pack finds, those that both find, at most a level apart."""
    before, after = (
        {
            (row, m.attribute): m.score or NEUTRAL_SCORE
            for row, s in enumerate(read)
            for m in s.mentions
        }
        for read in (read_as(pack, texts, old.attributes) for pack in (old, new))
    )
    same = sum(abs(before[key] - after[key]) <= 1 for key in before.keys() & after.keys())
    return 2 * same / (len(before) + len(after)) if before or after else 1
