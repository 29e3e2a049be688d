"""Reviews in Spanish, French, German, Italian and Portuguese, from the text to the answers."""

from pathlib import Path

import pytest

from absa_tui import analyse, score
from absa_tui.analysis.choosing import NoPackFitsError, fitting_domain
from absa_tui.base.errors import UserError
from absa_tui.pack import load_pack
from absa_tui.scoring.scorer import Scorer

# A dirty room, then kind staff.
HOTEL = {
    "es": "La habitación estaba muy sucia. El personal fue muy amable.",
    "fr": "La chambre était très sale. Le personnel était très aimable.",
    "de": "Das Zimmer war sehr schmutzig. Das Personal war sehr freundlich.",
    "it": "La camera era molto sporca. Il personale è stato molto gentile.",
    "pt": "O quarto estava muito sujo. Os funcionários foram muito simpáticos.",
}
RESTAURANT = {
    "es": "La paella estaba deliciosa, pero el camarero tardó mucho en traer la cuenta.",
    "fr": "Les plats sont délicieux, mais le serveur a mis une heure à apporter le dessert.",
    "de": "Das Schnitzel war lecker, aber der Kellner hat lange für die Getränke gebraucht.",
    "it": "La pizza era buonissima, ma il cameriere ha portato il conto dopo un'ora.",
    "pt": "O camarão estava delicioso, mas o garçom demorou muito para trazer os pratos.",
}
DUTCH = "De kamer was erg vies en het personeel was helemaal niet vriendelijk tegen ons."
CATALAN = "L'habitació estava molt bruta i el personal no va ser gens amable amb nosaltres."


@pytest.fixture(scope="module")
def scorer():
    return Scorer(load_pack("hotel"))


def rows_of(*texts, business="Alder"):
    return [{"business": business, "text": text} for text in texts]


@pytest.mark.parametrize("language", HOTEL)
def test_each_language_is_told_and_read_into_the_same_topics(scorer, language):
    text, scores = HOTEL[language], scorer.score_reviews([HOTEL[language]])
    assert scores.reviews.language[0].decode() == language
    dirty, kind = (sentence.opinions[0] for sentence in next(scores.by_review()))
    topics = scorer.pack.scheme.topics
    assert (topics[dirty.topic].code, dirty.score < 3) == ("clean", True)
    assert (topics[kind.topic].attribute, kind.score > 3) == ("service", True)
    assert text[slice(*dirty.target)] == text.split()[1]


def test_a_review_that_mixes_languages_is_read_whole():
    text = "The breakfast was really good and the bed was great. Aber das Bad war sehr schmutzig."
    (opinions,) = score([text], domain="hotel", table="opinions")
    sides = {(one["attribute"], one["score"] > 3) for one in opinions}
    assert {("food", True), ("cleanliness", False)} <= sides


def test_an_incident_is_found():
    text = "Il y avait des cafards dans la salle de bain et des punaises de lit."
    result = analyse(rows_of(text), domain="hotel", saved=False)
    assert [row["kind"] for row in result.table("urgent")] == ["pests"]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Unser Zimmer lag im 3. Stock und war ca. 20 Quadratmeter groß. Es war ruhig.", 2),
        ("We were in room 3. The bed was good.", 2),
        ("¡Qué desastre! ¿Quién limpia las habitaciones? La Sra. García no lo sabe.", 3),
    ],
)
def test_sentences_follow_each_languages_rules(scorer, text, count):
    assert len(scorer.score_reviews([text]).sentences) == count


def test_other_languages_are_counted_and_left_out():
    result = analyse(rows_of(*HOTEL.values(), DUTCH, CATALAN), saved=False)
    assert result.summary.tally == {"scored": 5, "in another language": 2}


def test_a_language_that_no_review_is_in_is_refused_as_any_filter_is():
    with pytest.raises(UserError, match="No review matches the filter"):
        analyse(rows_of(HOTEL["fr"]), where={"language": "de"}, saved=False)


def test_reviews_are_grouped_and_filtered_by_language():
    rows = rows_of(HOTEL["de"], HOTEL["de"] + " Gerne wieder.", HOTEL["fr"])
    grouped = analyse(rows, group_by="language", saved=False).ratings
    assert {(row["business"], row["reviews"]) for row in grouped} == {("German", 2), ("French", 1)}
    for wanted in ("fr", "French"):
        kept = analyse(rows, where={"language": wanted}, saved=False).reviews
        assert [row["text"] for row in kept] == [HOTEL["fr"]]


@pytest.mark.parametrize("language", HOTEL)
def test_the_pack_is_chosen_in_each_language(language):
    assert fitting_domain([HOTEL[language]]) == "hotel"
    assert fitting_domain([RESTAURANT[language]]) == "restaurant"


def test_no_pack_fits_other_things_in_french():
    with pytest.raises(NoPackFitsError):
        fitting_domain(
            Path(__file__).with_name("other-things-fr.txt").read_text("utf-8").splitlines()
        )


def test_dishes_merge_their_forms_and_leave_generic_words_out():
    texts = [
        "Les huîtres étaient délicieuses.",
        "L'huitre était délicieuse.",
        "Des huîtres excellentes.",
        "Les plats étaient délicieux.",
        "Le plat du jour était excellent.",
    ]
    themes = analyse(rows_of(*texts), domain="restaurant", saved=False).table("themes")
    assert [(row["target"], row["reviews"]) for row in themes] == [("huîtres", 3)]
