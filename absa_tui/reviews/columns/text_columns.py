"""Find what the reviewer wrote: the column that holds opinions, in a guest's own voice."""

import re
from collections import Counter
from collections.abc import Callable

import numpy as np

from absa_tui.reviews.columns.evidence import FEW_TEXTS
from absa_tui.reviews.columns.meaning import Meaning
from absa_tui.reviews.columns.sample import (
    agree,
    is_wordy,
    is_writing,
    mean_length,
    named,
    share,
    variety,
)
from absa_tui.reviews.names import OUTER, holds_text, is_question, ranks, says
from absa_tui.reviews.values.own_words import own_words
from absa_tui.reviews.values.text import is_placeholder

_NEVER = "address|url|categor\\w+|hours|tags|amenities|bio|menu|cuisines?"
_SECOND_HAND = (
    r"reply|title|summary|name|"
    r"clean\w*|lemma\w*|token\w*|\w*processed|translat\w+|localized|stem\w*|html"
)
_OTHER_VOICE = re.compile(
    r"^\W*(dear|hi|hello) \w+.*\byour?\b|\b(thanks|thank you)( \w+){0,3} for (your|taking|sharing|"
    r"leaving|choosing|the (\w+ )?(review|feedback))\b|"
    r"^(the |this )?(customer|guest|reviewer|user|diner|caller|client|respondent)s? [a-z]",
    re.IGNORECASE | re.DOTALL,
)
_HEADLINE, _PLAINLY_LONG = 60, 80  # mean characters
_STOCK_ANSWER = 20  # characters: many guests do write "Great location"
_BRUSH_OFF = 10  # characters: most guests answer "Any problems?" with "No" or "Nothing"


def find_text(meaning: Meaning) -> None:
    for side in ("liked", "disliked"):
        free = meaning.free()
        meaning.take(side, [name for name in named(free, side) if _is_side(name, free[name])][:1])
    if meaning.is_settled("text"):
        return
    if names := _best_candidates(meaning):
        _take(meaning, names)
        meaning.text_guessed = meaning.has("text") and not any(
            says(n, "review|text") or is_question(n) for n in names
        )
        if meaning.text_guessed and meaning.evidence.holds_opinions(meaning.cells("text")) is False:
            meaning.notes.append(f"'{names[0]}' was taken for the text, but it holds few opinions")
    elif not meaning.holds_reviews():  # a column called "text" is that, even with no words in it
        free = meaning.free()
        names = [name for name in named(free, "text") if share(free[name], str.isdigit) < 0.5]
        meaning.take("text", names[:1])


def find_placeholders(meaning: Meaning) -> None:
    """One sentence, over and over among answers that differ, is the site's and no guest's."""
    for name in meaning.names("liked") + meaning.names("disliked"):
        cells = [cell for cell in meaning.sample[name] if cell and not is_placeholder(cell)]
        for cell, count in Counter(cells).most_common(1):
            varied = variety([other for other in cells if other != cell]) > 0.8
            if varied and count >= max(5, 0.15 * len(cells)) and len(cell) > _STOCK_ANSWER:
                meaning.placeholders.append(cell)
                meaning.notes.append(f"'{cell}' in '{name}' was taken to mean no answer")


def is_other_voice(cells: list[str]) -> bool:
    """The owner's replies, or a machine's summaries."""
    return share(cells, _OTHER_VOICE.search) > 0.5


def _is_side(name: str, cells: list[str]) -> bool:
    """As against a count ("3 likes"), a label ("positive") or a survey's ticked box."""
    counted = share(cells, lambda cell: cell[0].isdigit()) > 0.5
    varied = len(set(filter(None, cells))) >= min(4, sum(map(bool, cells)) / 3)
    ticked = is_question(name) and _novelty(cells) <= 1 / 3
    return is_wordy(cells) and varied and not (counted or ticked)


