import duckdb
import numpy as np
import pytest

from absa_tui.analysis import NoPackFitsError, Selection, Settings, choose_pack
from absa_tui.analysis.choosing import find_misfits
from absa_tui.pack import load_pack
from absa_tui.reviews import read_reviews
from absa_tui.scoring.domain import tell_domain

HOTEL = [
    "We stayed three nights and the room was clean, with a comfortable bed.",
    "A quiet hotel in a good location, and reception kept our luggage.",
    "The bathroom was small but the pool and the breakfast made our stay.",
]
RESTAURANT = [
    "We ordered the chicken and the sauce was delicious.",
    "The menu is short, but the burger was tasty and the fries were crispy.",
    "Our waiter brought the wrong dish and the pizza was bland.",
]
GARAGE = [
    "The mechanic said that my clutch had failed, and the repair cost more than the car is worth.",
    "They fitted new tyres on the van but did not check the brakes or the wheel alignment.",
    "I was told that the warranty on the vehicle does not cover the gearbox or its labour.",
    "The engine light came on again a week after the diagnostic test, so the car was towed.",
    "An honest garage: they replaced the alternator and the battery for less than the dealer.",
    "My car came back with a scratch on the bumper and oil on the steering wheel.",
    "The exhaust still rattles and the mechanic could not find the leak in the radiator.",
    "They quoted for the timing belt and then added a pump, a filter and coolant to the invoice.",
    "The car failed its inspection on the suspension, but they had the parts in the workshop.",
    "I asked for an oil change and they tried to sell me spark plugs, wipers and a headlight.",
    "The technician showed me the worn discs and pads before he did any work on the truck.",
    "It took them a month to repair the transmission, and the loan car had no fuel in the tank.",
    "They repainted the dented bonnet and the insurer paid the garage for the windscreen.",
    "The starter motor that they installed in my car broke down on the motorway.",
]


def rows(**texts):
    return [{"business": name, "text": text} for name, own in texts.items() for text in own]


def test_the_domain_is_told_from_the_text():
    assert tell_domain(["The room was clean and the bed comfortable."]) == "hotel"
    assert tell_domain(["The burger was tasty and our waiter quick."]) == "restaurant"


def test_reviews_that_fit_no_pack_stop_the_run_unless_a_domain_is_named(analysed):
    with pytest.raises(NoPackFitsError, match=r"--domain hotel.*absa-train fit"):
        analysed(rows(Garage=GARAGE), domain=None)
    assert analysed(rows(Garage=GARAGE), domain="hotel").tally == {"scored": len(GARAGE)}


def test_bare_or_stock_verdicts_are_not_stopped(analysed):
    assert analysed(rows(A=["Great!", "Very good", "Never again"] * 40), domain=None).labels == [
        "A"
    ]


@pytest.mark.parametrize(("domain", "rated"), [("hotel", "Inn"), ("restaurant", "Diner")])
def test_no_business_is_rated_by_the_wrong_pack(analysed, domain, rated):
    mixed = rows(Inn=HOTEL, Diner=RESTAURANT, Garage=GARAGE)
    analysis = analysed(mixed, domain=domain)
    assert analysis.labels == [rated]
    assert analysis.tally == {"scored": 3, "of another kind of business": len(mixed) - 3}
    assert all(name in " ".join(analysis.notes) for name in {"Inn", "Diner", "Garage"} - {rated})
    assert len(analysed(mixed, domain=domain, one_pack=True).labels) == 3


def test_the_pack_is_told_from_the_selected_reviews(analysed):
    for business, domain in ("Inn", "hotel"), ("Diner", "restaurant"):
        selection = Selection(where=(("business", business),))
        analysis = analysed(rows(Inn=HOTEL, Diner=RESTAURANT), domain=None, selection=selection)
        assert (analysis.pack.name, analysis.labels) == (domain, [business])


@pytest.mark.shared
def test_real_reviews_of_other_trades_are_stopped(data):
    reviews = read_reviews([data / "reviews" / "other-domains.parquet"])
    domains = reviews.column("domain")
    for code in range(len(domains.labels)):
        with pytest.raises(NoPackFitsError):
            choose_pack(reviews, Settings(), np.flatnonzero(domains.codes == code))


@pytest.mark.shared
def test_real_dozens_get_their_pack_and_are_told_apart_in_a_mixed_folder(data, tmp_path):
    """The packs' cues were learned from neither file."""
    for name, file in ("hotel", "hotels-with-titles"), ("restaurant", "restaurants-subrated"):
        duckdb.sql(f"""
            COPY (
                SELECT '{name} ' || business AS business, text FROM '{data}/reviews/{file}.parquet'
                QUALIFY row_number() OVER (PARTITION BY business ORDER BY md5(text)) <= 12
                    AND count(*) OVER (PARTITION BY business) >= 12
            ) TO '{tmp_path / name}.csv'""")
    reviews = read_reviews([tmp_path])
    kinds = [label.split()[0] for label in reviews.business.labels]
    for code, kind in enumerate(kinds):
        own = np.flatnonzero(reviews.business.codes == code)
        assert choose_pack(reviews, Settings(), own).name == kind
    misfits = find_misfits(reviews, load_pack("restaurant"), np.arange(len(reviews)))
    assert misfits == {code: kind for code, kind in enumerate(kinds) if kind == "hotel"}
