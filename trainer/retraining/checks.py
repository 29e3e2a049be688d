"""What is wrong with a set of labels as a whole, found before any training."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches

from absa_tui.pack import OVERALL, Scheme
from absa_tui.scoring.words import find_words
from trainer.datasets.labels import LabelsFile, mentioned
from trainer.datasets.labels.model import refuse

LONGEST_SENTENCE = 300  # words
LONGEST_NAME = 60  # characters
MOST_ATTRIBUTES = 100
FEWEST_TO_ADD = 10  # examples of an attribute, topic or incident added to a pack
FEWEST_IN_A_DOMAIN = 2  # of each in a new domain, whose verdict then says what is not learned
FEWEST_SENTENCES = 20  # of a new domain

# How alike two names are when one is likely a misspelling; a rare name is suspected sooner.
_ALIKE, _ALIKE_IF_RARE = 0.8, 0.7
_RARE, _FAR_COMMONER = 5, 4


def _count_mentions(files: Sequence[LabelsFile]) -> Counter[str]:
    """In how many distinct sentences each attribute stands."""
    pairs = ((name, e.text) for file in files for e in file.examples for name in mentioned(e))
    return Counter(name for name, _ in dict.fromkeys(pairs))


def check_labels(files: Sequence[LabelsFile], base: Scheme, *, new_domain: bool) -> None:
    """What the base model knows by name needs no examples."""
    counts = _count_mentions(files)
    names = ", ".join(str(file.path) for file in files)
    if len(counts) > MOST_ATTRIBUTES:
        refuse([f"{names}: {len(counts):,} attributes, of at most {MOST_ATTRIBUTES}. Merge some."])
    faults = [fault for file in files for fault in _text_faults(file)]
    for name in counts:
        if fault := _name_fault("attribute", name, counts, base.attributes, new_domain):
            file = next(file for file in files if name in file.first_named)
            faults.append(f"{file.path}, {file.first_named[name]}: {fault}")
    faults += [*_topic_faults(files, base, new_domain), *_incident_faults(files, base, new_domain)]
    sentences = len({example.text for file in files for example in file.examples})
    to_retrain = "or name the pack to improve with --from"
    if new_domain and sentences < FEWEST_SENTENCES:
        faults.append(
            f"{names}: too few examples for a new domain ({sentences})."
            f" Label at least {FEWEST_SENTENCES} sentences, {to_retrain}."
        )
    elif new_domain and not counts.keys() - {OVERALL}:
        faults.append(f"{names}: no attribute to rate is named. Label some, {to_retrain}.")
    elif new_domain and len(counts) == 1 and counts.total() == sentences:
        faults.append(
            f"{names}: every sentence is about '{next(iter(counts))}'. Add some that are not,"
            " or add the attribute to a pack with --from."
        )
    refuse(faults)


def _text_faults(file: LabelsFile) -> Iterator[str]:
    counts = find_words([example.text for example in file.examples]).counts
    for place, count in zip(file.places, counts.tolist(), strict=True):
        if not count:
            yield f"{file.path}, {place}: the text has no words. Write it in, or delete the row."
        elif count > LONGEST_SENTENCE:
            yield (
                f"{file.path}, {place}: the text has {count:,} words, of at most"
                f" {LONGEST_SENTENCE}. Label one sentence at a time."
            )


def _topic_faults(files: Sequence[LabelsFile], base: Scheme, new_domain: bool) -> Iterator[str]:
    examples = (example for file in files for example in file.examples)
    counts = Counter(code for e in examples for code in {one.topic for one in e.topics or ()})
    under = {OVERALL: OVERALL} if new_domain else {t.code: t.attribute for t in base.topics}
    known = list(under)
    for file in files:
        for (attribute, code), place in file.topics.items():
            if under.setdefault(code, attribute) != attribute:
                yield (
                    f"{file.path}, {place}: the topic '{code}' is under {under[code]}, not"
                    f" {attribute}. Correct the attribute, clear the topic, or give it a new name."
                )
            elif fault := code != attribute and _name_fault(
                "topic", code, counts, known, new_domain
            ):
                yield f"{file.path}, {place}: {fault}"


def _incident_faults(files: Sequence[LabelsFile], base: Scheme, new_domain: bool) -> Iterator[str]:
    counts = Counter(kind for file in files for e in file.examples for kind in e.incidents or ())
    known = [kind.code for kind in base.incidents]
    for file in files:
        for code, place in file.incidents.items():
            if fault := _name_fault("incident", code, counts, known, new_domain):
                yield f"{file.path}, {place}: {fault}"


def _name_fault(
    what: str, name: str, counts: Counter[str], known: Collection[str], new_domain: bool
) -> str:
    if name in known:
        return ""
    if len(name) > LONGEST_NAME or not name.isprintable() or not any(map(str.isalnum, name)):
        return f"{name[:LONGEST_NAME]!r} is no name for the {what}. Use a word or two."
    fewest = FEWEST_IN_A_DOMAIN if new_domain else FEWEST_TO_ADD
    count = counts[name]
    meant = [other for other in counts if counts[other] >= _FAR_COMMONER * count]
    meant += [OVERALL] if new_domain else known
    likeness = _ALIKE_IF_RARE if count < max(fewest, _RARE) else _ALIKE
    if close := get_close_matches(name, meant, 1, likeness):
        return (
            f"'{name}' looks like a misspelling of '{close[0]}'."
            f" Correct it, or give a new {what} a more distinct name."
        )
    if count < fewest:
        return (
            f"too few examples of the new {what} '{name}' ({count})."
            f" Label at least {fewest} sentences with it, or better 100, or remove it."
        )
    return ""