def _best_candidates(meaning: Meaning) -> list[str]:
    """The longest first. Each test narrows the field, unless it would leave nothing."""
    sample = meaning.free()
    sides = [meaning.cells(side) for side in ("liked", "disliked") if meaning.has(side)]
    length = {name: mean_length(cells) for name, cells in sample.items()}
    names = [
        name
        for name in sorted(sample, key=lambda name: -round(length[name], -1))
        if _may_be_text(name, meaning) and not _joins(sample[name], sides)
    ]

    def prefer(test: Callable[[str], object]) -> None:
        if len(names) > 1:
            names[:] = list(filter(test, names)) or names

    def holds_opinions(name: str) -> bool | None:
        return meaning.evidence.holds_opinions(sample[name])

    def is_asked_for(name: str) -> bool:
        return holds_text(name) or is_question(name)

    prefer(lambda name: not is_other_voice(sample[name]))
    prefer(lambda name: is_question(name) or not says(name, _SECOND_HAND))
    novelty = {name: _novelty(sample[name]) for name in names}
    prefer(lambda name: novelty[name] > max(novelty.values()) / 3)
    plain = list(filter(holds_text, names))
    if len(plain) == 1 and length[plain[0]] >= _PLAINLY_LONG and not any(map(is_question, names)):
        return plain
    prefer(lambda name: is_question(name) or holds_opinions(name) is not False)
    # Long texts in a language that the reader does not know are no less likely for that.
    prefer(lambda name: is_asked_for(name) or length[name] >= _PLAINLY_LONG or holds_opinions(name))
    if len(names) > 1 and not any(says(name, "original") for name in names):
        shortest = names[-1]
        if length[shortest] < min(_HEADLINE, length[names[0]] / 3) and not is_question(shortest):
            names.remove(shortest)
            if not named(sample, "title") and (holds_text(shortest) or holds_opinions(shortest)):
                meaning.take("title", [shortest])
    prefer(is_asked_for)
    prefer(lambda name: share(sample[name], str.islower) < 0.9)  # not a copy made for an analysis
    return names


def _novelty(cells: list[str]) -> float:
    """Low for a venue's blurb, and for ticked boxes, even where several are joined in one cell."""
    phrases = [phrase.strip() for cell in cells for phrase in re.split("[,;]", cell)]
    return variety([phrase for phrase in phrases if " " in phrase] or cells)


def _may_be_text(name: str, meaning: Meaning) -> bool:
    cells = meaning.sample[name]
    if holds_text(name):
        return "text" in ranks(name) and is_wordy(cells)
    if is_question(name):
        longer = [cell for cell in cells if len(cell) > _BRUSH_OFF]
        answers = longer if len(set(longer)) > 2 else cells
        return is_writing(answers) and "business" not in ranks(name)
    if says(name, "reply") and (any(map(holds_text, meaning.sample)) or is_other_voice(cells)):
        return False  # otherwise it may be a guest's response to a survey
    if meaning.holds_reviews() and (says(name, _SECOND_HAND) or not says(name, "review|text")):
        return False
    return is_writing(cells) and not (says(name, _NEVER) or name.startswith(OUTER))


def _take(meaning: Meaning, names: list[str]) -> None:
    sample, first = meaning.sample, names[0]
    originals = [name for name in names if says(name, "original")]
    rivals = [name for name in names[1:] if not agree(sample[first], sample[name], _same_text)]
    if originals or not rivals:
        meaning.take("text", originals + [name for name in names if name not in originals])
    elif any(map(is_question, names)):
        meaning.take("text", [first])
        meaning.take("answers", rivals)
    elif len(names) == 2 and not meaning.holds_reviews() and (sides := _sides(meaning, names)):
        meaning.take("disliked", sides[:1])
        meaning.take("liked", sides[1:])
    elif close := [n for n in rivals if mean_length(sample[n]) > mean_length(sample[first]) / 2]:
        meaning.doubt("text", [first, *close])
    else:
        meaning.take("text", [first])


def _sides(meaning: Meaning, names: list[str]) -> list[str]:
    """The column of complaints and the column of praise, if that is what these two are."""
    praise = {}
    for name in names:
        tones = meaning.evidence.tones([meaning.sample[name]], FEW_TEXTS)
        judged = tones[~np.isnan(tones)]
        praise[name] = (judged > 3).mean() if len(judged) >= 5 else 0.5
    worse, better = sorted(names, key=praise.__getitem__)
    return [worse, better] if praise[worse] <= 0.35 and praise[better] >= 0.85 else []


def _letters(cell: str) -> str:
    return re.sub(r"[\W_]+", "", own_words(cell).lower())


def _same_text(first: str, second: str) -> bool:
    """Equal but for markup, a title in front, or being cut short."""
    short, long = sorted((_letters(first), _letters(second)), key=len)
    return short.removesuffix("more")[:60] in long


def _joins(cells: list[str], sides: list[list[str]]) -> bool:
    """Whether a column merely repeats the liked and disliked columns."""

    def holds(part: str, whole: str) -> bool:
        return len(whole) > 350 or _letters(part) in _letters(whole)

    overlap = all(any(a and b for a, b in zip(side, cells, strict=True)) for side in sides)
    return bool(sides) and overlap and all(agree(side, cells, holds) for side in sides)
