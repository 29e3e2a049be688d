"""The league table and its chart as a piece of HTML, in the colours of the notebook around it."""

from html import escape

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers.marks import FEW
from absa_tui.answers.provenance import tally_line
from absa_tui.answers.ranking import league
from absa_tui.answers.wording import label, rating
from absa_tui.base.console import harmless

_SHOWN = 20  # groups; of more, the best and the worst
_LONGEST_NAME = 26  # characters, in the chart
_NAMES, _PANEL, _GAP, _LINE, _HEAD = 180, 90, 20, 20, 40  # pixels
_ACCENT = "#2f7fd1"


def notebook_html(analysis: Analysis) -> str:
    order = league(analysis)
    places = list(range(len(order)))
    key = (
        "Ratings from 1 to 5, with 95% intervals. The order allows for the number of reviews."
        f" {FEW} Few reviews judge it."
    )
    if len(order) > _SHOWN:
        places = places[: _SHOWN // 2] + places[-_SHOWN // 2 :]
        key += f" These are the best and the worst {_SHOWN // 2} of {len(order):,}."
    groups = {place + 1: order[place] for place in places}
    notes = [key, f"{label(analysis.pack.name)} pack. {tally_line(analysis)}.", *analysis.notes]
    if analysis.corrections_applied:
        notes.append(f"Your corrections: {analysis.corrections_applied:,} applied.")
    # The classes keep MathJax from reading the $ of a name as a formula.
    return (
        '<div class="tex2jax_ignore mathjax_ignore">'
        f"{_table(analysis, groups)}{_chart(analysis, list(groups.values()))}"
        f"{''.join(f'<p>{_text(note)}</p>' for note in notes)}</div>"
    )


def _text(text: str) -> str:
    return escape(harmless(text))


def _table(analysis: Analysis, groups: dict[int, int]) -> str:
    ratings = analysis.ratings
    headings = ["", analysis.selection.group_by or "business", "reviews", "stars"]
    rows = ["".join(f"<th>{_text(label(name))}</th>" for name in (*headings, *analysis.attributes))]
    for rank, group in groups.items():
        cells = [f"{ratings.reviews[group]:,}", rating(analysis.stars[group])]
        for value, thin in zip(ratings.corrected[group], ratings.thin[group], strict=True):
            cells.append(rating(value) + FEW if thin and not np.isnan(value) else rating(value))
        name = f'<td style="text-align:left">{_text(analysis.labels[group])}</td>'
        rows.append(f"<td>{rank}</td>{name}" + "".join(f"<td>{cell}</td>" for cell in cells))
    head, *body = (f"<tr>{row}</tr>" for row in rows)
    return f"<table><thead>{head}</thead><tbody>{''.join(body)}</tbody></table>"


def _chart(analysis: Analysis, groups: list[int]) -> str:
    """A panel for each attribute, and across them a line for each group."""
    width, height = _NAMES + len(analysis.attributes) * (_PANEL + _GAP), _HEAD + len(groups) * _LINE
    heights = {group: _HEAD + (line + 0.5) * _LINE for line, group in enumerate(groups)}
    marks = []
    for group, y in heights.items():
        name = analysis.labels[group]
        name = name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"
        marks.append(f'<text x="{_NAMES - 12}" y="{y + 4}" text-anchor="end">{_text(name)}</text>')
    for attribute in range(len(analysis.attributes)):
        marks += _panel(analysis, attribute, heights, height)
    return (
        f'<svg viewBox="0 0 {width} {height}" width="{width}" style="max-width:100%" role="img"'
        ' aria-label="Each rating with its interval" font-size="12" fill="currentColor"'
        f' text-anchor="middle">{"".join(marks)}</svg>'
    )


def _panel(analysis: Analysis, attribute: int, heights: dict[int, float], bottom: int) -> list[str]:
    def x(value: float) -> str:
        return f"{_NAMES + attribute * (_PANEL + _GAP) + (value - 1) / 4 * _PANEL:.1f}"

    marks = [f'<text x="{x(3)}" y="18">{_text(label(analysis.attributes[attribute]))}</text>']
    for tick in (1, 3, 5):
        marks.append(f'<text x="{x(tick)}" y="{_HEAD - 6}" opacity=".6">{tick}</text>')
        marks.append(f'<path d="M{x(tick)} {_HEAD}V{bottom}" stroke="currentColor" opacity=".2"/>')
    ratings = analysis.ratings
    for group, y in heights.items():
        low, value, high = (
            a[group, attribute] for a in (ratings.low, ratings.corrected, ratings.high)
        )
        if not np.isnan(value):
            marks.append(f'<path d="M{x(low)} {y}H{x(high)}" stroke="{_ACCENT}" stroke-width="2"/>')
            marks.append(f'<circle cx="{x(value)}" cy="{y}" r="3" fill="{_ACCENT}"/>')
    return marks
