"""Recognise what absa-tui itself writes, and labels, so as not to take them for reviews."""

from collections.abc import Sequence

from absa_tui.reviews.formats.table import FormatError, OwnOutputError
from absa_tui.reviews.names import ranks

_FEW_COLUMNS = 5
_LABELS = {"text", "attribute", "score"}
# What the columns of the reviews table are, when it is opened again.
OWN_ROLES = {"review_id": "review"} | {
    r: r for r in ("text", "business", "stars", "date", "source")
}
OWN_RESULTS = ("scores.", "predicted.")  # start its columns that no guest filled in
REVIEWS_BESIDE_OTHERS = "the reviews table, which is read only if named on its own"


def is_reviews_table(names: Sequence[str]) -> bool:
    return {"review", "business", "text", "predicted.overall"} <= set(names)


def why_not_reviews(names: Sequence[str], from_json: bool, named: bool) -> FormatError | None:
    if is_reviews_table(names):
        return None if named else OwnOutputError(REVIEWS_BESIDE_OTHERS)
    if (from_json or names[:1] == ["row"]) and _is_of_results(set(names)):
        return OwnOutputError("and not a file of reviews")
    if set(names) >= _LABELS and not any(ranks(name).get("business", 0) > 1 for name in names):
        return FormatError("it labels sentences for absa-train, and is not a file of reviews")
    return None


def _is_of_results(names: set[str]) -> bool:
    """A row of ours is a correction, a piece of a review, a finding, or an attribute's figures."""
    if "business" not in names:
        return names >= _LABELS or "unadapted_error" in names
    if names >= {"review", "text"}:
        return not names.isdisjoint(("start", "attribute", "verdicts"))
    if "text" in names:
        return names >= {"section", "quote"}
    return "attribute" in names and len(names) > _FEW_COLUMNS
