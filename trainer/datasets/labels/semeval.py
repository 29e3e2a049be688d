"""SemEval XML: on a bundled domain's attributes where its scheme is known, else on its own."""

from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from pathlib import Path
from xml.etree import ElementTree

from absa_tui.base.errors import UserError
from trainer.datasets import public
from trainer.datasets.categories import CATEGORIES, POLARITIES, polarity
from trainer.datasets.example import ANYTHING, MIXED, Example, States
from trainer.datasets.labels.model import LabelsFile, attribute_name, mentioned, refuse

_Labels = list[tuple[str, States]]  # a sentence's categories, each with its polarity
_ENDS = ("from", "to")


@dataclass(frozen=True)
class _Scheme:
    domain: str
    entities: str  # its categories, up to any "#"
    tag: str
    read: Callable[[Path, str], Iterator[Example]]
    is_own: bool = False  # it keeps its names unless a pack of the domain is given

    def holds(self, categories: Set[str], tags: Set[str]) -> bool:
        entities = {category.partition("#")[0] for category in categories}
        return tags == {self.tag} and entities <= set(self.entities.split())


_FOURTEEN = "food service price ambience"
_SCHEMES = (
    _Scheme(
        "restaurant",
        f"{_FOURTEEN} anecdotes/miscellaneous",
        "aspectCategory",
        public.read_semeval14,
    ),
    _Scheme(
        "restaurant",
        f"{_FOURTEEN} menu place staff miscellaneous",
        "aspectCategory",
        public.read_mams,
        is_own=True,
    ),
    _Scheme(
        "restaurant",
        "restaurant food drinks ambience service location",
        "Opinion",
        public.read_semeval16,
    ),
    _Scheme(
        "hotel",
        "hotel rooms room_amenities facilities service location food_drinks polarity",
        "Opinion",
        public.read_semeval16,
    ),
)


def read_xml_labels(path: Path, attributes: Sequence[str] | None) -> LabelsFile:
    try:
        root = ElementTree.parse(path).getroot()
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise UserError(f"{path} is not valid XML: {error}. Mend it or save it again.") from error
    sentences = list(_checked_sentences(path, root))
    categories = {category for _, _, labels in sentences for category, _ in labels}
    if not categories:
        raise UserError(f"{path} has no <sentence> with a category. See docs/retraining.md.")
    tags = {tag for tag in ("aspectCategory", "Opinion") if root.find(f".//{tag}") is not None}
    scheme = next((one for one in _SCHEMES if one.holds(categories, tags)), None)
    places = [place for place, _, _ in sentences]

    if scheme and (attributes is not None or not scheme.is_own):
        examples = list(scheme.read(path, scheme.domain))
        mapped = _file(path, examples, places)
        note = f"its categories were mapped onto: {', '.join(mapped.first_named)}."
        if attributes is None:
            return replace(mapped, note=note)
        of_domain = 2 * len(mapped.first_named.keys() & attributes) > len(mapped.first_named)
        if of_domain and not categories <= set(attributes):
            known = {name for names in CATEGORIES[scheme.domain].values() for name in names}
            added = dict.fromkeys(sorted(set(attributes) - known), ANYTHING)
            examples = [replace(one, states={**one.states, **added}) for one in examples]
            return replace(mapped, examples=examples, note=note)
    return _file(path, [_in_own_names(text, labels) for _, text, labels in sentences], places)


def _checked_sentences(path: Path, root: ElementTree.Element) -> Iterator[tuple[str, str, _Labels]]:
    faults = []
    for number, sentence in enumerate(root.iter("sentence"), 1):
        if sentence.get("OutOfScope") == "TRUE":
            continue
        place, text, labels = f"sentence {number}", sentence.findtext("text", ""), []
        if not text.strip():
            faults.append(f"{path}, {place}: the text is empty. Write it in, or delete it.")
        for one in (*sentence.iter("aspectCategory"), *sentence.iter("Opinion")):
            category, side = attribute_name(one.get("category", "")), one.get("polarity", "")
            if not category or side[:3].lower() not in POLARITIES:
                faults.append(
                    f"{path}, {place}: category '{category}' has polarity '{side}'. "
                    "Give a category, and positive, negative, neutral or conflict."
                )
            else:
                labels.append((category, polarity(side)))
        if not all(one.get(end, "0").isdecimal() for one in sentence.iter() for end in _ENDS):
            faults.append(f"{path}, {place}: 'from' and 'to' must be whole numbers.")
        yield place, text, labels
    refuse(faults)


def _in_own_names(text: str, labels: _Labels) -> Example:
    states: dict[str, States] = {}
    for category, side in labels:
        states[category] = side if states.get(category, side) == side else MIXED
    return Example(text, states)


def _file(path: Path, examples: list[Example], places: list[str]) -> LabelsFile:
    first_named: dict[str, str] = {}
    for example, place in zip(examples, places, strict=True):
        for name in mentioned(example):
            first_named.setdefault(name, place)
    return LabelsFile(path, examples, places, first_named)
