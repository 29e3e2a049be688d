"""Price tiers: $ and $$ are low, $$$ and $$$$ are high."""

import re
from collections.abc import Iterable

UNKNOWN, LOW, HIGH = 0, 1, 2
HIGH_PER_NIGHT = 200
HIGH_PER_PERSON = 30

_LOW = re.compile(
    r"low(er)?|cheap|inexpensive|budget|economy|value|moderate|mid(dle|range|scale)?|medium|casual"
)
_HIGH = re.compile(r"high(er)?|expensive|pricey|luxury|upscale|upmarket|premium|fine|splurge")


def is_nightly(column_names: Iterable[str]) -> bool:
    """Whether prices among these columns are for a night."""
    return any(re.search("(?i)hotel|night|room", name) for name in column_names)


def parse_tier(cell: str, nightly: bool = False) -> int:
    """`nightly` says that an amount of money is the price of a room, not of a meal."""
    text = cell.strip().lower()
    if found := re.fullmatch(r"([$€£¥₹₩]{1,5})(?:\s*[-–]\s*([$€£¥₹₩]{1,5}))?", text):
        return HIGH if len(found[1]) + len(found[2] or found[1]) >= 6 else LOW
    if found := re.fullmatch(r"(?:tier |level )?([1-5])(?:[.,]0+)?", text):
        return HIGH if int(found[1]) >= 3 else LOW
    amounts = [
        int(number) for number in re.findall(r"\d{1,9}", re.sub(r",(?=\d{3})|\.\d+", "", text))
    ]
    if amounts and re.search(r"(?<![a-z])(us)?[$€£]", text):
        middle = sum(amounts[:2]) / len(amounts[:2])
        if nightly:
            return HIGH if middle >= HIGH_PER_NIGHT else LOW
        if amounts[0] <= 100 and not re.fullmatch(r"\W*[\d.,]+\s*[$€£]?", text):  # a bracket
            return HIGH if middle > HIGH_PER_PERSON else LOW
    for word in re.findall(r"[a-z]+", text)[:4]:
        if _LOW.fullmatch(word):
            return LOW
        if _HIGH.fullmatch(word):
            return HIGH
    return UNKNOWN
