"""The `ratings` tables of the recipe, which says what each setting means."""

from dataclasses import dataclass
from typing import Any

from absa_tui.base.errors import UserError


@dataclass(frozen=True)
class PredictorSettings:
    hidden: int
    passes: int
    most_steps: int
    learning_rate: float
    weight_decay: float
    source_power: float


@dataclass(frozen=True)
class CalibrationSettings:
    within_weight: float
    review_prior: float
    context_prior: float
    own_context_prior: float
    imputation_share: float
    source_deviation: float


@dataclass(frozen=True)
class BlendSettings:
    lead: float
    steadying_mentions: float
    business_deviation: float
    source_deviation: float


@dataclass(frozen=True)
class ReviewFile:
    path: str
    source: str | None = None
    source_column: str | None = None
    subrated: int | None = None
    unrated: int = 0
    in_languages_of: str | None = None  # a domain


@dataclass(frozen=True)
class DomainSettings:
    files: list[ReviewFile]
    sub_rating_names: dict[str, list[str]]
    contradiction: dict[str, str]
    plants: dict[str, str]


@dataclass(frozen=True)
class FitSettings:
    settings_folds: list[int]
    predictor: PredictorSettings
    calibration: CalibrationSettings
    blend: BlendSettings
    domains: dict[str, DomainSettings]

    @classmethod
    def of(cls, recipe: dict[str, Any]) -> "FitSettings":
        try:
            tables = recipe["ratings"]
            return cls(
                tables["settings_folds"],
                PredictorSettings(**tables["predictor"]),
                CalibrationSettings(**tables["calibration"]),
                BlendSettings(**tables["blend"]),
                {
                    name: DomainSettings(**own | {"files": [ReviewFile(**f) for f in own["files"]]})
                    for name, own in tables["domains"].items()
                },
            )
        except (KeyError, TypeError) as error:
            raise UserError(f"The recipe's ratings tables are incomplete: {error}.") from error

    def domain(self, name: str) -> DomainSettings:
        if name not in self.domains:
            raise UserError(
                f"The recipe has no ratings for '{name}': only {', '.join(self.domains)}."
            )
        return self.domains[name]
