from collections import Counter
from dataclasses import replace

import pytest

from absa_tui.answers.brief import brief
from absa_tui.answers.norms import stars_note
from absa_tui.answers.problems import problems
from absa_tui.base.errors import UserError
from absa_tui.pack import NORMS
from tests.invented import analysis_of, pack_of, review, scored_of
from trainer.norms import draw_norms, sample_rows


def stays(name, source, worn, five_stars):
    return [
        review(
            name,
            f"Worn, {number}. <condition 2>" if number < worn else f"Fine, {number}. <room 4>",
            stars=5 if number >= 20 - five_stars else 3,
            source=source,
        )
        for number in range(20)
    ]


@pytest.fixture(scope="module")
def pack():
    """On Booking 30% complain of wear, and mean stars are spread evenly; on Google 5% complain."""
    reviews = [one for n in range(40) for one in stays(f"Inn {n}", "Booking", 6, n // 2)]
    analysis = analysis_of(reviews + stays("Lodge", "Google", 1, 20) * 10)
    norms = draw_norms(analysis, analysis.reviews.source)
    return replace(pack_of("hotel"), files={**pack_of("hotel").files, NORMS: norms.to_json()})


def test_a_lone_business_is_held_against_what_is_typical_of_its_source(pack):
    on_booking = analysis_of(stays("Alder", "booking.com", 6, 15), pack=pack)
    assert problems(on_booking, 0) == []
    assert stars_note(on_booking, 0) == "better than 75% of hotels on Booking"
    assert "1,000 reviews of 41 hotels" in brief(on_booking).more
    (problem,) = problems(analysis_of(stays("Alder", "Google", 6, 15), pack=pack), 0)
    assert "(30%, typical 5%)" in problem.line


def test_two_spellings_of_a_source_are_held_against_the_same_norms(pack):
    def alder(*sources):
        both = zip(*(stays("Alder", source, 6, 15) for source in sources), strict=True)
        return analysis_of([pair[n % 2] for n, pair in enumerate(both)], pack=pack)

    assert stars_note(alder("booking.com", "Booking"), 0).endswith("hotels on Booking")
    assert "typical 5%" in problems(alder("Google", "google maps"), 0)[0].line


def test_the_name_of_a_users_pack_is_not_used_as_a_noun():
    hotel = pack_of("hotel")
    own = replace(hotel, manifest=replace(hotel.manifest, name="my-pack"))
    analysis = analysis_of(stays("Alder", "Google", 6, 15), pack=own)
    assert draw_norms(analysis, analysis.reviews.source).noun == "business"


def test_norms_of_other_models_are_not_used(pack):
    other = replace(pack, manifest=replace(pack.manifest, temperatures=(9.0, 9.0)))
    analysis = analysis_of(stays("Alder", "Google", 6, 15), pack=other)
    assert stars_note(analysis, 0) == ""
    assert "complain (30%)" in problems(analysis, 0)[0].line


def test_the_sample_keeps_a_chain_from_standing_for_its_source():
    names = [f"Burger Zeppelin {n}" for n in range(9)] + [f"Inn {n}" for n in range(28)]
    stays = [review(name, f"Stay {n}.") for name in names for n in range(45)]
    reviews = scored_of([*stays, review("Small", "One stay.")]).reviews
    chosen = reviews.business.codes[sample_rows(reviews, reviews.source)]
    counts = Counter(reviews.business.labels[code][:3] for code in chosen)
    assert counts == {"Bur": 5 * 40, "Inn": 28 * 40}
    few = scored_of(stays[:90]).reviews
    with pytest.raises(UserError, match="Norms need 30 businesses"):
        sample_rows(few, few.source)
