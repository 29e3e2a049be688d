"""Users' text stays text, and marks land where they should."""

import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from absa_tui.scores import Opinion, Sentence
from absa_tui.ui.drawing.bars import Axis
from absa_tui.ui.drawing.sentences import captioned, highlighted

NASTY = "[/]\x1b[31m\u202e\x07[@click=app.quit]"
NOISE = st.text("ab [/]\\\x1b\x07\x08\r\n\t\x9b\u202e\u2066é\u0301寿😀", max_size=60)


@given(NOISE, NOISE, NOISE, st.integers(30, 90))
def test_highlights_land_on_their_words_after_cleaning_and_wrapping(before, between, after, width):
    text = f"{before}SOUP{between}COLD{after}"
    spans = [(text.index(word), text.index(word) + 4) for word in ("SOUP", "COLD")]
    sentence = Sentence.from_opinions(0, len(text), [Opinion(0, 0, 2, 1, *spans)])
    lines = captioned(highlighted(text, sentence), "Taste 2/5", "3 May", width)
    for style, word in ("target", "SOUP"), ("opinion2", "COLD"):
        marked = (
            one.plain[s.start : s.end] for one in lines for s in one.spans if s.style == style
        )
        assert "".join(marked) == word
    assert not any(unicodedata.category(c) in ("Cc", "Cf") for one in lines for c in one.plain)


def test_a_bar_covers_its_interval_to_half_a_cell():
    assert Axis(1, 5, 9).bar(3, 2, 4.25).plain == "··╺━●━━··"
    assert Axis(1, 5, 9).bar(5, 4, 5).plain == "······╺━●"
    assert Axis(1, 5, 9).bar(float("nan")).plain == "·" * 9


async def test_markup_and_escape_codes_stay_text_on_every_screen(using, made_up, write_reviews):
    rows = [
        (f"[/]Inn{NASTY}", NASTY, f"2025-0{n}-01", n, f"{NASTY} soup {NASTY} foul. Visit {n}.")
        for n in range(1, 6)
    ]
    path = write_reviews(rows, "[b]x.csv", ("business", NASTY, "date", "stars", "text"))
    async with using(path, size=(140, 40)) as user:
        screens = [await user.press(str(tab)) for tab in range(1, 10)]
        await user.press("8")
        assert set(user.styled(lambda style: style.underline)) == {"soup", "subject"}
        for key in "enter", "e", "i", "f", "g", "b", "equals_sign":
            screens.append(await user.press(key))
            await user.press("escape")
    assert "[/]Inn" in screens[0]
    assert "[b]x.csv" in screens[0]
    assert "[@click=app.quit] soup" in screens[7]
    assert not set("".join(screens)) & set("\x1b\x07\u202e")
