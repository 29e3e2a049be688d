from dataclasses import replace

import numpy as np
import pytest

from absa_tui import analyse
from absa_tui.analysis import Analysis, CorrectionStore
from absa_tui.analysis.own_topics import OwnTopic, import_topics, load_topics, save_topics
from absa_tui.answers.catalogue import TABLES
from absa_tui.answers.own_topics import preview
from absa_tui.answers.problems import topic_costs
from absa_tui.answers.topics import complained
from absa_tui.base.errors import UserError
from absa_tui.command.cli import main
from tests.invented import review, scored_of

SEAFOOD = OwnTopic("seafood", ("fish", "shrimp", "oysters"))
REVIEWS = [
    review("Alder", "The [salmon] was {dry}, the [steak] {superb}. <dish 2> <dish 5>", stars=3),
    review("Alder", "{Lovely} [lobster]. <dish 5>", "One [oyster] was {warm}. <temperature 2>"),
    review("Alder", "The [fish tank] is {filthy}. <cleanliness 1>", stars=2),
    review("Birch", "A {tasty} [chicken] and {good} [ice creams]. <dish 4> <dish 4>", stars=5),
    review("Birch", "The [fish] was {cold}. <temperature 2>", stars=1),
    review("Birch", "The [Fish] was {fine}. <dish 3>", "We {could not talk}. <noise 2>", stars=3),
]


@pytest.fixture
def scored():
    return scored_of(REVIEWS, "restaurant")


def having(scored, *topics):
    return Analysis(replace(scored, topics=topics, corrections=CorrectionStore().load()))


def found(analysis, code="seafood"):
    """The target, or else the words, of each opinion on a topic, with its score."""
    rows = (row for row in TABLES["opinions"](analysis).rows if row["topic"] == code)
    return {row["text"][slice(*row["target"] or row["opinion"])]: row["score"] for row in rows}


def candidate(scored, topic, kind, key):
    listed = preview(Analysis(scored), topic).candidates
    return next(one for one in listed if (one.kind, one.key) == (kind, key))


def test_three_words_find_their_like_with_the_scores_that_the_model_read(scored):
    analysis = having(scored, SEAFOOD)
    expected = {"salmon": 2, "lobster": 5, "oyster": 2, "fish tank": 1, "fish": 2, "Fish": 3}
    assert found(analysis) == expected
    rows = [row for row in TABLES["topics"](analysis).rows if row["topic"] == "seafood"]
    assert [(r["business"], r["attribute"], r["complaints"], r["praises"]) for r in rows] == [
        ("Alder", "food", 3, 1),
        ("Birch", "food", 1, 0),
    ]


def test_an_own_topic_changes_no_other_number(scored):
    plain, analysis = having(scored), having(scored, SEAFOOD)
    for name in "ratings", "sentences", "themes":
        assert list(TABLES[name](analysis).rows) == list(TABLES[name](plain).rows)
    assert np.array_equal(complained(analysis), complained(plain))
    assert topic_costs(analysis).stars[:-1] == pytest.approx(topic_costs(plain).stars)


def test_phrases_and_words_that_no_table_knows_match_in_any_form(scored):
    assert found(having(scored, OwnTopic("cold", ("zzqx", "ice cream"))), "cold") == {
        "ice creams": 4
    }
    assert found(having(scored, OwnTopic("none", ("zzqx",))), "none") == {}


def test_ticks_and_crosses_apply_at_once(scored):
    topic = candidate(scored, SEAFOOD, "word", "lobster").marked(SEAFOOD, False)
    topic = candidate(scored, topic, "sentence", "fish tank").marked(topic, False)
    topic = topic.marking_sentence("The fish was cold.", "fish", False).marking_word("steak", True)
    assert found(having(scored, topic)).keys() == {"salmon", "steak", "oyster", "Fish"}
    save_topics([topic])
    assert load_topics() == (topic,)


def test_words_that_cover_a_packs_topic_take_it_whole_unless_it_is_crossed(scored):
    topic = OwnTopic("noise", ("loud", "noisy", "quiet"))
    assert found(having(scored, topic), "noise (own)") == {"could not talk": 2}
    crossed = candidate(scored, topic, "topic", "noise").marked(topic, False)
    assert found(having(scored, crossed), "noise (own)") == {}


def test_a_topic_under_another_packs_attribute_is_left_out_and_named(scored):
    analysis = having(scored, replace(SEAFOOD, attribute="rooms"))
    assert analysis.scheme == scored.pack.scheme
    assert "no attribute 'rooms'" in analysis.notes[0]


def test_a_new_topic_follows_an_older_correction(scored):
    CorrectionStore().swap(scored.correct(0, [(0, 1), (0, 4)]))
    assert found(having(scored, SEAFOOD))["salmon"] == 1


def test_a_correction_sets_an_own_topic_and_outlives_it(scored):
    analysis = having(scored, SEAFOOD)
    own = analysis.scheme.topic_index("seafood")
    CorrectionStore().swap(analysis.scored.correct(0, [(0, 2), (0, 5)]))
    CorrectionStore().swap(analysis.scored.correct(1, [(0, 5), (own, 1)]))
    after = found(having(scored, SEAFOOD))
    assert ("salmon" in after, after["lobster"]) == (False, 1)
    assert found(having(scored), "dish")["lobster"] == 5


def test_the_command_remembers_a_table_of_topics(tmp_path, capsys):
    path = tmp_path / "topics.csv"
    path.write_text('Topic,Words\nSeafood,"fish, shrimp"\n,\nseafood,oysters\n')
    with pytest.raises(SystemExit) as ended:
        main(["--topics", str(path)])
    assert ended.value.code == 0
    assert load_topics() == (replace(SEAFOOD, name="Seafood"),)
    rows = [{"business": "Alder", "text": "The salmon was awful. The waiter was kind."}]
    (said,) = (row for row in analyse(rows).opinions if row["topic"] == "Seafood")
    assert said["text"].startswith("The salmon") and said["score"] < 3
    assert all(row["topic"] != "Seafood" for row in analyse(rows, saved=False).opinions)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("name,terms\na,b\n", "columns topic, words"),
        ("topic,words\na,b\nc,\n", "row 3: .* one word"),
    ],
)
def test_a_faulty_table_is_refused_whole(tmp_path, table, message):
    (tmp_path / "topics.csv").write_text(table)
    with pytest.raises(UserError, match=message):
        import_topics(tmp_path / "topics.csv")
    assert load_topics() == ()
