from absa_tui.answers.grammar import Grammar
from absa_tui.pack import bundled_languages

ENGLISH = Grammar(bundled_languages()[0])


def test_a_comparative_leads_to_its_plain_form():
    assert ENGLISH.plain_forms("better") == ["good"]
    assert "big" in ENGLISH.plain_forms("bigger")


def test_a_stem_ignores_the_accents_of_any_alphabet():
    assert [ENGLISH.stem(word) for word in ("phở", "açaí")] == ["pho", "acai"]
