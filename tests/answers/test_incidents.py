from absa_tui.answers.catalogue import TABLES
from absa_tui.answers.incidents import incidents, set_handled
from tests.invented import analysis_of, review

BUGS = "We woke up covered in bed bugs. <pests 1> <!pests>"
REVIEWS = [
    review("Alder", BUGS, "The bugs bit us all night. <!pests>", date="2025-06-01"),
    review("Alder", BUGS, "My watch was stolen. <!theft>", date="2025-05-01"),
    review("Alder", "A mouse ran past. <!pests>", date="2025-04-01"),
    review("Alder", "A rat ran past. <!pests>", date="2024-01-01"),
    review("Birch", BUGS, date="2025-05-15"),
    review("Birch", "We were sick after dinner. <!illness>", date="2023-01-01"),
    review("Birch", "The worst rate ever! <value 1>", "A pigeon came in.", date="2025-07-01"),
]


def listed(analysis, *fields):
    return [tuple(row[field] for field in fields) for row in TABLES["urgent"](analysis).rows]


def test_a_row_for_each_review_and_kind_the_gravest_and_newest_first():
    analysis = analysis_of(REVIEWS)
    assert listed(analysis, "kind", "date", "cluster") == [
        ("illness", "2023-01-01", None),
        ("pests", "2025-06-01", 3),
        ("pests", "2025-05-15", None),
        ("pests", "2025-05-01", 3),
        ("pests", "2025-04-01", 3),
        ("pests", "2024-01-01", None),
        ("theft", "2025-05-01", None),
    ]
    assert incidents(analysis, 1).summary == "2 open (illness 1, pests 1)."


def test_a_watched_term_joins_its_incident_or_gets_a_row_of_its_own():
    analysis = analysis_of(REVIEWS)
    analysis.watch.set_terms(["Pigeon*", "rat", "bugs"])
    rows = listed(analysis, "kind", "watched", "text")
    assert len(rows) == 8
    assert rows[-1] == (None, "pigeon", "A pigeon came in.")
    assert [row[:2] for row in rows if row[1] == "rat"] == [("pests", "rat")]


def test_a_handled_mark_is_stored_for_that_incident_alone_and_can_be_undone():
    analysis = analysis_of(REVIEWS)
    set_handled(analysis, incidents(analysis), 3, True)
    later = analysis_of([review("Cedar", BUGS, date="2025-08-01"), *reversed(REVIEWS)])
    handled = [row[1:] for row in listed(later, "handled", "business", "kind", "date") if row[0]]
    assert handled == [("Alder", "pests", "2025-05-01")]
    found = incidents(later, 0)
    set_handled(later, found, int(found.handled.argmax()), False)
    assert not incidents(analysis).handled.any()
