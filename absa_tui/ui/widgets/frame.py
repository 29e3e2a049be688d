"""What stays in sight on every tab: the title, the tabs and the tally."""

from collections.abc import Sequence

from rich.text import Text

from absa_tui.answers.provenance import tally_line
from absa_tui.demo import DEMO_NOTICE, DEMO_REVIEWS
from absa_tui.ui.drawing.bars import meter
from absa_tui.ui.drawing.text import (
    clickable,
    counted,
    joined,
    line,
    name_paths,
    press,
    spread,
    wrap,
)
from absa_tui.ui.session import Session

_METER = 14


def title_bar(session: Session, width: int) -> list[Text]:
    model = clickable(session.pack.name + " model" * (width > 90) + " ▾", "model")
    demo = list(session.paths) == [DEMO_REVIEWS]
    source = (DEMO_NOTICE, "warning") if demo else clickable(name_paths(session.paths), "app.open")
    lines = [spread(line(("absa-tui ", "key"), source), (model, "muted"), width)]
    if described := session.settings.selection.describe():
        lines.append(spread((f"Filter: {described}", "accent"), press("f", "change"), width))
    return lines


def tab_bar(names: Sequence[str], current: int, width: int) -> list[Text]:
    needed = sum(len(name) + 2 for name in names)
    gap = " " * min(max((width - needed) // (len(names) - 1), 0), 3)
    tabs, rule = list[Text](), line(("─" * width, "faint"))
    for index, name in enumerate(names):
        on = index == current
        tab = line((f"{index + 1} ", "key" if on else "accent"), (name, "bold" if on else "muted"))
        if on:
            start = sum(before.cell_len + len(gap) for before in tabs)
            rule = line(rule[:start], ("━" * tab.cell_len, "accent"), rule[start + tab.cell_len :])
        tabs.append(clickable(tab, f"tab({index})"))
    return [joined(tabs, gap), rule]


def status_bar(session: Session, width: int) -> list[Text]:
    """Every input row accounted for, and how far scoring has come."""
    overview, summary = session.overview, session.reviews.summary
    tally = tally_line(overview.analysis) if overview else f"{summary.rows:,} rows read"
    extras = [
        counted(len(summary.skipped_files), "file") + " skipped" if summary.skipped_files else "",
        counted(len(summary.notes), "note") if summary.notes else "",
    ]
    told = joined([(tally, "muted"), *((extra, "warning") for extra in extras)], (" · ", "faint"))
    told = line(told, ("  updating…" * (session.rating and not session.scoring), "accent"))
    lines = [clickable(part, "data") for part in wrap(told, width)]
    if session.scoring:
        return [spread(_progress(session), press("c", "stop"), width), *lines]
    if not session.complete:
        stopped = "Scoring stopped: these ratings rest on part of the reviews."
        return [spread((stopped, "warning"), press("c", "continue"), width), *lines]
    return lines


def _progress(session: Session) -> Text:
    if not (progress := session.progress):
        return line(("Scoring…", "accent"))
    share = progress.reviews_done / progress.reviews
    bar = meter(share, _METER)
    bar.rstrip()
    facts = [f"{share:.0%}"]
    if progress.sentences_per_second and progress.seconds_left is not None:
        minutes, seconds = divmod(round(progress.seconds_left), 60)
        facts += [
            f"{progress.sentences_per_second:,.0f} sentences/s",
            f"{minutes}:{seconds:02} left",
        ]
    track = ("·" * (_METER - len(bar)), "faint")
    return line(("Scoring ", "accent"), bar, track, " ", joined(facts, (" · ", "faint")))
