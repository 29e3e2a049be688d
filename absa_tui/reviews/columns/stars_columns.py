"""Find the stars: the ratings that follow what the texts say. Others that do are sub-ratings."""

import re
from itertools import permutations

import numpy as np

from absa_tui.reviews.columns.evidence import MANY_TEXTS, SOME_TEXTS, Values, lead, support
from absa_tui.reviews.columns.meaning import Meaning
from absa_tui.reviews.columns.outputs import OWN_RESULTS
from absa_tui.reviews.columns.sample import is_fixed_by, share, variety
from absa_tui.reviews.names import OUTER, is_opaque, is_question, item, ranks, says, subject
from absa_tui.reviews.values.stars import (
    Scale,
    column_scale,
    is_rating,
    on_five,
    parse_ratings,
    scale_of,
)

# What no reviewer gave. Some of it follows the texts closely, so the evidence cannot rule it out.
_NOT_GIVEN = (
    r"true|sentiment|polarity|compound|predict\w*|pred|vader|confidence|average|avg|mean|aggregate|"
    r"id|url|date|count|per|class|official|best|worst|max|min|helpful\w*|distribution"
)
_THE_WHOLE = "overall|experience|visit|stay"
_SAYS_SO = re.compile(
    r"(?i)star|bubble|[★⭐]|overall|rat(ed|ing)|scor|not[ae]|/ ?(5|10)$|of 5|satisf"
)
# Log odds that a column is the stars before any text is read: by the rank of its name,
_NAME_ODDS = (0.0, 0.5, 3.0, 5.0)
_SAID, _ODD_SHAPE = 2.0, -3.0  # and by its cells ("4 stars"; mostly low, as a count is)
_CLEAR = 2.0  # log odds that settle a matter
_CLEAR_LEAD = 1.5  # standard errors


def find_stars(meaning: Meaning) -> None:
    if not meaning.holds_reviews():
        return
    sample, keys = meaning.free(), meaning.business_keys()
    ratings = {
        name: _on_five(name, cells)
        for name, cells in sample.items()
        if _holds_ratings(name, cells) and not _rates_venue(name, cells, keys)
    }
    odds = {name: _prior(name, sample[name], values) for name, values in ratings.items()}
    likely = [name for name in odds if odds[name] >= 0]
    is_plain = len(likely) == 1 and _is_plain(likely[0])
    if not is_plain and (likely or (odds and not meaning.is_settled("stars"))):
        odds = _weighed(meaning, ratings, odds)
    names = [name for name in odds if odds[name] >= 0]
    parts = _of_attributes(meaning, names)
    if not meaning.is_settled("stars"):
        _choose(meaning, {name: ratings[name] for name in names if name not in parts})
    # The rating of a known attribute need not follow the whole text: location seldom does.
    known = [name for name in likely if meaning.evidence.is_attribute(subject(name))]
    if not meaning.has("stars"):
        meaning.notes += [
            f"'{name}' was not taken for the stars: it does not follow what the reviews say"
            for name in likely
            if name not in names + known and _rank(name)
        ]
    stars = [ratings[name] for name in meaning.names("stars") if name in ratings]
    copies = [n for n in names if any(np.array_equal(ratings[n], s, equal_nan=True) for s in stars)]
    meaning.sub_ratings = [
        name
        for name in filter(_is_of_part, meaning.free())
        if name in known or (name in names and name not in copies)
    ]


def _rank(name: str) -> int:
    return ranks(name).get("stars", 0)


def _is_plain(name: str) -> bool:
    """A name that needs no checking. A score may be anything, and a survey may count downwards."""
    return _rank(name) >= 2 and not (is_question(name) or re.search("(?i)score|satisf", name))


def _is_of_part(name: str) -> bool:
    return _rank(name) < 2 and bool(subject(name)) and not is_opaque(name)


def _holds_ratings(name: str, cells: list[str]) -> bool:
    """As against words, a flag, a probability, or the rows' numbers."""
    is_other = re.search(r"(?i)count(?!r)|(ratings|stars).num|\d[/.]value$", name)
    if not is_question(name) and (says(name, _NOT_GIVEN) or is_other):
        return False
    enough = 0.5 if _rank(name) else 0.8
    if name.startswith((OUTER, *OWN_RESULTS)) or share(cells, is_rating) < enough:
        return False
    numbers = parse_ratings([cell for cell in cells if cell])[0]
    if np.nanmax(numbers) <= 1 and np.nanmin(numbers) < 1:
        steps = np.round(numbers[numbers > 0] * 20, 6)
        return _rank(name) >= 2 and len(set(steps)) > 1 and not (steps % 1).any()
    is_named = _rank(name) >= 2 and not says(name, "recommend")  # which may be a yes or a no
    return is_named or bool(np.nanmax(numbers) > 3 and (np.diff(numbers) != 1).any())


