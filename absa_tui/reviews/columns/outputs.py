"""Recognise the tables that absa-tui itself writes, so that they are not read back as reviews."""

from collections.abc import Iterable

_SIGNATURES = (
    {"business", "attribute"},  # ratings, and the tables of the other screens
    {"group", "attribute"},
    {"text", "attribute", "score"},  # labels
    {"review", "business", "start", "end"},  # sentences
    {"review", "business", "stars", "date", "text", "language"},  # reviews
)


def is_own_output(names: Iterable[str]) -> bool:
    present = set(names)
    return any(signature <= present for signature in _SIGNATURES)
