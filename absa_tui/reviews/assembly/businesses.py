"""Names and ids -> businesses with labels of their own, and the sites that they belong to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.hashes import mix
from absa_tui.reviews.categories import categorise
from absa_tui.reviews.model import Categories
from absa_tui.reviews.saved.sites import Site, site_key

WORLDWIDE_ID = 8  # characters; a shorter id means something only within its layout


class Branch(NamedTuple):
    name: str
    id: str


class Businesses(NamedTuple):
    shown: Categories
    region: Categories
    ownership: Categories


def find_branches(
    names: Categories, ids: Categories, layouts: NDArray[np.int32]
) -> tuple[list[Branch], NDArray[np.int64]]:
    """The distinct businesses, and each row's place among them."""
    _, first, group, counts = np.unique(
        mix(names.codes, ids.codes, layouts),
        return_index=True,
        return_inverse=True,
        return_counts=True,
    )
    name_of, id_of = [*names.labels, ""], [*ids.labels, ""]
    seen = [
        (name_of[names.codes[row]], id_of[ids.codes[row]], int(layouts[row]))
        for row in first.tolist()
    ]
    # A business that was renamed, or typed in another case, goes by its commonest name.
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    called: dict[tuple[str, int], Counter[str]] = defaultdict(Counter)
    for (name, key, layout), count in zip(seen, counts.tolist(), strict=True):
        if name:
            spellings[site_key(name)][name] += count
            called[_scope(key, layout)][site_key(name)] += count
    branches = []
    for name, key, layout in seen:
        folded = _commonest(called[_scope(key, layout)]) if key else site_key(name)
        branches.append(Branch(_commonest(spellings[folded]) or key, key))
    ids_of = defaultdict(set)
    for branch in filter(lambda branch: branch.id, branches):
        ids_of[branch.name].add(branch.id)
    # Rows with no id join the only business of their name.
    branches = [
        Branch(name, min(ids_of[name])) if len(ids_of[name]) == 1 else Branch(name, key)
        for name, key in branches
    ]
    places = {branch: place for place, branch in enumerate(dict.fromkeys(branches))}
    return list(places), np.array([places[branch] for branch in branches], np.int64)[group]


def _scope(key: str, layout: int) -> tuple[str, int]:
    return key, layout if len(key) < WORLDWIDE_ID else -1


def _commonest(tally: Counter[str]) -> str:
    return min(tally, key=lambda name: (-tally[name], name), default="")


def label_branches(
    branches: Sequence[Branch], places: NDArray[np.int64], details: Iterable[Categories]
) -> list[str]:
    """Branches of one name are told apart by the first detail that can, else by their ids."""
    labels = [branch.name for branch in branches]
    namesakes = defaultdict(list)
    for place, branch in enumerate(branches):
        namesakes[branch.name].append(place)
    unclear = [group for group in namesakes.values() if len(group) > 1]
    first_rows = np.unique(places, return_index=True)[1]
    for column in details if unclear else ():
        left = []
        for group in unclear:
            codes = column.codes[first_rows[group]].tolist()
            if min(codes) < 0 or len(set(codes)) < len(codes):
                left.append(group)
                continue
            for place, code in zip(group, codes, strict=True):
                labels[place] += f" ({column.labels[code]})"
        unclear = left
    for place in (place for group in unclear for place in group if branches[place].id):
        labels[place] += f" ({branches[place].id})"
    taken: Counter[str] = Counter()
    for place, label in enumerate(labels):
        taken[label] += 1
        if taken[label] > 1:
            labels[place] = f"{label} #{taken[label]}"
    return labels


def apply_sites(
    branches: Sequence[Branch],
    labels: Sequence[str],
    places: NDArray[np.int64],
    sites: Sequence[Site],
) -> Businesses:
    """What the table says of one name of a site holds for the whole site."""
    if not sites:
        nothing = Categories(np.full(len(places), -1, np.int32), [])
        return Businesses(categorise(labels, places), nothing, nothing)
    by_name = {site_key(site.name): site for site in sites}
    spelled = {site_key(site.site): site.site for site in sites if site.site}
    shown: list[str] = []
    regions: dict[str, str] = {}
    owners: dict[str, str] = {}
    for branch, label in zip(branches, labels, strict=True):
        keys = [site_key(name) for name in (label, branch.id, branch.name) if name]
        rows = [by_name[key] for key in keys if key in by_name]
        name = next((row.site for row in rows if row.site), label)
        shown.append(spelled.get(site_key(name), name))
        for row in [by_name.get(site_key(name), Site(name)), *rows]:
            if row.region:
                regions.setdefault(shown[-1], row.region)
            if row.own is not None:
                owners.setdefault(shown[-1], "own" if row.own else "competitor")
    return Businesses(
        categorise(shown, places),
        categorise([regions.get(name) for name in shown], places),
        categorise([owners.get(name) for name in shown], places),
    )
