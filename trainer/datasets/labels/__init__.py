"""Users' labels files: tables, JSON Lines and SemEval XML."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from absa_tui.base.errors import UserError
from absa_tui.reviews.formats.detect import file_faults
from absa_tui.reviews.formats.table import FormatError
from trainer.datasets.example import ANYTHING, Example
from trainer.datasets.labels.model import LabelsFile, attribute_name, mentioned
from trainer.datasets.labels.rows import read_json_labels, read_table_labels
from trainer.datasets.labels.semeval import read_xml_labels

__all__ = [
    "LabelsFile",
    "attribute_name",
    "mentioned",
    "read_labels",
    "read_labels_file",
    "read_test_labels",
]


def read_labels_file(path: Path, attributes: Sequence[str] | None = None) -> LabelsFile:
    """`attributes` are those of the pack that the labels are for; they decide how XML is read."""
    suffixes = {suffix.lower() for suffix in path.suffixes}
    if path.is_dir():
        raise UserError(f"{path} is a folder. Name the labels files in it.")
    try:
        with file_faults():
            if ".xml" in suffixes:  # SemEval's own test files end in .xml.gold
                file = read_xml_labels(path, attributes)
            elif path.suffix.lower() in (".json", ".jsonl", ".ndjson"):
                file = read_json_labels(path)
            else:
                file = read_table_labels(path)
    except FormatError as fault:
        raise UserError(f"{path}: {fault}") from fault
    if not file.examples:
        raise UserError(f"{path} holds no labels. Add rows of text, attribute and score.")
    return file


def read_labels(paths: Sequence[Path], attributes: Sequence[str] | None = None) -> list[Example]:
    """With a pack's `attributes`, a label for any other attribute is refused."""
    files = [read_labels_file(path, attributes) for path in paths]
    for file in files:
        for name, place in file.first_named.items():
            if attributes is not None and name not in attributes:
                raise UserError(
                    f"{file.path}, {place}: the pack has no attribute '{name}', only"
                    f" {', '.join(attributes)}. Rename it, or add it with absa-train fit."
                )
    return [example for file in files for example in file.examples]


def read_test_labels(path: Path, attributes: Sequence[str]) -> list[Example]:
    """A file says nothing of an attribute that it never names, so finding that one is no error."""
    examples = read_labels([path], attributes)
    named = {name for example in examples for name in example.states}
    silent = {name: ANYTHING for name in attributes if name not in named}
    return [replace(example, states={**example.states, **silent}) for example in examples]
