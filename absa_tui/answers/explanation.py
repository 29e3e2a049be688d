"""Why is a rating not the mean of its mentions? The causes that really moved it, in words."""

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers.wording import counted, in_sentence, label, listed, rating


def explain_correction(analysis: Analysis, group: int, attribute: int) -> str:
    ratings, cell = analysis.ratings, (group, attribute)
    name = in_sentence(label(analysis.attributes[attribute]))
    reviews, mentions = int(ratings.reviews[group]), int(ratings.mentions[cell])
    corrected = rating(ratings.corrected[cell])
    if not ratings.judged[cell]:
        return f"No review judges {name}, so it has no rating."
    if not mentions:
        own = counted(int(ratings.sub_ratings[cell]), "sub-rating")
        return f"No review's text judges {name}, so {corrected} rests on {own} and the stars."
    said = (
        f"{mentions:,} of {counted(reviews, 'review')} {'judges' if mentions == 1 else 'judge'}"
        f" {name}, at {rating(ratings.mentioned[cell])}{'' if mentions == 1 else ' on average'}."
    )
    if corrected == rating(ratings.mentioned[cell]):
        return f"{said} The correction leaves it there."
    causes = [
        f"{_cause(analysis, cell, step, up=size > 0)} ({size:+.1f})"
        for step, size in _rounded_steps(analysis, cell).items()
    ]
    return f"{said} The rating is {corrected} because {listed(causes)}."


def _rounded_steps(analysis: Analysis, cell: tuple[int, int]) -> dict[str, float]:
    """Those that show, in tenths that add up to the difference of the two figures shown."""
    steps = {name: float(sizes[cell]) for name, sizes in vars(analysis.ratings.steps).items()}
    names = sorted(steps, key=lambda name: abs(steps[name]))
    tenths = {name: round(steps[name], 1) for name in names[:-1]}
    ends = analysis.ratings.mentioned[cell], analysis.ratings.corrected[cell]
    start, end = (float(rating(figure)) for figure in ends)
    tenths[names[-1]] = round(end - start - sum(tenths.values()), 1)
    return {name: size for name, size in reversed(tenths.items()) if size}


def _cause(analysis: Analysis, cell: tuple[int, int], step: str, *, up: bool) -> str:
    ratings, higher = analysis.ratings, "higher" if up else "lower"
    if step == "scale":
        return f"people give {higher} marks than such words suggest"
    if step == "sub_ratings":
        return f"the sub-ratings in these files are {higher}"
    if step == "silent":
        silent = int(ratings.reviews[cell[0]] - ratings.mentions[cell])
        who = "the other one seems" if silent == 1 else f"the other {silent:,} seem"
        return f"{who} {'more' if up else 'less'} content"
    if np.isnan(analysis.stars[cell[0]]):
        return f"the rest of what they wrote is {'kinder' if up else 'harsher'}"
    return f"their stars are {higher}"
