"""Translate the public sets' categories and polarities into the product's attributes."""

from collections.abc import Iterable
from dataclasses import dataclass

from trainer.datasets.example import (
    ANYTHING,
    MIXED,
    NEGATIVE,
    NEUTRAL,
    NO_VERDICT,
    POSITIVE,
    Example,
    Span,
    States,
)

POLARITIES = {"pos": POSITIVE, "neg": NEGATIVE, "neu": NEUTRAL, "con": MIXED}

# The first key found in a category decides. Several attributes mean "one of these, or none".
_RESTAURANT = {
    "price": ("price",),
    "food": ("food",),
    "drinks": ("food",),
    "menu": ("food",),
    "service": ("service",),
    "staff": ("service",),
    "ambience": ("ambiance",),
    "location": ("location",),
    "restaurant#general": ("overall",),
    "place": ("ambiance", "location", "overall"),
    "anecdotes": ("overall", "location"),
    "": ("overall", "location", "ambiance", "service"),
}
_HOTEL = {
    "price": ("value",),
    "cleanliness": ("cleanliness",),
    "service": ("service",),
    "location": ("location",),
    "food": ("food",),
    "rooms#comfort": ("rooms", "sleep"),
    "rooms#": ("rooms",),
    "room_amenities": ("rooms", "sleep", "facilities"),
    "facilities": ("facilities", "food"),
    "hotel#general": ("overall",),
    "": ("overall", "facilities", "rooms", "sleep"),
}
CATEGORIES = {"restaurant": _RESTAURANT, "hotel": _HOTEL}


@dataclass(frozen=True)
class Annotation:
    """One annotation of a public set."""

    category: str
    states: States
    target: tuple[int, int] | None = None
    opinion: tuple[int, int] | None = None
    valence: float | None = None


def polarity(name: str) -> States:
    return POLARITIES[name[:3].lower()]


def combine(
    text: str,
    annotations: Iterable[Annotation],
    domain: str,
    *,
    marks_targets: bool = True,
    marks_opinions: bool = True,
) -> Example:
    """Merge a sentence's annotations. These sets skip mentions that carry no verdict."""
    states: dict[str, States] = {}
    open_attributes: set[str] = set()
    targets, opinions = [], []
    valences: dict[str, list[float]] = {}
    for one in annotations:
        names = next(v for key, v in CATEGORIES[domain].items() if key in one.category.lower())
        name = names[0] if len(names) == 1 else None
        if name is None:
            open_attributes.update(names)
        else:
            earlier = states.get(name, one.states)
            agree = earlier & one.states or NEUTRAL in (earlier, one.states)
            states[name] = earlier | one.states if agree else MIXED
            if one.valence is not None:
                valences.setdefault(name, []).append(one.valence)
        if one.target:
            targets.append(Span(*one.target, name))
        if one.opinion:
            opinions.append(Span(*one.opinion, name))
    if "rooms" in states:  # these schemes file beds and noise under rooms
        open_attributes.add("sleep")
    if "overall" in states and len(states) + len(open_attributes) > 1:
        states["overall"] |= NO_VERDICT  # ours is only for verdicts that name no attribute
    return Example(
        text,
        dict.fromkeys(sorted(open_attributes), ANYTHING) | states,
        unlisted=NO_VERDICT,
        targets=tuple(targets) if marks_targets else None,
        opinions=tuple(opinions) if marks_opinions else None,
        valence={name: sum(values) / len(values) for name, values in valences.items()},
    )
