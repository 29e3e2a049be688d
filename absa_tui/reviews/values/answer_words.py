"""A survey's answer words, in English, Spanish, French, German, Italian and Portuguese."""

import re
from collections.abc import Set

from absa_tui.reviews.values.text import clean_name

Ladder = dict[str, float]  # an answer in plain English -> its place from 1 to 5

# From worst to best. Answers with a slash between them share a step.
_STEPS = (
    "one, two, three, four, five",
    "very dissatisfied/very unlikely/very disagree, dissatisfied/unlikely/disagree, neutral, "
    "satisfied/likely/agree, very satisfied/very likely/very agree",
    "poor, fair/average, good, excellent",
    "poor, fair/average, good, very good, excellent",
    "terrible/very poor/very bad/awful, poor/bad/below average, average/fair/ok/okay/neutral, "
    "good/very good, excellent/great",
    "terrible/very poor/very bad, poor/bad, average/fair/ok/okay/neutral, good, very good",
)
LADDERS: list[Ladder] = [
    {
        word: 1 + 4 * step / steps.count(",")
        for step, alike in enumerate(steps.split(", "))
        for word in alike.split("/")
    }
    for steps in _STEPS
]

# Each plain wording and what it stands for. They are applied in this order.
_WORDINGS = {
    "": r"star rating|stars?|somewhat|slightly|fairly|moderately|quite|"
    r"algo|bastante|plutôt|assez|eher|ziemlich|abbastanza|piuttosto",
    "very not": r"not at all|nada|pas du tout|(gar|überhaupt) nicht|per n(iente|ulla)",
    "not": r"not very|pou?co|peu|pas|nicht|weniger",
    "very": r"extremely|strongly|highly|completely|muy|muito|molto|très|sehr|äußerst|tout à fait|"
    r"totalmente|e[sx]trema(da)?mente",
    "neutral": r"^(neither|ni|weder|né|nem) .*|neutr[aeo]|teils\W+teils",
    "satisfied": r"satis(fech[oa]|feit[oa]|faite?)|zufrieden|soddisfatt[oa]",
    "dissatisfied": r"(un|not )satisfied|insatis\w+|unzufrieden|insoddisfatt[oa]",
    "likely": r"probable|provável|probabile|wahrscheinlich",
    "unlikely": r"not likely|impro(bable|vável|babile)|unwahrscheinlich",
    "terrible": r"p[eé]ss?im[oa]|horr[ií](ble|vel)|ungenügend",
    "poor": r"mal[oa]?|mauvaise?|m[eé]diocre|schlecht|mangelhaft|scars[oa]|ruim|mau|frac[oa]",
    "below average": r"ausreichend",
    "average": r"regular|normal|moyen(ne)?|mittel(mäßig)?|befriedigend|nella media|sufficiente|"
    r"razoável",
    "good": r"bu[eo]n[oa]|bien|bon(ne)?|gut|bom|boa",
    "excellent": r"e[cx]cell?ente|ausgezeichnet|hervorragend|ottim[oa]|ótim[oa]",
}
_PATTERNS = {plain: re.compile(rf"\b(?:{said})\b") for plain, said in _WORDINGS.items()}
_EITHER_GENDER = re.compile(r"(\([ae]\)|/a)$")  # "satisfait(e)"


def plain_answer(cell: str) -> str:
    """As the ladders have it: "Plutôt pas satisfait(e)" is "dissatisfied"."""
    answer = _EITHER_GENDER.sub("", clean_name(cell).lower().replace("_", " "))
    for plain, pattern in _PATTERNS.items():
        answer = pattern.sub(plain, answer)
    return answer.strip()


def ladder_of(answers: Set[str]) -> Ladder:
    """The first that tells most of them apart: a survey gives no two answers one step."""
    return max(LADDERS, key=lambda ladder: len({ladder[word] for word in answers & ladder.keys()}))
