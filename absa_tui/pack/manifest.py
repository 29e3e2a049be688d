"""A pack's manifest.json, in each of its format versions."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from absa_tui.base.errors import UserError
from absa_tui.pack.languages import ENGLISH
from absa_tui.pack.scheme import IncidentKind, Scheme, Topic

FORMAT_VERSION = 2  # the newest that this program reads
MANIFEST = "manifest.json"

Cues = Mapping[str, float]  # how often a domain's reviews use each word


@dataclass(frozen=True)
class Manifest:
    """A threshold is the probability from which its attribute, topic or incident is present."""

    name: str
    scheme: Scheme
    thresholds: Mapping[str, float]  # by attribute
    topic_thresholds: Mapping[str, float] = field(default_factory=dict)  # by code; none in format 1
    incident_thresholds: Mapping[str, float] = field(default_factory=dict)
    span_thresholds: tuple[float, float] = (0.5, 0.5)  # target, opinion
    temperatures: tuple[float, ...] = (1.0, 1.0, 1.0)  # attribute, score, topic (not in format 1)
    common_words: int = 0  # how many of the vocabulary's first words a typo is mended to
    cues: Mapping[str, Cues] = field(default_factory=dict)  # by language
    sources: tuple[str, ...] = ()  # the training data, with credit and licence
    version: int = 1  # of the pack's format: format 1 models read no topics and no incidents

    @property
    def attributes(self) -> tuple[str, ...]:
        return self.scheme.attributes

    @property
    def decisions(self) -> list[Any]:
        """All that decides a sentence's scores, beside the models."""
        thresholds = [self.thresholds[attribute] for attribute in self.attributes]
        decisions = [self.attributes, thresholds, self.span_thresholds, self.temperatures]
        if self.version == 1:  # whose imputation tables are stamped with just these
            return decisions
        scheme = self.scheme
        topics = [(t.code, t.attribute, self.topic_thresholds[t.code]) for t in scheme.topics]
        incidents = [(kind.code, self.incident_thresholds[kind.code]) for kind in scheme.incidents]
        return [*decisions, topics, incidents, self.common_words]

    def to_json(self, checksums: Mapping[str, str]) -> bytes:
        stored = asdict(self)
        stored = {"format_version": stored.pop("version"), **stored, "checksums": checksums}
        if self.version == 1:
            stored["attributes"] = stored.pop("scheme")["attributes"]
            stored["cues"] = self.cues.get(ENGLISH, {})
            del stored["topic_thresholds"], stored["incident_thresholds"], stored["common_words"]
        return json.dumps(stored, indent=1).encode()


def read_manifest(folder: Path) -> tuple[Manifest, dict[str, str]]:
    """A pack's manifest, and the checksum that it states for each file."""
    try:
        stored = json.loads((folder / MANIFEST).read_bytes())
        version = stored.pop("format_version")
        if version not in range(1, FORMAT_VERSION + 1):
            raise UserError(
                f"{folder} is a pack of format version {version}, and this absa-tui reads up to"
                f" version {FORMAT_VERSION}. Upgrade absa-tui."
            )
        checksums = dict(stored.pop("checksums"))
        if version == 1:
            scheme = Scheme.of_attributes(stored.pop("attributes"))
            stored["cues"] = {ENGLISH: stored.get("cues", {})}
        else:
            scheme = _scheme(**stored.pop("scheme"))
        stored.update({name: tuple(v) for name, v in stored.items() if isinstance(v, list)})
        manifest = Manifest(scheme=scheme, version=version, **stored)
        _check_thresholds(manifest)
    except OSError as error:
        raise UserError(
            f"{folder} is not a model pack: cannot read its {MANIFEST} ({error.strerror})."
        ) from error
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise UserError(f"{folder / MANIFEST} is damaged: {error}.") from error
    return manifest, checksums


def _scheme(
    attributes: list[str],
    topics: list[Any],
    incidents: list[Any],
    generic_words: Sequence[str] = (),
    short_forms: Sequence[list[str]] = (),
) -> Scheme:
    return Scheme(
        tuple(attributes),
        tuple(Topic(**topic) for topic in topics),
        tuple(IncidentKind(**kind) for kind in incidents),
        tuple(generic_words),
        tuple((short, full) for short, full in short_forms),
    )


def _check_thresholds(manifest: Manifest) -> None:
    scheme = manifest.scheme
    if set(manifest.thresholds) != set(scheme.attributes):
        raise ValueError("each attribute needs one threshold")
    if manifest.version > 1 and set(manifest.topic_thresholds) != {t.code for t in scheme.topics}:
        raise ValueError("each topic needs one threshold")
    if set(manifest.incident_thresholds) != {kind.code for kind in scheme.incidents}:
        raise ValueError("each kind of incident needs one threshold")
