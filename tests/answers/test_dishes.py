from absa_tui.answers.catalogue import TABLES
from absa_tui.answers.dishes import dishes, staff
from tests.invented import analysis_of, review


def eaten(*sentences, business="Cometa"):
    return [review(business, sentence) for sentence in sentences]


def counts(subjects):
    return {one.name: (one.praises, one.complaints) for one in subjects}


def test_spellings_of_a_dish_are_one_row_and_different_dishes_are_not():
    targets = """guac, guacamole, Guacamole, cookies, cookies, cookie, cheesecake, cheesecake,
        cheese cake, cheese, cheese, biryani, biryani, biriyani, butter, butter, batter, batter,
        mac and cheese, mac and cheese, mac & cheese, mac n cheese, tacos, tacos, smoked trout taco,
        crème brûlée, crème brûlée, creme brulee, quality of the tacos, eel"""
    reviews = eaten(*(f"The [{one.strip()}] was {{good}}. <dish 4>" for one in targets.split(",")))
    found = {one.name: one.praises for one in dishes(analysis_of(reviews, "restaurant"), 0)}
    assert found == {
        "mac and cheese": 4,
        "tacos": 4,
        "biryani": 3,
        "cheesecake": 3,
        "cookies": 3,
        "crème brûlée": 3,
        "guacamole": 3,
        "batter": 2,
        "butter": 2,
        "cheese": 2,
    }


def test_a_dish_shows_both_sides_and_generic_words_are_no_dish():
    reviews = eaten(
        *["The [tacos] were {delicious}. <dish 5>"] * 6,
        *["The [tacos] were {cold}. <temperature 2>"] * 3,
        *["If only the [tacos] were {delicious}. <dish 2>"] * 2,
        "The [tacos] were {purple}. <dish 2>",
        *["The [food] and the [meals] were good. <dish 4> <dish 4>"] * 9,
        *["Good [Mexican food], and [everything] was hot. <dish 4> <temperature 4>"] * 2,
    )
    reviews.append(review("Cometa", *["The [eel] was {good}. <dish 4>"] * 3))
    analysis = analysis_of(reviews, "restaurant")
    (tacos,) = dishes(analysis, 0)
    assert tacos.line == "tacos: praised by 6 (delicious), criticised by 6 (cold)"
    assert len(tacos.sentences) == 12
    rows = [
        (r["side"], r["kind"], r["target"], r["topic"]) for r in TABLES["themes"](analysis).rows
    ]
    assert rows == [("criticised", "dish", "tacos", "dish"), ("praised", "dish", "tacos", "dish")]


def test_a_dish_is_read_whole_and_the_business_is_no_dish():
    reviews = eaten(
        *["The [burnt ends] were {great}. <dish 5>"] * 3,
        *["The burnt [ends] were {great}. <dish 5>", "We had the {burnt} [ends]. <dish 2>"] * 2,
        *["[Black Dog] is {great}. <dish 5>"] * 2,
        business="Black Dog Smokehouse",
    )
    assert counts(dishes(analysis_of(reviews, "restaurant"), 0)) == {"burnt ends": (5, 0)}


def test_staff_are_named_people_and_namesakes_elsewhere_are_others():
    here = eaten(
        "[Maria] was {lovely}. <friendliness 5>",
        "Our [waiter Maria Lopez] was {lovely}. <service 5>",
        "[Maria and Tom] were {rude}. <friendliness 1>",
        "[Mr Tom] was {rude}. <friendliness 1>",
        *["The [Palomar staff] and [staff at Hyatt] were kind. <service 4> <service 4>"] * 2,
        "[Once] was kind. <friendliness 4>",
        *["[Staff] at [Cometa] were kind. <friendliness 4> <service 4>"] * 2,
        *["[Communication] was poor, and communication matters. <service 2>"] * 2,
    )
    there = eaten(*["[Maria] was {rude}. <friendliness 1>"] * 2, business="Quince")
    analysis = analysis_of(here + there, "restaurant")
    assert counts(staff(analysis, 0)) == {"Maria": (2, 1), "Tom": (0, 2)}
    assert counts(staff(analysis, None))["Maria (Quince)"] == (0, 2)
