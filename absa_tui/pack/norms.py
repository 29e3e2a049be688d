"""norms.json: how other businesses of the pack's domain fare, for a user who has loaded one."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass

from absa_tui.base.errors import UserError

FORMAT_VERSION = 1
PERCENTILES = tuple(2.5 + 5 * step for step in range(20))  # so a rating's place rounds to 5%
STARS = "★"  # stands for the mean stars among the attributes


@dataclass(frozen=True)
class Spread:
    """How the ratings of some businesses are spread."""

    businesses: int
    percentiles: Mapping[str, Sequence[float]]  # by attribute, and `STARS`


@dataclass(frozen=True)
class Stratum:
    """The reviews of one source and length band. Counts follow `Norms.topics`."""

    source: str
    band: int
    reviews: int
    complaints: Sequence[int]
    praises: Sequence[int]


@dataclass(frozen=True)
class Norms:
    models: str  # the checksum of the models that read the reviews
    noun: str  # "hotel"
    years: Sequence[int]  # the first and last; empty without dates
    spreads: Mapping[str, Spread]  # by source, and under "" of all together
    topics: Sequence[str]
    costs: Sequence[float]  # the stars that go with a complaint on each topic
    strata: Sequence[Stratum]

    def to_json(self) -> bytes:
        stored = {"format_version": FORMAT_VERSION, **asdict(self)}
        return json.dumps(stored, separators=(",", ":")).encode()

    @classmethod
    def from_json(cls, content: bytes) -> "Norms":
        stored = json.loads(content)
        if stored.pop("format_version") > FORMAT_VERSION:
            raise UserError("This pack's norms are from a newer absa-tui. Upgrade absa-tui.")
        stored["spreads"] = {source: Spread(**one) for source, one in stored["spreads"].items()}
        stored["strata"] = [Stratum(**stratum) for stratum in stored["strata"]]
        return cls(**stored)
