"""Recognise what absa-tui itself writes, and labels, so as not to take them for reviews."""

from collections.abc import Sequence

from absa_tui.reviews.formats.table import OWN_OUTPUT
from absa_tui.reviews.names import ranks

# Beside `business`, columns that no export of a review site has together.
_SIGNATURES = {
    "ratings": "attribute mentioned paper corrected",
    "reviews": "review stars date text language predicted.overall",
    "sentences": "review start end text",
    "profiles": "attribute corrected peers mention_rate",
    "themes": "attribute side target opinions",
    "priorities": "attribute rank gain low high",
    "topics": "topic complaints praises complaint_rate",
    "brief": "section text detail quote",
    "quotes": "review stars text verdicts",
    "trend": "attribute period mentions corrected",
    "changes": "attribute before recent change",
    "urgent": "review attribute watched text",
}
_LABELS = ["text", "attribute", "score"]
# What the columns of the reviews table are, when it is opened again.
OWN_ROLES = {"review_id": "review"} | {
    role: role for role in ("text", "business", "stars", "date", "source")
}
REVIEWS_BESIDE_OTHERS = f"{OWN_OUTPUT}, the reviews table, which is read only if named on its own"


def own_table(names: Sequence[str]) -> str | None:
    """The name of the table, if absa-tui wrote it."""
    present = set(names)
    found = (name for name, own in _SIGNATURES.items() if {"business", *own.split()} <= present)
    return next(found, None)


def why_not_reviews(names: Sequence[str], from_json: bool, named: bool) -> str | None:
    table = own_table(names)
    if table == "reviews":
        return None if named else REVIEWS_BESIDE_OTHERS
    fields = list(names) if from_json else list(names)[1:]
    if (from_json or names[0] == "row") and fields in (_LABELS, [*_LABELS, "topic", "incident"]):
        table = "corrections"
    if table:
        return f"{OWN_OUTPUT}, the {table} table, and not a file of reviews"
    if set(_LABELS) <= set(names) and not any(ranks(n).get("business", 0) > 1 for n in names):
        return "it labels sentences for absa-train, and is not a file of reviews"
    return None
