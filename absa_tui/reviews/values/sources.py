"""The review sites, as they are named in cells, file names and addresses."""

import re
from collections.abc import Iterable

_SITES = {
    "Google": r"google(?!.?(form|sheet))|gmaps?|goo\.gl|local.?guide|googleusercontent",
    "Yelp": "yelp",
    "TripAdvisor": "trip.?advisor",
    "Booking": r"booking(\.?com)?(?![ _-]?(id|ref|date|number|no|type|channel))",
    "OpenTable": "open.?table",
    "Trustpilot": "trustpilot",
    "Expedia": "expedia",
    "Hotels.com": r"hotels\.com",
    "Airbnb": "airbnb",
    "Agoda": "agoda",
    "Facebook": "facebook",
    "Zomato": "zomato",
    "TheFork": "the.?fork",
    "Foursquare": "foursquare",
    "Resy": "resy",
    "Uber Eats": "uber.?eats",
    "DoorDash": "doordash",
    "Deliveroo": "deliveroo",
}
_PATTERN = re.compile(
    "(?<![a-z])(?:"
    + "|".join(f"(?P<site{at}>{pattern})" for at, pattern in enumerate(_SITES.values()))
    + ")(?=reviews?|maps|[^a-z]|$)"
)


def site_named(texts: Iterable[str]) -> str | None:
    """The review site that the texts name, if they name exactly one."""
    found = {match.lastgroup or "" for text in texts for match in _PATTERN.finditer(text.lower())}
    return list(_SITES)[int(found.pop().removeprefix("site"))] if len(found) == 1 else None


def source_label(name: str) -> str:
    """One spelling for a known site: "booking.com" is "Booking"."""
    return site_named([name]) or name[:1].upper() + name[1:]
