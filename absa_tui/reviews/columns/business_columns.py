"""Find the business and the reviewer. A bare `name` or `title` can be either, or neither."""

import re

from absa_tui.reviews.columns.id_columns import find_bare_ids, find_business_id
from absa_tui.reviews.columns.meaning import Meaning
from absa_tui.reviews.columns.sample import (
    DIGIT,
    Sample,
    best_ranked,
    comes_in_runs,
    is_fixed_by,
    is_wordy,
    named,
    share,
    variety,
)
from absa_tui.reviews.names import OUTER, is_opaque, is_question, ranks, says, words
from absa_tui.reviews.values.sources import GOOGLE_PATH, site_named
from absa_tui.reviews.values.stars import is_rating
from absa_tui.reviews.values.text import ANONYMOUS

_VENUE = re.compile(
    r"\b(hotels?|inn|suites?|resort|motel|hostel|lodge|spa|restaurante?|ristorante|caf[eé]|bar|"
    r"grill|kitchen|bistro|pizza|pizzeria|trattoria|sushi|pub|diner|tavern|house|bakery|coffee|"
    r"bbq|burgers?|tacos?|deli|steakhouse|brasserie|cantina|the)\b|['’]s\b|&",
    re.IGNORECASE,
)
_HEADLINE = re.compile(
    r"(?i:\b(great|good|best|nice|excellent|amazing|awesome|love\w*|wonderful|fantastic|perfect|"
    r"delicious|superb|exceptional|bad|worst|poor|terrible|awful|disappoint\w+|not|very|ok|okay)\b)|"
    r"[!?…]|\.$|^\S+ (\S+ )*[a-z]{4,}"
)
# Other things that repeat down a column: addresses, dates, verdicts, and who the guests were.
_NO_VENUE = re.compile(
    r"(?i)^\d|/|\d{4}|\b(ago|reviews?|guide|room|suite)\b|^(positive|negative|neutral|couples?|"
    r"family|solo( trav.*)?|business|friends|group|dine.in|lunch|dinner|united \w+|usa?|uk|\w\w)$"
)
_OTHER_NAMES = r"reviewer|reply|title|rooms?|type|categor\w+|cuisines?|address|tags|dish\w*|menu"
_VENUE_COLUMN = r"address|phone|categor\w+|cuisines?|latitude|lat|local guide"
_LIKELY, _SURE = 1, 2  # merits of a column; one that is only likely must have no rival


def find_business(meaning: Meaning) -> None:
    _find_named_business(meaning, meaning.free())
    find_business_id(meaning)
    meaning.take("reviewer", list(named(meaning.free(), "reviewer"))[:1])
    sample = meaning.free()
    bare = {words(name): name for name in reversed(sample) if any(sample[name])}
    name, title = bare.get("name"), bare.get("title")
    if name and share(sample[name], GOOGLE_PATH.fullmatch) > 0.5:
        meaning.take("review_id", [name] if meaning.holds_reviews() else [])
        meaning.take("business_id", [name])
        name = None
    if title and _title_is_business(meaning, sample[title], name):
        meaning.take("business", [title])
    if name and not meaning.is_settled("business"):
        verdict = _name_is_business(meaning, name)
        if verdict is None:
            meaning.doubt("business", [name])
        elif verdict:
            meaning.take("business", [name])
    if name and name in meaning.free():
        meaning.take("reviewer", [name])
    _find_business_by_values(meaning)
    find_bare_ids(meaning)
    sample = meaning.free()
    streets = (n for n in named(sample, "address") if share(sample[n], DIGIT.search) > 0.6)
    meaning.take("address", list(streets)[:1])


def _find_named_business(meaning: Meaning, sample: Sample) -> None:
    ranked = named(sample, "business", 2)
    wordy = {name: rank for name, rank in ranked.items() if is_wordy(sample[name])}
    # A column of plain numbers called "hotel" beside others may be a rating of it.
    best = best_ranked(wordy or {n: r for n, r in ranked.items() if r > 2 or n.startswith(OUTER)})
    if not best:
        return
    first = sample[best[0]]
    rivals = [
        name
        for name in best[1:]
        if is_fixed_by(first, sample[name]) is False or is_fixed_by(sample[name], first) is False
    ]
    if rivals:
        meaning.doubt("business", [best[0], *rivals])
    else:
        meaning.take("business", best)


