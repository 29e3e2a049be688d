"""What a sample of a column's values looks like."""

import re
from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise

from absa_tui.reviews.names import ranks

Sample = dict[str, list[str]]  # column name -> the start of each sampled cell; "" for empty

_WORDY = re.compile(
    r"(?!https?://|www\.|[\[{]+[\x22\x27])(?!(true|false|yes|no)$).*?[^\W\d_]", re.I | re.S
)
DIGIT = re.compile(r"\d")
_PHRASE = re.compile(
    r"\S \S+ [^\W\dA-Z]| [^\W\dA-Z]\S* \S|( [A-Z]+){5}|[\u0e00-\u0e7f\u3040-\u9fff]{6}"
)
_CODE = re.compile(r"(?=.*\d)[\w:/=-]{6,}|[\w-]{22}")


def named(sample: Sample, role: str, least: int = 1) -> dict[str, int]:
    """The columns with values whose names fit a role, and their ranks, best first."""
    found = {name: ranks(name).get(role, 0) for name, cells in sample.items() if any(cells)}
    return dict(sorted(((n, r) for n, r in found.items() if r >= least), key=lambda e: -e[1]))


def best_ranked(ranked: dict[str, int]) -> list[str]:
    return [name for name, rank in ranked.items() if rank == max(ranked.values())]


def share(cells: list[str], test: Callable[[str], object]) -> float:
    """The share of the filled cells that pass a test."""
    filled = [cell for cell in cells if cell]
    filled = filled[:: len(filled) // 100 + 1]
    return sum(1 for cell in filled if test(cell)) / max(len(filled), 1)


def is_wordy(cells: list[str]) -> bool:
    """Words, as against numbers, flags, addresses of pages or codes."""
    return share(cells, lambda cell: _WORDY.match(cell) and not _CODE.fullmatch(cell)) >= 0.5


def is_writing(cells: list[str]) -> bool:
    """Sentences that people wrote, as against labels, addresses and "Local Guide · 12 reviews"."""
    counts = share(cells, DIGIT.search) > 0.7 and mean_length(cells) < 45
    varied = len(set(cells)) > min(sum(map(bool, cells)) / 3, 20)
    return share(cells, _PHRASE.search) >= 0.3 and is_wordy(cells) and varied and not counts


def mean_length(cells: list[str]) -> float:
    return sum(map(len, cells)) / max(sum(map(bool, cells)), 1)


def variety(cells: list[str]) -> float:
    """Distinct values for each filled cell: 1 if none repeats."""
    filled = [cell for cell in cells if cell]
    return len(set(filled)) / max(len(filled), 1)


def comes_in_runs(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return sum(a == b for a, b in pairwise(filled)) >= max(0.3 * (len(filled) - 1), 1)


def is_fixed_by(cells: list[str], keys: list[str]) -> bool | None:
    """Whether rows with one key have one value; None where no key repeats."""
    groups = defaultdict(list)
    for key, cell in zip(keys, cells, strict=True):
        if key and cell:
            groups[key].append(cell)
    repeats = sum(len(group) - 1 for group in groups.values())
    changes = sum(len(group) - 1 for group in groups.values() if len(set(group)) > 1)
    return changes <= 0.1 * repeats if repeats else None


def agree(first: list[str], second: list[str], same: Callable[[str, str], bool]) -> bool:
    """Whether two columns say the same wherever both say anything."""
    pairs = [(a, b) for a, b in zip(first, second, strict=True) if a and b]
    return sum(same(a, b) for a, b in pairs) >= 0.9 * len(pairs)
