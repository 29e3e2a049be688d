"""What a pack knows about silence: the paper's imputation tables and the calibration."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from absa_tui.base.errors import UserError
from absa_tui.ratings.evidence import OVERALL

FORMAT = 1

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
    stars_alone: Formula
    satisfied: list[float]  # intercept and slope of the log odds of a sub-rating above 3
    review_variance: float  # of one business's imputed sub-ratings, typically
    imputation_variance: float  # per review: averages out
    calibration_variance: float  # per business, rated 4: does not average out
    calibration_power: float = 0  # of the room to disagree, by which that variance scales


@dataclass(frozen=True)
class Calibration:
    starred: Fit
    starless: Fit
    donor: str | None = None  # whose sub-ratings it was learned from, if not the attribute's own

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Calibration":
        def fit(values: dict[str, Any]) -> Fit:
            formulas: dict[str, Any] = {n: Formula(**values[n]) for n in ("formula", "stars_alone")}
            return Fit(**(values | formulas))

        return cls(fit(stored["starred"]), fit(stored["starless"]), stored["donor"])


@dataclass(frozen=True)
class Tables:
    attributes: tuple[str, ...]  # the rated ones: without `OVERALL`
    paper: dict[str, Imputation] = field(default_factory=dict)
    calibrations: dict[str, Calibration] = field(default_factory=dict)
    generic: Calibration | None = None  # lent to any attribute without a calibration

    @classmethod
    def from_json(cls, stored: dict[str, Any] | None, attributes: Sequence[str]) -> "Tables":
        rated = tuple(name for name in attributes if name != OVERALL)
        if not stored:
            return cls(rated)
        mend = "Make them again with `absa-train impute`."
        if stored.get("format") != FORMAT:
            raise UserError(f"The pack's imputation tables are from another version. {mend}")
        try:
            return cls(
                rated,
                {name: table for name, table in stored["paper"].items() if name in rated},
                {
                    name: Calibration.from_json(calibration)
                    for name, calibration in stored["calibrations"].items()
                    if name in rated
                },
                stored["generic"] and Calibration.from_json(stored["generic"]),
            )
        except (AttributeError, KeyError, TypeError) as error:
            raise UserError(f"The pack's imputation tables are damaged. {mend}") from error

    def to_json(self) -> dict[str, Any]:
        stored = asdict(self)
        del stored["attributes"]
        return {"format": FORMAT, **stored}

    def calibration(self, attribute: str) -> Calibration | None:
        return self.calibrations.get(attribute, self.generic)

    def is_borrowed(self, attribute: str) -> bool:
        calibration = self.calibration(attribute)
        return calibration is not None and calibration.donor is not None

    @property
    def method(self) -> str:
        """What `corrected` shows."""
        if self.generic or self.calibrations:
            return "calibrated on reviewers' own sub-ratings"
        if self.paper:
            return "the paper's imputation (this pack has no calibration)"
        return "mentions only (this pack has no imputation tables)"
