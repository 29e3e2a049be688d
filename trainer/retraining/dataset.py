"""From labels files to a dataset: its base model, its scheme, and what the labels leave unsaid."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from absa_tui.answers.wording import counted
from absa_tui.base.errors import UserError
from absa_tui.pack import OVERALL, Pack, Scheme, load_pack
from absa_tui.scoring.domain import tell_domain
from trainer.datasets.example import ANYTHING, Example
from trainer.datasets.labels import LabelsFile, attribute_name, read_labels_file
from trainer.retraining.checks import check_labels
from trainer.retraining.scheme import Output, in_codes, outputs_of, scheme_for

_DOMAIN_SAMPLE = 2000  # sentences


@dataclass(frozen=True)
class Dataset:
    base: Pack
    new_domain: bool  # then `base` only lends its weights, and what it knew may be forgotten
    scheme: Scheme
    examples: list[Example]  # one for each text
    seed_words: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by a new output's name
    sources: tuple[str, ...] = ()  # the files' names
    notes: tuple[str, ...] = ()  # how the files were understood

    @property
    def new_outputs(self) -> list[Output]:
        kept = set() if self.new_domain else set(outputs_of(self.base.scheme))
        return [output for output in outputs_of(self.scheme) if output not in kept]

    @property
    def new_attributes(self) -> list[str]:
        return [name for name in self.scheme.rated if ("attributes", name) in self.new_outputs]

    def describe(self) -> str:
        count = counted(len(self.examples), "labelled sentence")
        if self.new_domain:
            names = ", ".join(self.scheme.rated)
            return f"A new pack for {names}, from {count} and the {self.base.name} encoder."
        adding = f", adding {', '.join(self.new_attributes)}" if self.new_attributes else ""
        return f"Retraining {self.base.name} on {count}{adding}."


def read_dataset(paths: Sequence[Path], base: Pack | None) -> Dataset:
    if base and base.manifest.version == 1:
        raise UserError(
            f"{base.folder} is a pack of format 1, from absa-tui 0.1.0. It still scores reviews,"
            " but cannot be trained further. Give fit the labels files that made it together with"
            " your new ones, with --from restaurant or --from hotel, or neither for a new domain."
        )
    attributes = base.attributes if base else None
    return dataset_of([read_labels_file(path, attributes) for path in paths], base)


def dataset_of(files: Sequence[LabelsFile], base: Pack | None) -> Dataset:
    """Without `base`, the scheme is the files' own, on the nearest bundled encoder."""
    new_domain = base is None
    texts = [example.text for file in files for example in file.examples]
    base = base or load_pack(tell_domain(texts[:_DOMAIN_SAMPLE]))
    if not new_domain:
        files = [in_codes(file, base.scheme) for file in files]
    check_labels(files, base.scheme, new_domain=new_domain)
    scheme = scheme_for(files, None if new_domain else base.scheme)

    notes = [f"{file.path}: {file.note}" for file in files if file.note]
    by_text: dict[str, Example] = {}
    for file in files:
        silent = [] if new_domain else _silent_on(file, base.attributes, scheme.attributes)
        if OVERALL in silent:
            notes.append(
                f"{file.path}: it names only new attributes, so the pack's own answers stand"
                " for the others."
            )
        for example in file.examples:
            states = {n: ANYTHING if n in silent else example.allowed(n) for n in scheme.attributes}
            later = replace(example, states=states)
            by_text[later.text] = _merged(by_text.get(later.text, later), later, scheme)
    sources = tuple(file.path.name for file in files)
    return Dataset(base, new_domain, scheme, list(by_text.values()), {}, sources, tuple(notes))


def with_seed_words(dataset: Dataset, written: Sequence[tuple[str, str]]) -> Dataset:
    """`written` has names, each with words between commas."""
    new = list(dict.fromkeys(name for _, name in dataset.new_outputs if name != OVERALL))
    words: dict[str, list[str]] = {}
    for name, listed in ((attribute_name(name), listed) for name, listed in written):
        if name not in new:
            choice = f"Name one of: {', '.join(new)}." if new else "Leave it out."
            raise UserError(f"--words is for what the labels add, and '{name}' is not. {choice}")
        words.setdefault(name, []).extend(filter(None, map(str.strip, listed.split(","))))
    return replace(dataset, seed_words=words)


def _silent_on(file: LabelsFile, old: Sequence[str], attributes: Sequence[str]) -> list[str]:
    """The attributes that a file says nothing of; any other is absent where it is not listed.

    A file knows only the new attributes that it names. If it names no old one, it is a sheet of
    examples for the new, and not a full account of its sentences.
    """
    named = file.first_named.keys()
    only_new = bool(named) and named.isdisjoint(old)
    return [name for name in attributes if name not in named and (only_new or name not in old)]


def _merged(earlier: Example, later: Example, scheme: Scheme) -> Example:
    """The later labels win, where they say anything."""
    silent = {name for name, states in later.states.items() if states == ANYTHING}
    codes = {topic.code for topic in scheme.topics if topic.attribute in silent}
    opinions = [one for one in earlier.topics or () if one.topic in codes]
    return replace(
        later,
        states={**later.states, **{name: earlier.states[name] for name in silent}},
        topics=(*opinions, *(later.topics or ())) or None,
        incidents=earlier.incidents if later.incidents is None else later.incidents,
    )
