"""A pack's norms: how a sample of businesses is rated, and what its reviews complain of."""

import zlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from absa_tui.analysis import Analysis, Settings, score
from absa_tui.answers.problems import topic_costs
from absa_tui.answers.topics import topic_verdicts
from absa_tui.base.arrays import Floats, Indices
from absa_tui.base.errors import UserError
from absa_tui.pack import NORMS, Pack, bundled_domains
from absa_tui.pack.norms import PERCENTILES, STARS, Norms, Spread, Stratum
from absa_tui.ratings.rates import Strata
from absa_tui.reviews import Categories, Reviews
from absa_tui.reviews.categories import fill, relabel
from absa_tui.reviews.values.sources import source_label

FEWEST_REVIEWS, MOST_REVIEWS = 30, 40  # of a business
FEWEST_BUSINESSES, MOST_BUSINESSES = 30, 160  # of a source; with fewer it has no percentiles
MOST_BRANCHES = 5  # of a chain, so that it cannot stand for its source
_CHAIN_PREFIX = 10  # characters of a name


def with_norms(pack: Pack, reviews: Reviews, sources: Mapping[str, str]) -> Pack:
    """`sources` names the review site of each file that does not say, by the file's name."""
    pack = replace(pack, files={name: data for name, data in pack.files.items() if name != NORMS})
    source = relabel(
        fill(reviews.source, relabel(reviews.column("file"), sources.get)), source_label
    )
    rows = sample_rows(reviews, source)
    analysis = Analysis(score(reviews, pack, Settings(one_pack=True), rows=rows))
    return replace(pack, files={**pack.files, NORMS: draw_norms(analysis, source).to_json()})


def sample_rows(reviews: Reviews, source: Categories) -> Indices:
    """By hashes, so that it is the same in any order of files and rows."""
    names, codes = reviews.business.labels, reviews.business.codes
    order = np.lexsort((reviews.keys, codes))
    by_business = np.split(order, np.searchsorted(codes[order], np.arange(1, len(names))))
    of_source, of_chain, chosen = Counter[int](), Counter[str](), []
    for code in sorted(range(len(names)), key=lambda code: zlib.crc32(names[code].encode())):
        rows = by_business[code][:MOST_REVIEWS]
        site, chain = int(source.codes[rows[0]]), names[code][:_CHAIN_PREFIX].casefold()
        has_room = of_source[site] < MOST_BUSINESSES and of_chain[chain] < MOST_BRANCHES
        if len(rows) >= FEWEST_REVIEWS and has_room:
            of_source[site] += 1
            of_chain[chain] += 1
            chosen.append(rows)
    if len(chosen) < FEWEST_BUSINESSES:
        raise UserError(
            f"Norms need {FEWEST_BUSINESSES} businesses with {FEWEST_REVIEWS} reviews each,"
            f" and these files have {len(chosen)}."
        )
    return np.sort(np.concatenate(chosen))


def draw_norms(analysis: Analysis, source: Categories) -> Norms:
    """From all the scored reviews. `source` is per review."""
    scored = analysis.groups >= 0
    sites, site_codes = ["", *source.labels], source.codes + 1
    pooled, lengths = analysis.groups.clip(max=0), analysis.reviews.lengths
    complaints, praises = (
        Strata.of(verdicts, pooled, site_codes, lengths)
        for verdicts in topic_verdicts(analysis).values()
    )
    columns = complaints.band, complaints.reviews, complaints.counts, praises.counts
    strata = map(
        Stratum, [sites[code] for code in complaints.source], *(one.tolist() for one in columns)
    )
    spreads = {"": _spread(analysis, np.unique(analysis.groups[scored]))}
    for code, site in enumerate(source.labels):
        groups = np.unique(analysis.groups[scored & (source.codes == code)])
        if len(groups) >= FEWEST_BUSINESSES:
            spreads[site] = _spread(analysis, groups)
    dates = analysis.reviews.dates[scored & ~np.isnat(analysis.reviews.dates)]
    return Norms(
        models=analysis.pack.models_checksum,
        noun=analysis.pack.name if analysis.pack.name in bundled_domains() else "business",
        years=[dates.min().item().year, dates.max().item().year] if len(dates) else [],
        spreads=spreads,
        topics=[topic.code for topic in analysis.scheme.topics],
        costs=topic_costs(analysis).stars.round(3).tolist(),
        strata=list(strata),
    )


def _spread(analysis: Analysis, groups: Indices) -> Spread:
    ratings: dict[str, Floats] = {STARS: analysis.stars[groups]}
    ratings |= zip(analysis.attributes, analysis.ratings.corrected[groups].T, strict=True)
    percentiles = {
        name: np.nanpercentile(values, PERCENTILES).round(3).tolist()
        for name, values in ratings.items()
        if np.count_nonzero(~np.isnan(values)) >= FEWEST_BUSINESSES
    }
    return Spread(len(groups), percentiles)
