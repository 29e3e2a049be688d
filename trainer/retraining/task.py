"""From labels files to what a retraining is to do: where it starts, and what the labels say."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from absa_tui.pack import Pack, load_pack
from absa_tui.ratings.evidence import OVERALL
from absa_tui.scoring.domain import tell_domain
from trainer.datasets.example import ANYTHING, Example
from trainer.datasets.labels import LabelsFile, read_labels_file
from trainer.retraining.checks import check_labels, count_mentions

_DOMAIN_SAMPLE = 2000  # sentences


@dataclass(frozen=True)
class Task:
    start: Pack
    new_domain: bool  # then `start` only lends its weights, and what it knew may be forgotten
    attributes: tuple[str, ...]
    examples: list[Example]  # one for each text
    sources: tuple[str, ...] = ()  # the files' names
    notes: tuple[str, ...] = ()  # how the files were understood

    @property
    def added(self) -> list[str]:
        return [name for name in self.attributes if name not in self.start.attributes]

    @property
    def only_adds(self) -> bool:
        """Whether the labels say nothing of the pack's own attributes."""
        old = self.start.attributes
        return all(example.allowed(name) == ANYTHING for example in self.examples for name in old)

    def describe(self) -> str:
        count = f"{len(self.examples):,} labelled sentence{'s' * (len(self.examples) > 1)}"
        if self.new_domain:
            names = ", ".join(self.attributes[:-1])
            return f"A new pack for {names}, from {count} and the {self.start.name} encoder."
        adding = f", adding {', '.join(self.added)}" if self.added else ""
        return f"Retraining {self.start.name} on {count}{adding}."


def read_task(paths: Sequence[Path], start: Pack | None) -> Task:
    attributes = start.attributes if start else None
    return task_of([read_labels_file(path, attributes) for path in paths], start)


def task_of(files: Sequence[LabelsFile], start: Pack | None) -> Task:
    """Without `start`, the attributes are the files' own, on the nearest bundled encoder."""
    new_domain = start is None
    texts = [example.text for file in files for example in file.examples]
    start = start or load_pack(tell_domain(texts[:_DOMAIN_SAMPLE]))
    check_labels(files, start.attributes, new_domain=new_domain)

    named = [name for name, _ in count_mentions(files).most_common()]
    kept = [name for name in start.attributes if name in named or not new_domain]
    rated = [name for name in dict.fromkeys([*kept, *named]) if name != OVERALL]
    attributes = (*rated, OVERALL)

    notes = [f"{file.path}: {file.note}" for file in files if file.note]
    by_text: dict[str, Example] = {}
    for file in files:
        silent = [] if new_domain else _silent_on(file, start.attributes, attributes)
        if OVERALL in silent:
            notes.append(
                f"{file.path}: it names only new attributes, so the pack's own answers stand"
                " for the others."
            )
        for example in file.examples:
            states = {n: ANYTHING if n in silent else example.allowed(n) for n in attributes}
            if earlier := by_text.get(example.text):  # the later label wins, where it says anything
                states = {n: earlier.states[n] if s == ANYTHING else s for n, s in states.items()}
            by_text[example.text] = replace(example, states=states)
    sources = tuple(file.path.name for file in files)
    return Task(start, new_domain, attributes, list(by_text.values()), sources, tuple(notes))


def _silent_on(file: LabelsFile, old: Sequence[str], attributes: Sequence[str]) -> list[str]:
    """The attributes that a file says nothing of; any other is absent where it is not listed.

    A file knows only the new attributes that it names. If it names no old one, it is a sheet of
    examples for the new, and not a full account of its sentences.
    """
    named = file.first_named.keys()
    only_new = bool(named) and named.isdisjoint(old)
    return [name for name in attributes if name not in named and (only_new or name not in old)]
