"""Which pack rates these reviews, and which businesses it must not rate."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from absa_tui.analysis.settings import Settings
from absa_tui.base.arrays import Indices
from absa_tui.base.errors import UserError
from absa_tui.pack import Pack, bundled_domains, load_pack
from absa_tui.reviews import Reviews
from absa_tui.scoring.domain import sample_of

# By business code: the domain that its reviews read like, or None if they fit no pack.
Misfits = Mapping[int, str | None]

_SAMPLE = 200  # reviews of the whole input, or of one business that is in doubt
_FIRST_LOOK = 3000  # reviews, shared among the businesses
_LEAST_LOOK = 3  # reviews of each
_CLEAR = 6  # log odds
_DOUBTFUL_FIT = 0.35
_NAMED = 5


class NoPackFitsError(UserError):
    def __init__(self) -> None:
        self.domains = bundled_domains()
        self.reason = f"These do not read like {' or '.join(self.domains)} reviews."
        options = " or ".join(f"--domain {domain}" for domain in self.domains)
        super().__init__(
            f"{self.reason} If they are, say {options}. For another kind of business,"
            " make a pack with absa-train fit and give it to --model."
        )


def choose_pack(reviews: Reviews, settings: Settings, rows: Indices | None = None) -> Pack:
    """The one that was asked for, or else the one that fits `rows`, or all."""
    if settings.model or settings.domain:
        return load_pack(settings.model or str(settings.domain))
    rows = np.arange(len(reviews)) if rows is None else rows
    return load_pack(fitting_domain(reviews.texts(_by_hash(reviews, rows)[:_SAMPLE])))


def fitting_domain(texts: Sequence[str]) -> str:
    sample = sample_of(texts[:: max(len(texts) // _SAMPLE, 1)][:_SAMPLE])
    if sample.fits_none:
        raise NoPackFitsError
    return sample.likeliest


def find_misfits(reviews: Reviews, pack: Pack, rows: Indices) -> Misfits:
    """The businesses that plainly are not of a bundled pack's domain, if others plainly are."""
    by_business = _by_business(reviews, rows)
    if not pack.is_bundled or len(by_business) < 2:
        return {}
    look = np.clip(_FIRST_LOOK // len(by_business), _LEAST_LOOK, _SAMPLE)
    misfits: dict[int, str | None] = {}
    leaning: dict[int, tuple[str, float]] = {}
    plainly_fitting = 0
    for business, own in by_business.items():
        sample = sample_of(reviews.texts(own[:look]))
        if sample.likeliest != pack.name or sample.fit < _DOUBTFUL_FIT:
            sample = sample_of(reviews.texts(own[:_SAMPLE]))
        evidence = dict(sample.evidence)
        own_evidence = evidence.pop(pack.name)
        other = max(evidence, key=evidence.__getitem__)
        if sample.fits_none:
            misfits[business] = None
        elif evidence[other] > own_evidence:
            leaning[business] = other, evidence[other] - own_evidence
        elif own_evidence - evidence[other] > _CLEAR:
            plainly_fitting += 1
    if not plainly_fitting:
        return {}
    # Among hundreds of hotels, some small ones are praised only for their restaurant.
    needed = _CLEAR * (1 + math.log(max(plainly_fitting / max(len(leaning), 1), 1)))
    return misfits | {code: other for code, (other, odds) in leaning.items() if odds > needed}


def describe_misfits(misfits: Misfits, reviews: Reviews, pack: Pack) -> list[str]:
    """A note for each domain of the businesses that were left out."""
    notes = []
    for domain in Counter(misfits.values()):
        names = _listed(
            reviews.business.labels[code] for code in misfits if misfits[code] == domain
        )
        if domain:
            why = f"they read like {domain} reviews: {names}. Rate those with --domain {domain}"
        else:
            why = f"no pack fits their reviews: {names}. Make them one with absa-train fit"
        notes.append(f"Left out, as {why}, or all as {pack.name} reviews with --one-pack.")
    return notes


def _listed(names: Iterable[str]) -> str:
    ordered = sorted(names)
    more = f" and {len(ordered) - _NAMED:,} more" if len(ordered) > _NAMED else ""
    return ", ".join(ordered[:_NAMED]) + more


def _by_hash(reviews: Reviews, rows: Indices) -> Indices:
    """A shuffle that is the same in any row order."""
    return rows[np.argsort(reviews.keys[rows], kind="stable")]


def _by_business(reviews: Reviews, rows: Indices) -> dict[int, Indices]:
    rows = rows[np.lexsort((reviews.keys[rows], reviews.business.codes[rows]))]
    codes, firsts = np.unique(reviews.business.codes[rows], return_index=True)
    return dict(zip(codes.tolist(), np.split(rows, firsts)[1:], strict=True))
