"""Where does a site stand? Among its peers, or, with none, among the pack's norms."""

from math import isnan

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers import wording
from absa_tui.answers.norms import percentiles, stars_note
from absa_tui.answers.once import once
from absa_tui.answers.peers import peer_mean, peers
from absa_tui.answers.points import Point, Tone
from absa_tui.answers.profile import profiles
from absa_tui.answers.ranking import league
from absa_tui.base.arrays import Floats

_NAMED = 2  # attributes on each side


@once
def _peer_stars(analysis: Analysis) -> Floats:
    return peer_mean(analysis, analysis.stars[:, None])[:, 0]


def standing(analysis: Analysis, group: int) -> list[Point]:
    kind, order = peers(analysis).kind(group), league(analysis)
    reviews, stars = int(peers(analysis).reviews[group]), analysis.stars[group]
    has_peers = kind in ("rivals", "others")
    said = wording.counted(reviews, "review")
    if not isnan(stars):
        peer_stars = _peer_stars(analysis)[group]
        theirs = "" if isnan(peer_stars) else f" ({kind} {wording.rating(peer_stars)})"
        said = f"{wording.rating(stars)} stars{theirs} from {said}"
        if not theirs and (note := stars_note(analysis, group)):
            said += f", {note}"
    if not has_peers or np.isnan(analysis.ratings.corrected[group]).all():
        return [Point(f"{said}.", group), *_among_norms(analysis, group)]
    place = f"{wording.ordinal(order.index(group) + 1)} of {len(order):,}"
    return [
        Point(f"Ranks {place} by its ratings, with {said}.", group),
        *_among_peers(analysis, group),
    ]


def _among_peers(analysis: Analysis, group: int) -> list[Point]:
    found, kind = profiles(analysis), peers(analysis).kind(group)
    ratings, thin = analysis.ratings.corrected[group], analysis.ratings.thin[group]
    them = "rivals" if kind == "rivals" else "the others"
    gaps = np.abs(ratings - found.peers[group])
    sides: list[tuple[int, str, Tone]] = [(-1, "behind", "bad"), (1, "ahead of", "good")]
    points = []
    for side, word, tone in sides:
        clear = np.flatnonzero((found.versus[group] == side) & ~thin).tolist()
        clear.sort(key=lambda attribute: -gaps[attribute])
        named = [
            f"{_name(analysis, one)} ({wording.rating(ratings[one])}"
            f" against {wording.rating(found.peers[group, one])})"
            for one in clear[:_NAMED]
        ]
        if len(clear) > _NAMED:
            count = f"{len(clear)} of" if len(clear) < len(ratings) else "all"
            named = [f"{count} {len(ratings)} ratings, most of all {wording.listed(named)}"]
        if clear:
            points.append(
                Point(f"Clearly {word} {them} on {wording.listed(named)}.", group, tone=tone)
            )
    return points or [Point(f"No rating is clearly apart from those of {them}.", group)]


def _among_norms(analysis: Analysis, group: int) -> list[Point]:
    """Its best and worst attribute: by their place among the norms, or else by their ratings."""
    ratings, found = analysis.ratings.corrected[group], percentiles(analysis, group)
    places = [found.get(name) for name in analysis.attributes]
    beaten = [place.beaten if place else 50 for place in places]
    judged = np.flatnonzero(~analysis.ratings.thin[group]).tolist()
    judged.sort(key=lambda attribute: (beaten[attribute], ratings[attribute]))
    if len(judged) < 2:
        return []

    def point(word: str, attribute: int) -> Point:
        rated = wording.rating(ratings[attribute])
        if places[attribute]:
            rated += f", {places[attribute]}"
        return Point(f"{word} on {_name(analysis, attribute)}: {rated}.", group)

    strongest = [point("Strongest", judged[-1])] if beaten[judged[-1]] >= 50 else []
    return [*strongest, point("Weakest", judged[0])]


def _name(analysis: Analysis, attribute: int) -> str:
    return wording.in_sentence(wording.label(analysis.attributes[attribute]))