def _title_is_business(meaning: Meaning, titles: list[str], name: str | None) -> bool:
    """Scrapers of Google Maps, whose reviews have no titles, call the place `title`."""
    if meaning.is_settled("business") or not is_wordy(titles):
        return False
    if meaning.has("business_id") and not meaning.holds_reviews() and not name:
        return True
    if meaning.has("business_id"):
        fixed = is_fixed_by(titles, meaning.cells("business_id"))
        if fixed is not None:
            return fixed and not (name and is_fixed_by(meaning.sample[name], titles))
    first_cells = [cell for cells in meaning.sample.values() for cell in cells[:3] if "://" in cell]
    from_google = site_named([*meaning.sample, *first_cells]) == "Google"
    if from_google or (variety(titles) < 0.2 and comes_in_runs(titles)):
        return share(titles, _HEADLINE.search) < 0.5 or variety(titles) < 0.5
    repeats = variety(titles) <= 0.5 or comes_in_runs(titles)
    venues = repeats or share(titles, _VENUE.search) >= 0.25 or _describes_venues(meaning)
    return venues and share(list(set(titles)), _HEADLINE.search) < 0.3


def _name_is_business(meaning: Meaning, name: str) -> bool | None:
    """None where the values could be either."""
    cells = ["" if re.fullmatch(ANONYMOUS, cell, re.I) else cell for cell in meaning.sample[name]]
    if not meaning.holds_reviews():
        return True
    if meaning.has("business_id"):
        fixed = is_fixed_by(cells, meaning.cells("business_id"))
        if fixed is not None:
            return fixed
    for other in named(meaning.sample, "reviewer"):
        if ranks(other)["reviewer"] == 2:
            return meaning.sample[other] != meaning.sample[name]
    inner = [other for other in meaning.sample if re.match(r"reviews?[./]", other, re.IGNORECASE)]
    if len(inner) > 1 or share(list(set(cells)), _VENUE.search) >= 0.25:
        return True
    if meaning.has("reviewer") and is_fixed_by(cells, meaning.cells("reviewer")):
        return False
    if comes_in_runs(cells) or 0 < variety(cells) <= 0.35:
        return True
    if _describes_venues(meaning):
        return True if meaning.has("business_id") or variety(cells) < 0.75 else None
    return False if variety(cells) >= 0.6 or not any(cells) else None


def _describes_venues(meaning: Meaning) -> bool:
    return any(says(name, _VENUE_COLUMN) for name in meaning.sample)


def _find_business_by_values(meaning: Meaning) -> None:
    """Names that repeat. Under a header of its own meaning, they must sound like venues."""
    lists_ids = meaning.has("business_id") and not meaning.holds_reviews()
    if meaning.is_settled("business") or lists_ids:
        return
    found = {}
    for name, cells in meaning.free().items():
        if not _are_names(cells) or says(name, _OTHER_NAMES):
            continue
        if meaning.has("business_id") and not is_fixed_by(cells, meaning.cells("business_id")):
            continue
        distinct = list(set(cells))
        are_lists = share(distinct, lambda cell: "," in cell) >= 0.3  # "Leith, UK", or ticked boxes
        if are_lists and is_question(name):
            continue
        venues = share(distinct, lambda cell: " " in cell and _VENUE.search(cell))
        repeats = variety(cells) <= 0.5 or comes_in_runs(cells) or words(name) == "site"
        hinted = "business" in ranks(name)
        unnamed = is_opaque(name) and len(distinct) > 1 and not meaning.has("business_id")
        if venues >= (0.25 if repeats else 0.5):
            found[name] = _SURE + venues + (1 if hinted else 0)
        elif repeats and hinted and not are_lists:
            found[name] = _SURE
        elif repeats and unnamed and not are_lists:
            found[name] = _LIKELY if comes_in_runs(cells) or " " in "".join(distinct) else 0
    best = [name for name in found if found[name] == max(found.values())]
    if best and found[best[0]] >= (_LIKELY if len(best) == 1 else _SURE):
        meaning.take("business", best[:1])
    elif best:
        meaning.doubt("business", best)


def _are_names(cells: list[str]) -> bool:
    filled = sum(map(bool, cells)) >= 0.9 * len(cells)
    are_headlines = share(cells, _HEADLINE.search) >= 0.5
    return filled and is_wordy(cells) and not are_headlines and share(cells, _is_name) > 0.6


def _is_name(cell: str) -> bool:
    return len(cell) < 80 and not (_NO_VENUE.search(cell) or site_named([cell]) or is_rating(cell))
