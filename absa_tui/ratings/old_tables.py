"""Imputation tables as 0.1.0 wrote them, in today's format."""

from math import comb
from typing import Any

Stored = dict[str, Any]

# Format 1 has neither of these, so they are about what the bundled packs measured.
SOURCE_VARIANCE = 0.15**2
BLEND = {
    "lead": 0.7,
    "steadying_mentions": 4,
    "stars_lift": 0.2,
    "text_lift": 0.35,
    "satisfied": [-9.0, 2.6],
    "calibration_variance": 0.17**2,
    "source_variance": 0.18**2,
}


def from_format_1(stored: Stored) -> Stored:
    """Formulas learned from an attribute's own sub-ratings are kept. Borrowed ones mostly repeated
    the stars, and give way to the blend."""
    own = {name: c for name, c in stored["calibrations"].items() if c["donor"] is None}
    return {
        "paper": stored["paper"],
        "calibrations": {name: _calibration(calibration) for name, calibration in own.items()},
        "blend": BLEND if stored["generic"] or stored["calibrations"] else None,
        "usual": {name: _usual(c["starred"]["stars_alone"]) for name, c in own.items()},
        "sub_rating_names": {},
    }


def _calibration(stored: Stored) -> Stored:
    fits = {
        view: {name: value for name, value in stored[view].items() if name != "stars_alone"}
        for view in ("starred", "starless")
    }
    return fits | {"source_variance": SOURCE_VARIANCE}


def _usual(formula: Stored) -> list[float]:
    """A formula of each review's stars, averaged over stars spread binomially about each mean."""

    def rating(stars: int) -> float:
        features = {"constant": 1, "stars": stars - 4}
        features |= {f"stars_below_{edge}": min(stars - edge, 0) for edge in (4, 3, 2)}
        return float(
            sum(w * features[name] for part in formula.values() for name, w in part.items())
        )

    return [
        sum(comb(4, k) * share**k * (1 - share) ** (4 - k) * rating(1 + k) for k in range(5))
        for share in (0, 0.25, 0.5, 0.75, 1)
    ]
