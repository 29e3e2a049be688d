"""The review sites, as they are named in cells, file names and addresses."""

import re
from collections.abc import Iterable, Mapping, Sequence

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
# Google names a location by a path, and each of its reviews by a longer one.
GOOGLE_PATH = re.compile(r"(?:accounts/[^/]+/)?((?:locations|places)/[^/]+)(/reviews/.*)?")
# Any site's export may show where the business lies. A link to a review or its writer tells more.
_PLACE_ON_A_MAP = re.compile(
    r"https?://(maps\.(google|app\.goo)\.|[\w.]*goo(gle[\w.]+|\.gl)/maps)(?!.*/(reviews|contrib)/)"
)


def site_named(texts: Iterable[str]) -> str | None:
    """The review site that the texts name, if they name exactly one."""
    found = {match.lastgroup or "" for text in texts for match in _PATTERN.finditer(text.lower())}
    return list(_SITES)[int(found.pop().removeprefix("site"))] if len(found) == 1 else None


def site_of_columns(sample: Mapping[str, Sequence[str]]) -> str | None:
    """The review site that the columns' names and the hosts of their first links point to."""
    clues = []
    for name, cells in sample.items():
        if not any(map(_PLACE_ON_A_MAP.match, cells)):
            links = (cell for cell in cells[:5] if cell.startswith(("http://", "https://")))
            clues += [name, *(link.split("/")[2] for link in links)]
    return site_named(clues)


def source_label(name: str) -> str:
    """One spelling for a known site: "booking.com" is "Booking"."""
    return site_named([name]) or name[:1].upper() + name[1:]
