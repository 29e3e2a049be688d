"""Recognise what absa-tui itself writes, and labels, so as not to take them for reviews."""

from collections.abc import Sequence

from absa_tui.reviews.formats.table import OWN_OUTPUT
from absa_tui.reviews.names import ranks

_FEW_COLUMNS = 6
_LABELS = {"text", "attribute", "score"}
# What the columns of the reviews table are, when it is opened again.
OWN_ROLES = {"review_id": "review"} | {
    r: r for r in ("text", "business", "stars", "date", "source")
}
OWN_RESULTS = ("scores.", "predicted.")  # start its columns that no guest filled in
REVIEWS_BESIDE_OTHERS = f"{OWN_OUTPUT}, the reviews table, which is read only if named on its own"


def is_reviews_table(names: Sequence[str]) -> bool:
    return {"review", "business", "text", "predicted.overall"} <= set(names)


def why_not_reviews(names: Sequence[str], from_json: bool, named: bool) -> str | None:
    """Our tables have a row for a business and an attribute, or for a piece of a review."""
    if is_reviews_table(names):
        return None if named else REVIEWS_BESIDE_OTHERS
    has = set(names).issuperset
    of_pieces = has({"review", "text"}) and any(
        has({n}) for n in ("start", "attribute", "verdicts")
    )
    of_attributes = has({"attribute"}) and not has({"text"}) and len(names) > _FEW_COLUMNS
    is_ours = (
        (of_pieces or of_attributes or has({"section", "quote"}))
        if has({"business"})
        else has(_LABELS)
    )
    is_numbered = from_json or names[:1] == ["row"]
    has_business = any(ranks(name).get("business", 0) > 1 for name in names)
    if is_numbered and is_ours:
        return f"{OWN_OUTPUT}, and not a file of reviews"
    if has(_LABELS) and not has_business:
        return "it labels sentences for absa-train, and is not a file of reviews"
    return None
