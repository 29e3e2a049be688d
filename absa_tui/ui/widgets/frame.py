"""What stays in sight on every tab: the title, the tabs and the tally."""

from collections.abc import Sequence

from rich.text import Text

from absa_tui.answers.pace import pace
from absa_tui.answers.provenance import tally_line
from absa_tui.answers.wording import counted
from absa_tui.demo import DEMO_NOTICE, DEMO_REVIEWS
from absa_tui.ui.drawing.bars import meter
from absa_tui.ui.drawing.text import (
    clickable,
    joined,
    line,
    name_paths,
    press,
    rule,
    spread,
    wrap,
)
from absa_tui.ui.session import Session

WIDE = 124  # cells: from here on, what guests wrote is shown beside a list
_ALL_TABS = 84  # cells: in fewer, the last tab is left to the status line
_METER = 14


def title_bar(session: Session, width: int) -> list[Text]:
    model = clickable(
        f"{session.pack.name} model ▾" if width > 90 else f"{session.pack.name} ▾", "model"
    )
    demo = list(session.paths) == [DEMO_REVIEWS]
    source = (DEMO_NOTICE, "warning") if demo else clickable(name_paths(session.paths), "app.open")
    lines = [spread(line(("absa-tui ", "key"), source), (model, "muted"), width)]
    if described := session.settings.selection.describe():
        lines.append(spread((f"Filter: {described}", "accent"), press("f", "change"), width))
    return lines


def tab_bar(names: Sequence[str], current: int, width: int) -> list[Text]:
    needed = sum(len(name) + 3 for name in names) - 1
    shown = len(names) if width >= _ALL_TABS else len(names) - 1
    gap = " " * min(1 + max(width - needed, 0) // (len(names) - 1), 3)
    tabs, under = list[Text](), rule(width)
    for index, name in enumerate(names[:shown]):
        on = index == current
        tab = line((f"{index + 1} ", "key" if on else "accent"), (name, "bold" if on else "muted"))
        if on:
            start = sum(before.cell_len + len(gap) for before in tabs)
            under = line(under[:start], ("━" * len(tab), "accent"), under[start + len(tab) :])
        tabs.append(clickable(tab, f"tab({index})"))
    return [joined(tabs, gap), under]


def status_bar(session: Session, width: int, *, with_columns: bool) -> list[Text]:
    """Every input row accounted for, and how far scoring has come."""
    lines = [*(_columns_taken(session, width) if with_columns else ()), *_tally(session, width)]
    lines = [clickable(part, "data") for part in lines]
    if session.scoring:
        return [spread(_progress(session), press("c", "stop"), width), *lines]
    if not session.complete:
        stopped = "Scoring stopped: these answers rest on part of the reviews."
        return [spread((stopped, "warning"), press("c", "continue"), width), *lines]
    return lines


def _columns_taken(session: Session, width: int) -> list[Text]:
    first, *others = session.reviews.summary.taken or [""]
    more = f", and {counted(len(others), 'other layout')}" if others else ""
    return wrap((first + more, "muted"), width)


def _tally(session: Session, width: int) -> list[Text]:
    analysis, summary = session.overview and session.overview.analysis, session.reviews.summary
    notes = analysis.notes if analysis else summary.notes
    corrections = analysis.corrections_applied if analysis else 0
    skipped = len(summary.skipped_files)
    parts = [
        (tally_line(analysis) if analysis else f"{summary.rows:,} rows read", "muted"),
        (f"{counted(corrections, 'correction')} applied" if corrections else "", "muted"),
        (f"{counted(skipped, 'file')} skipped" if skipped else "", "warning"),
        (counted(len(notes), "note") if notes else "", "warning"),
        ("updating…" if session.rating and not session.scoring else "", "accent"),
    ]
    key = line(("9 ", "accent"), ("Data  ", "muted")) if width < _ALL_TABS else ""
    return wrap(line(key, joined(parts)), width)


def _progress(session: Session) -> Text:
    if not (progress := session.progress):
        return line(("Scoring…", "accent"))
    share = progress.reviews_done / progress.reviews
    bar = meter(share, _METER)
    bar.rstrip()
    facts = [f"{share:.0%}", *pace(progress)]
    track = ("·" * (_METER - len(bar)), "faint")
    return line(("Scoring ", "accent"), bar, track, " ", joined(facts))