def _rates_venue(name: str, cells: list[str], keys: list[str]) -> bool:
    """One value for each business is its average or its class, unless few guests simply agree."""
    if not is_fixed_by(cells, keys):
        return False
    numbers, bests = parse_ratings(list(set(cells)))
    is_average = (numbers[(numbers > 1) & (bests != 5)] % 0.5).any() and not says(name, "reviewer")
    many_venues = len(set(keys)) >= 3 and variety(keys) <= 0.2
    is_class = many_venues and "star" in name.lower() and len(set(cells)) > 1 and "1" not in cells
    return bool(_rank(name) < 2 or is_average or (_rank(name) == 2 and is_class))


def has_averages(cells: list[str], step: float = 0.5) -> bool:
    """Whether the values are like 4.3, which a reviewer cannot give on five stars."""
    numbers, bests = parse_ratings(list(set(cells)))
    return bool(1 < np.nanmax(numbers) <= 5 and (numbers[bests != 5] % step > 0).any())


def _on_five(name: str, cells: list[str]) -> Values:
    numbers, bests = parse_ratings(cells)
    bare = numbers[bests == 0]
    scale = column_scale(name, bare) or Scale(1, scale_of(bare))
    return on_five(numbers, scale.worst, np.where(bests > 0, bests, scale.best))


def _prior(name: str, cells: list[str], ratings: Values) -> float:
    odds = _NAME_ODDS[_rank(name)]
    if share(cells, _SAYS_SO.search) > 0.8:
        return odds + _SAID
    given = ratings[~np.isnan(ratings)]
    if len(given) <= sum(map(bool, cells)) / 2:  # mostly zero
        return odds + _ODD_SHAPE
    on_steps = not (np.round(given * 20, 3) % 1).any() and len(set(given)) <= 11
    is_like_stars = on_steps and given.mean() >= 2.75 and given.max() >= 4
    return odds if is_like_stars or _rank(name) else _ODD_SHAPE


def _tones(meaning: Meaning, most: int) -> Values:
    return meaning.evidence.tones([meaning.sample[name] for name in meaning.text_names()], most)


def _weighed(
    meaning: Meaning, ratings: dict[str, Values], odds: dict[str, float]
) -> dict[str, float]:
    tones, found = _tones(meaning, SOME_TEXTS), {}
    for name in ratings:
        if _rank(name) and support(6 - ratings[name], tones) > 2 * _CLEAR:
            ratings[name] = 6 - ratings[name]
            meaning.lowest_is_best.add(name)
        found[name] = support(ratings[name], tones)
        if found[name] > 0 and not odds[name]:  # with nothing else for it, chance is likely
            found[name] -= _CLEAR / 2
    # No name saves a column that the texts speak against, beside one that they speak for.
    of_whole = (name for name in found if not meaning.evidence.is_attribute(subject(name)))
    has_better = any(found[name] > _CLEAR for name in of_whole)
    return {n: odds[n] + found[n] for n in found if not (has_better and found[n] < -_CLEAR / 2)}


def _of_attributes(meaning: Meaning, names: list[str]) -> list[str]:
    """Those that rate one thing each: the reader knows one of them, or several are so named."""
    known = [name for name in names if meaning.evidence.is_attribute(subject(name))]
    # "Rate your dining experience" is of the whole; "Rate your experience: Speed" is not.
    parts = [n for n in filter(_is_of_part, names) if n in known or not says(item(n), _THE_WHOLE)]
    rated = [name for name in parts if _rank(name)]
    if known:
        return parts
    return rated if len(rated) > 1 else []


def _choose(meaning: Meaning, ratings: dict[str, Values]) -> None:
    sample, keys = meaning.sample, meaning.business_keys()

    def merit(name: str) -> tuple[bool, bool, bool, int, bool]:
        """A guest's stars differ within a business, and are whole, or at most halves."""
        cells, rank = sample[name], _rank(name)
        is_whole = rank == 3 or not has_averages(cells)
        return rank >= 2, not is_fixed_by(cells, keys), is_whole, rank, not has_averages(cells, 1)

    merits = {name: merit(name) for name in ratings}
    best = [name for name in ratings if merits[name] == max(merits.values())]
    best.sort(key=lambda name: np.isnan(ratings[name]).sum())
    rivals = [name for name in best[1:] if not _same(ratings[best[0]], ratings[name])]
    if rivals:
        rivals.insert(0, best[0])
        tones = _tones(meaning, MANY_TEXTS)
        pairs = permutations(rivals, 2)
        losers = {a for a, b in pairs if not _beats(ratings[a], ratings[b], tones)}
        best = [name for name in rivals if name not in losers]
    if best:
        alike = [n for n in ratings if _rank(n) >= 2 and _same(ratings[best[0]], ratings[n])]
        meaning.take("stars", list(dict.fromkeys([best[0], *alike])))
    elif rivals:
        meaning.doubt("stars", rivals)


def _beats(first: Values, second: Values, tones: Values) -> bool:
    """Guests skip a sub-rating more often than the stars."""
    fuller = np.isnan(second).mean() - np.isnan(first).mean()
    return bool(fuller > 0 if abs(fuller) > 0.1 else lead(first, second, tones) > _CLEAR_LEAD)


def _same(first: Values, second: Values) -> bool:
    return bool((np.abs(first - second) > 0.5).sum() <= 0.05 * (~np.isnan(first - second)).sum())
