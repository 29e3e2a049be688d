"""What every report states: the model, the method, the filter, and what was left out."""

from absa_tui import __version__
from absa_tui.analysis import Analysis
from absa_tui.answers.changes import CHANGES_METHOD
from absa_tui.answers.incidents import CLUSTER_DAYS, CLUSTER_SIZE
from absa_tui.answers.norms import norms_source
from absa_tui.answers.over_time import TREND_METHOD
from absa_tui.answers.own_topics import own_topic_lines
from absa_tui.answers.sub_ratings import agreement_note
from absa_tui.answers.wording import counted, listed
from absa_tui.demo import DEMO_NOTICE, DEMO_REVIEWS
from absa_tui.pack import Pack
from absa_tui.ratings.rating import FEW_MENTIONS

_INPUTS_NAMED = 10


def tally_line(analysis: Analysis) -> str:
    """Every input row on one line, such as "320 rows: 310 scored, 6 without text, ..."."""
    counts = ", ".join(f"{count:,} {reason}" for reason, count in analysis.tally.items())
    return f"{counted(sum(analysis.tally.values()), 'row')}: {counts}"


def nothing_scored(pack: Pack) -> str:
    return f"Nothing could be scored: no review has words in {languages_read(pack)}."


def languages_read(pack: Pack) -> str:
    return listed([language.name for language in pack.languages], "or")


def demo_notice(analysis: Analysis) -> str:
    """Empty unless these are the demo's reviews."""
    return DEMO_NOTICE if DEMO_REVIEWS in analysis.reviews.summary.inputs else ""


def provenance(analysis: Analysis, group: int | None = None) -> list[tuple[str, str]]:
    """Headings and their texts, for all groups or a report on one. A heading may repeat."""
    pack, tables, summary = analysis.pack, analysis.scored.tables, analysis.reviews.summary
    borrowed = [name for name in analysis.attributes if tables.is_borrowed(name)]
    inputs = [path.name for path in summary.inputs[:_INPUTS_NAMED]]
    if (more := len(summary.inputs) - _INPUTS_NAMED) > 0:
        inputs.append(f"and {more:,} more files")
    site = ""
    if group is not None:
        site = f"{analysis.labels[group]}, one of {len(analysis.labels):,}. The counts are of all."
    facts = [
        ("Model", f"{pack.name} ({pack.fingerprint[:8]}), absa-tui {__version__}"),
        ("Method", f"Corrected ratings: {tables.method}; 95% bootstrap, seed {analysis.seed}"),
        ("Borrowed calibration", ", ".join(borrowed)),
        ("Your sub-ratings", agreement_note(analysis)),
        ("Input", demo_notice(analysis) or ", ".join(inputs)),
        ("Site", site),
        ("Filter", analysis.selection.describe()),
        ("Reviews", tally_line(analysis)),
        ("Your corrections", f"{analysis.corrections_applied:,} applied"),
        *(("Your topic", line) for line in own_topic_lines(analysis)),
        *(("Note", note) for note in analysis.notes),
        *(("Skipped", f"{path.name}: {reason}") for path, reason in summary.skipped_files),
    ]
    return [(heading, text) for heading, text in facts if text]


def method_notes(analysis: Analysis) -> list[tuple[str, str]]:
    """How to read the numbers, for someone who was sent them."""
    notes = {
        "Mentions only": (
            "A model finds each sentence's attributes and scores them 1 to 5. Scores are averaged"
            " within a review, then over the reviews that judge the attribute. The model makes"
            " mistakes, so read the quotes before acting on one."
        ),
        "The paper's correction": (
            "Reviewers leave out what they did not think worth a mention. The correction of"
            " Chakraborty, Kim and Sudhir (Cowles Foundation paper 2176, 2019) fills each silence"
            " with the score that it usually stands for."
        ),
        "Corrected rating": (
            "The rating to quote: an estimate of the average that all these reviewers would give if"
            " asked, with a 95% interval. People who write reviews may differ from other guests."
            f" A rating is thin if fewer than {FEW_MENTIONS} reviews judge the attribute."
        ),
        "Borrowed": (
            "An attribute with a borrowed calibration had no reviewers' sub-ratings of its own to"
            " learn from, so its rating follows its mentions, steadied by the stars."
            if any(map(analysis.scored.tables.is_borrowed, analysis.attributes))
            else ""
        ),
        "Peers and ranks": (
            "An own site is held against the rivals, and any other against all the rest. Ranks draw"
            " a rating towards the middle when reviews are few, so that nobody wins by luck."
        ),
        "Complaints": (
            "A review complains of a topic if any opinion on it scores under 3, and praises it if"
            " any scores over 3. Long reviews mention more, so the peers' share is that of their"
            " reviews of the same lengths and sources."
        ),
        "Problems": (
            "Ranked by the stars at stake: the share of complaints beyond the peers', shrunk where"
            " chance could explain it, times the stars that a review with that complaint gives"
            " less, from a regression on all complaints. It is an association, not a promise."
        ),
        "Incidents": (
            "What the model read as something that a manager must hear of: one row for each"
            f" review and kind. {CLUSTER_SIZE} of a kind at one site within {CLUSTER_DAYS} days"
            " are marked. They are guests' claims, and some are missed or misread."
            if analysis.scheme.incidents
            else ""
        ),
        "Norms": norms_source(analysis),
        "Trend": TREND_METHOD,
        "Changes": CHANGES_METHOD,
    }
    return [(heading, text) for heading, text in notes.items() if text]
