"""The statistics behind one rating, for the details view."""

from rich.text import Text

from absa_tui.answers import wording
from absa_tui.answers.explanation import explain_correction
from absa_tui.answers.profile import Overview
from absa_tui.ratings.arrays import BEST, WORST
from absa_tui.ratings.bootstrap import Z95
from absa_tui.ui.drawing.bars import Axis, meter
from absa_tui.ui.drawing.ratings import Cell, error_bar
from absa_tui.ui.drawing.sentences import score_mark
from absa_tui.ui.drawing.text import beside, fit, interval, line, number, tabulated, wrap

_NAME, _FIGURE, _COUNTS, _METER = 24, 5, 22, 8


def rating_details(overview: Overview, cell: Cell, width: int) -> list[Text]:
    analysis = overview.analysis
    ratings, (group, attribute) = analysis.ratings, cell
    name = analysis.attributes[attribute]
    is_borrowed = analysis.scored.tables.is_borrowed(name)
    facts = [
        ("95% interval", interval(ratings.low[cell], ratings.high[cell], ".2f")),
        ("vs ★", f"{number(ratings.gap[cell], '+.2f')} against what its stars alone predict"),
        ("Judged", f"by {wording.share(overview.profiles.mention_rate[cell])} of reviews"),
        ("Satisfied", f"{wording.share(ratings.satisfied[cell])} would give more than 3"),
        ("Calibration", "borrowed from other attributes" if is_borrowed else ""),
    ]
    return [
        line((f"{wording.label(name)} at {analysis.labels[group]}", "bold")),
        *wrap(explain_correction(analysis, group, attribute), width),
        Text(),
        *beside(
            _estimates(overview, cell, width - _COUNTS),
            width - _COUNTS + 3,
            _counts(overview, cell),
        ),
        Text(),
        *tabulated([fact for fact in facts if fact[1]], width),
    ]


def _estimates(overview: Overview, cell: Cell, width: int) -> list[Text]:
    axis = Axis(WORST, BEST, max(width - _NAME - _FIGURE, 9))
    ratings, theirs = overview.analysis.ratings, overview.profiles.peers[cell]
    said, paper = ratings.mentioned[cell], ratings.paper[cell]
    reach = Z95 * ratings.paper_se[cell]
    estimates = [
        ("Mentions only", said, axis.bar(said, style="muted")),
        ("The paper's correction", paper, axis.bar(paper, paper - reach, paper + reach, "muted")),
        ("The rating", ratings.corrected[cell], error_bar(overview, cell, axis)),
        ("The peers' average", theirs, axis.bar(theirs, point="│")),
    ]
    return [
        line(" " * (_NAME + _FIGURE), axis.ruler()),
        *(
            line((fit(name, _NAME), "muted"), fit(f"{wording.rating(value):>3}", _FIGURE), bar)
            for name, value, bar in estimates
        ),
    ]


def _counts(overview: Overview, cell: Cell) -> list[Text]:
    """How many reviews gave each score, the best first."""
    counts = overview.profiles.distribution[cell].tolist()
    return [
        line(
            score_mark(score),
            " ",
            meter(count / max(*counts, 1), _METER, f"level{score}"),
            (f"{count:7,}", "muted"),
        )
        for score, count in reversed(list(enumerate(counts, 1)))
    ]
