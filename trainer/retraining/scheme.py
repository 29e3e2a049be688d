"""The attributes, topics and incidents of a new pack: its base's, and those that labels add."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from absa_tui.answers.wording import label
from absa_tui.pack import OVERALL, IncidentKind, Scheme, Topic
from absa_tui.scores import NOT_JUDGED
from trainer.datasets.example import ABSENT, Example
from trainer.datasets.labels import LabelsFile, attribute_name, mentioned

Group = Literal["attributes", "topics", "incidents"]  # as the network's logits are named
GROUPS: tuple[Group, ...] = ("attributes", "topics", "incidents")


class Output(NamedTuple):
    """One thing that a network finds."""

    group: Group
    name: str  # or its code


def outputs_of(scheme: Scheme) -> list[Output]:
    return [
        *(Output("attributes", name) for name in scheme.attributes),
        *(Output("topics", topic.code) for topic in scheme.topics),
        *(Output("incidents", kind.code) for kind in scheme.incidents),
    ]


def general_topics(scheme: Scheme) -> dict[Output, Output]:
    """The first topic of each attribute, which takes what fits no other, and that attribute."""
    firsts = (scheme.topics[scheme.topics_under(n)[0]] for n in range(len(scheme.attributes)))
    return {Output("topics", one.code): Output("attributes", one.attribute) for one in firsts}


def labelled_outputs(example: Example, scheme: Scheme) -> dict[Output, bool]:
    """Whether the sentence has each output, for those that its labels settle."""
    named = {opinion.topic for opinion in example.topics or ()}
    labels = {}
    for index, attribute in enumerate(scheme.attributes):
        allowed = example.allowed(attribute)
        if ABSENT in allowed and max(allowed) > NOT_JUDGED:
            continue
        present = labels[Output("attributes", attribute)] = ABSENT not in allowed
        codes = [scheme.topics[topic].code for topic in scheme.topics_under(index)]
        if not present or named.intersection(codes):
            labels |= {Output("topics", code): code in named for code in codes}
    if example.incidents is not None:
        kinds = (kind.code for kind in scheme.incidents)
        labels |= {Output("incidents", code): code in example.incidents for code in kinds}
    return labels


def scheme_for(files: Sequence[LabelsFile], base: Scheme | None) -> Scheme:
    """Each new attribute gets a general topic, which takes the labels that name no other."""
    kept = base or Scheme.of_attributes([OVERALL])
    named = Counter(name for file in files for one in file.examples for name in mentioned(one))
    added = [name for name, _ in named.most_common() if name not in kept.attributes]

    own = {code: attribute for file in files for attribute, code in file.topics}
    under = {topic.code: topic.attribute for topic in kept.topics} | own
    topics = {topic.code: topic for topic in kept.topics}
    for name in added:
        code = name if under.get(name, name) == name else f"{name}-general"
        topics[code] = Topic(code, label(name), name)
    topics |= {c: Topic(c, label(c), attribute) for c, attribute in own.items() if c not in topics}

    kinds = {kind.code: kind for kind in kept.incidents}
    kinds |= {c: IncidentKind(c, label(c)) for f in files for c in f.incidents if c not in kinds}
    return replace(
        kept,
        attributes=(*kept.rated, *added, OVERALL),
        topics=tuple(topics.values()),
        incidents=tuple(kinds.values()),
    )


def in_codes(file: LabelsFile, scheme: Scheme) -> LabelsFile:
    """Labels may give a topic or an incident by the name that the app shows."""
    topics = {attribute_name(topic.name): topic.code for topic in scheme.topics}
    topics |= {topic.code: topic.code for topic in scheme.topics}
    kinds = {attribute_name(kind.name): kind.code for kind in scheme.incidents}

    def coded(one: Example) -> Example:
        opinions = tuple(replace(o, topic=topics.get(o.topic, o.topic)) for o in one.topics or ())
        incidents = one.incidents and frozenset(kinds.get(kind, kind) for kind in one.incidents)
        return replace(one, topics=opinions or None, incidents=incidents)

    return replace(
        file,
        examples=list(map(coded, file.examples)),
        topics={(a, topics.get(name, name)): place for (a, name), place in file.topics.items()},
        incidents={kinds.get(name, name): place for name, place in file.incidents.items()},
    )
