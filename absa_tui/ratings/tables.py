"""What a pack knows about silence: the paper's imputation tables and the calibration."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from absa_tui.base.errors import UserError
from absa_tui.pack import OVERALL
from absa_tui.ratings.old_tables import from_format_1

FORMAT = 2

TIER_NAMES = ("pooled", "low", "high")  # indexed by `Evidence.tiers`
OWN = "*"  # in a feature's name, stands for the attribute being rated

Weights = dict[str, float]  # by feature name
Imputation = dict[str, list[float]]  # by tier name: the chance that silence means each of 1 to 5


@dataclass(frozen=True)
class Formula:
    """A review's sub-rating: `review` on its own features, `context` on its group's mean ones."""

    review: Weights
    context: Weights


@dataclass(frozen=True)
class Fit:
    """One attribute's formula and how far it errs, for reviews with stars or for those without."""

    formula: Formula
    satisfied: list[float]  # intercept and slope of the log odds of a sub-rating above 3
    review_variance: float  # of one business's imputed sub-ratings, typically
    imputation_variance: float  # per review: averages out
    calibration_variance: float  # per business, rated 4: does not average out
    calibration_power: float = 0  # of the room to disagree, by which that variance scales


@dataclass(frozen=True)
class Calibration:
    starred: Fit
    starless: Fit
    source_variance: float  # of the error that all businesses of one source share, rated 4

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Calibration":
        def fit(values: dict[str, Any]) -> Fit:
            return replace(Fit(**values), formula=Formula(**values["formula"]))

        return cls(fit(stored["starred"]), fit(stored["starless"]), stored["source_variance"])


@dataclass(frozen=True)
class Blend:
    """How an attribute with no sub-ratings is rated: from the stars, giving way to its mentions."""

    lead: float  # the weight of ample mentions
    steadying_mentions: float  # this many get half of that weight
    stars_lift: float  # how much higher than middling stars people rate an attribute, if asked
    text_lift: float  # and than middling words
    satisfied: list[float]  # as in `Fit`
    calibration_variance: float
    source_variance: float  # the attribute's own level is unknown too, and is counted here


@dataclass(frozen=True)
class Tables:
    attributes: tuple[str, ...]  # the rated ones
    paper: dict[str, Imputation] = field(default_factory=dict)
    calibrations: dict[str, Calibration] = field(default_factory=dict)
    blend: Blend | None = None  # lent to any attribute without a calibration
    usual: dict[str, list[float]] = field(default_factory=dict)  # ratings at 1 to 5 mean stars
    sub_rating_names: dict[str, list[str]] = field(default_factory=dict)  # as sites write them

    @classmethod
    def from_json(cls, stored: dict[str, Any] | None, attributes: Sequence[str]) -> "Tables":
        rated = tuple(name for name in attributes if name != OVERALL)
        if not stored:
            return cls(rated)
        mend = "Make them again with `absa-train impute`."
        if stored.get("format") not in (1, FORMAT):
            raise UserError(f"The pack's imputation tables are from another version. {mend}")
        try:
            current = from_format_1(stored) if stored["format"] == 1 else stored

            def of_rated(part: str) -> dict[str, Any]:
                return {name: value for name, value in current[part].items() if name in rated}

            return cls(
                rated,
                of_rated("paper"),
                {name: Calibration.from_json(c) for name, c in of_rated("calibrations").items()},
                Blend(**current["blend"]) if current["blend"] else None,
                of_rated("usual"),
                of_rated("sub_rating_names"),
            )
        except (AttributeError, KeyError, TypeError) as error:
            raise UserError(f"The pack's imputation tables are damaged. {mend}") from error

    def to_json(self) -> dict[str, Any]:
        stored = asdict(self)
        del stored["attributes"]
        return {"format": FORMAT, **stored}

    def is_borrowed(self, attribute: str) -> bool:
        return self.blend is not None and attribute not in self.calibrations

    @property
    def method(self) -> str:
        """What `corrected` shows."""
        if self.blend or self.calibrations:
            return "calibrated on reviewers' own sub-ratings"
        if self.paper:
            return "the paper's imputation (this pack has no calibration)"
        return "mentions only (this pack has no imputation tables)"
