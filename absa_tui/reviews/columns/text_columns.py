"""Find the columns that hold what the reviewer wrote."""

import re

from absa_tui.reviews.columns.meaning import Meaning
from absa_tui.reviews.columns.sample import (
    Sample,
    agree,
    is_prose,
    is_wordy,
    mean_length,
    named,
    share,
)
from absa_tui.reviews.names import OUTER, holds_text, ranks, words
from absa_tui.reviews.values.text import clean_text

_OTHER_PROSE = re.compile(
    r"\b(reply|address|url|categor\w+|hours|tags|amenities|name|date|bio|menu|cuisines?)\b"
    r"|^(\w+ )?about"
)
_REPLY = re.compile(
    r"^\W*(dear|hi|hello) \w+.*\byour?\b|\b(thanks|thank you)( \w+){0,3} for (your|taking|sharing|"
    r"leaving|the (\w+ )?(review|feedback))\b",
    re.IGNORECASE | re.DOTALL,
)
_LAST_QUESTION = re.compile(r"(any |other |additional |further |general )+text")
_REWORKED = re.compile(r"\b(clean\w*|lemma\w*|token\w*|\w*processed|translat\w+|stem\w*|html)\b")


def find_text(meaning: Meaning) -> None:
    for side in ("liked", "disliked"):
        sample = meaning.free()
        meaning.take(
            side, [name for name in named(sample, side) if _is_free_text(sample[name])][:1]
        )
    if meaning.is_settled("text"):
        return
    sample = {
        name: cells for name, cells in meaning.free().items() if not _are_replies(name, cells)
    }
    sides = [meaning.cells(side) for side in ("liked", "disliked") if meaning.has(side)]
    ranked = {
        name: rank
        for name, rank in named(sample, "text").items()
        if (is_wordy if rank >= 2 else is_prose)(sample[name]) and not _joins(sample[name], sides)
    }
    plain = {name: rank for name, rank in ranked.items() if rank >= 2}
    if plain:
        _take_plain(meaning, sample, plain)
    elif sides:  # a survey's last question
        meaning.take("text", [n for n in ranked if _LAST_QUESTION.match(words(n))][:1])
    else:
        _take_guess(meaning, sample, list(ranked))


def _are_replies(name: str, cells: list[str]) -> bool:
    """The owner's answers, under a name that does not say so."""
    return (
        ranks(name).get("text", 0) < 2 and len(set(cells)) > 3 and share(cells, _REPLY.search) > 0.6
    )


def _is_free_text(cells: list[str]) -> bool:
    """As against a count ("3 likes") or a label ("positive")."""
    counted = share(cells, lambda cell: cell[0].isdigit()) > 0.5
    varied = len(set(filter(None, cells))) >= min(4, sum(map(bool, cells)) / 3)
    return is_wordy(cells) and varied and not counted


def _take_plain(meaning: Meaning, sample: Sample, ranked: dict[str, int]) -> None:
    originals = [name for name, rank in ranked.items() if rank == 4]
    ranked = {name: rank for name, rank in ranked.items() if rank < 4}
    longest = max(mean_length(sample[name]) for name in [*ranked, *originals])
    for name in list(ranked):  # beside a much longer text, a short "review" is its headline
        if words(name) == "review" and mean_length(sample[name]) < min(60, longest / 3):
            del ranked[name]
            meaning.headline = name
    # The longest first, since another may be its start.
    names = sorted(ranked, key=lambda name: (-round(mean_length(sample[name]), -1), -ranked[name]))
    names = [n for n in names if ranked[n] == max(ranked.values()) or is_prose(sample[n])]
    rivals = [name for name in names[1:] if not agree(sample[names[0]], sample[name], _same_text)]
    if rivals and not originals:
        meaning.doubt("text", [names[0], *rivals])
    else:
        meaning.take("text", originals + names)


def _take_guess(meaning: Meaning, sample: Sample, hinted: list[str]) -> None:
    hinted = [name for name in hinted if not _REWORKED.search(words(name))] or hinted
    prose = hinted or [
        name
        for name, cells in sample.items()
        if not name.startswith(OUTER) and not _OTHER_PROSE.search(words(name)) and is_prose(cells)
    ]
    if not prose:  # a column called "text" is that, even if it is empty or has no words
        plain = (name for name in sample if holds_text(name) and "text" in ranks(name))
        meaning.take("text", [n for n in plain if share(sample[n], str.isdigit) < 0.5][:1])
        return
    prose.sort(key=lambda name: -mean_length(sample[name]))
    first = sample[prose[0]]
    rivals = [name for name in prose[1:] if mean_length(sample[name]) > mean_length(first) / 2]
    rivals = [name for name in rivals if not agree(first, sample[name], _same_text)]
    meaning.text_guessed = not re.search(r"\b(review|text)\b", words(prose[0]))
    if rivals:
        meaning.doubt("text", [prose[0], *rivals])
    else:
        meaning.take("text", prose[:1])


def _letters(cell: str) -> str:
    return re.sub(r"[\W_]+", "", clean_text(cell).lower())


def _same_text(first: str, second: str) -> bool:
    """Equal but for markup, a title in front, or being cut short."""
    short, long = sorted((_letters(first), _letters(second)), key=len)
    return short.removesuffix("more")[:60] in long


def _joins(cells: list[str], sides: list[list[str]]) -> bool:
    """Whether a column merely repeats the liked and disliked columns."""
    return bool(sides) and all(
        any(a and b for a, b in zip(side, cells, strict=True))
        and agree(
            side, cells, lambda part, whole: len(whole) > 350 or _letters(part) in _letters(whole)
        )
        for side in sides
    )
