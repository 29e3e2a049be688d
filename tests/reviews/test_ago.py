import pytest

from absa_tui.reviews.values.ago import read_ago


@pytest.mark.parametrize(
    ("ago", "spellings"),
    [
        ((0, 2), "2 months ago|hace 2 meses|il y a 2 mois|vor 2 monaten|2 mesi fa|há 2 meses"),
        ((0, 12), "last year|hace un año|il y a un an|vor einem jahr|un anno fa|um ano atrás"),
        ((21, 0), "3w ago|hace 3 semanas|il y a 3 semaines|vor 3 wochen|3 settimane fa"),
        ((0, 0), "5 min ago|hace 5 horas|il y a une heure|vor 5 stunden|un'ora fa"),
        ((1, 0), "a day ago|yesterday|ayer|gestern|edited a day ago"),
        (None, "2 months|hace calor|2 mesi|12 mars 2024|stayed 3 days"),
    ],
)
def test_how_long_ago_in_six_languages(ago, spellings):
    assert {text: read_ago(text) for text in spellings.split("|")} == dict.fromkeys(
        spellings.split("|"), ago
    )
