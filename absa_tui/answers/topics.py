"""How many reviews complain of each topic, or praise it: by group, and against peers."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers.once import once
from absa_tui.answers.peers import peers
from absa_tui.answers.polarity import is_complaint, is_praise
from absa_tui.answers.table import Row, Table, plain
from absa_tui.base.arrays import Flags, Floats
from absa_tui.pack.norms import Norms
from absa_tui.ratings.arrays import Ints, ratio
from absa_tui.ratings.rates import Excess, PeerRates, Strata, excess, peer_rates, wilson_interval
from absa_tui.ratings.verdicts import Verdicts
from absa_tui.scores import NOT_JUDGED

Side = Literal["complaints", "praises"]

_FIELDS = """business attribute topic name reviews complaints praises complaint_rate low high
praise_rate peer_rate peers"""


@dataclass(frozen=True)
class SideRates:
    """Arrays are [groups, topics]."""

    count: Ints  # reviews
    rate: Floats
    low: Floats
    high: Floats
    peer_rate: Floats  # for reviews of the same sources and lengths; NaN without peers
    excess: Excess


@dataclass(frozen=True)
class TopicRates:
    reviews: Ints  # [groups]
    complaining: SideRates
    praising: SideRates

    def side(self, praised: bool) -> SideRates:
        return self.praising if praised else self.complaining


@once
def topic_verdicts(analysis: Analysis) -> dict[Side, Verdicts]:
    opinions, count = analysis.scores.opinions, len(analysis.scheme.topics)

    def verdicts(kept: Flags) -> Verdicts:
        return Verdicts.of(opinions.review[kept], opinions.topic[kept], count)

    return {
        "complaints": verdicts(is_complaint(opinions.score)),
        "praises": verdicts(is_praise(opinions.score)),
    }


@once
def topic_rates(analysis: Analysis) -> TopicRates:
    found = peers(analysis)
    return _rates(analysis, analysis.groups, found.reviews, lone=found.present.sum() < 2)


@once
def pooled_rates(analysis: Analysis) -> TopicRates:
    """All the selected reviews as one group."""
    reviews = np.array([peers(analysis).reviews.sum()])
    return _rates(analysis, analysis.groups.clip(max=0), reviews, lone=True)


def rates_of(analysis: Analysis, group: int | None) -> tuple[TopicRates, int]:
    """The rates that hold a group, or all together, and its row in them."""
    return (pooled_rates(analysis), 0) if group is None else (topic_rates(analysis), group)


def _rates(analysis: Analysis, groups: Ints, reviews: Ints, *, lone: bool) -> TopicRates:
    def side_rates(side: Side) -> SideRates:
        verdicts, sources = topic_verdicts(analysis)[side], analysis.reviews.review_site.codes + 1
        strata = Strata.of(verdicts, groups, sources, analysis.reviews.lengths)
        count = verdicts.count(groups, len(reviews))
        rate = ratio(count, reviews[:, None])
        theirs = PeerRates(np.full(rate.shape, np.nan), np.full(len(reviews), np.nan))
        if not lone:
            for members, pool in peers(analysis).pools:
                found = peer_rates(strata, pool)
                theirs.rate[members] = found.rate[members]
                theirs.reviews[members] = found.reviews[members]
        elif analysis.pack.norms:
            theirs = _typical(analysis, analysis.pack.norms, side, strata, len(reviews))
        interval = wilson_interval(rate, reviews[:, None])
        return SideRates(count, rate, *interval, theirs.rate, excess(rate, reviews, theirs))

    return TopicRates(reviews, side_rates("complaints"), side_rates("praises"))


def _typical(analysis: Analysis, norms: Norms, side: Side, strata: Strata, count: int) -> PeerRates:
    """The norms join as one more group, which is the only peer."""
    ours = [name.casefold() for name in analysis.reviews.review_site.labels]
    theirs = [stratum.source.casefold() for stratum in norms.strata]
    sources = [None, *ours, *theirs]
    columns = {code: column for column, code in enumerate(norms.topics)}
    places = np.array([columns.get(topic.code, -1) for topic in analysis.scheme.topics])
    typical = Strata(
        np.full(len(theirs), count),
        np.array([sources.index(source) for source in theirs]),
        np.array([stratum.band for stratum in norms.strata]),
        np.array([stratum.reviews for stratum in norms.strata]),
        np.array([getattr(stratum, side) for stratum in norms.strata])[:, places],
    )
    found = peer_rates(strata.joined(typical), np.arange(count + 1) == count)
    return PeerRates(np.where(places >= 0, found.rate[:count], np.nan), found.reviews[:count])


@once
def complained(analysis: Analysis) -> Floats:
    """[groups, rated attributes]: the share of reviews that complain of any topic under it."""
    scheme, complaints = analysis.scheme, topic_verdicts(analysis)["complaints"]
    of_pack = complaints.topics < len(analysis.pack.scheme.topics)  # own topics only repeat these
    attributes = np.array(scheme.topic_attributes)[complaints.topics[of_pack]]
    by_attribute = Verdicts.of(complaints.reviews[of_pack], attributes, len(scheme.attributes))
    counts = by_attribute.count(analysis.groups, len(analysis.labels))
    return ratio(counts[:, scheme.rated_columns], peers(analysis).reviews[:, None])


def topics_table(analysis: Analysis) -> Table:
    columns = tuple(_FIELDS.split())

    def rows() -> Iterator[Row]:
        scheme, opinions, rates = analysis.scheme, analysis.scores.opinions, topic_rates(analysis)
        kept = opinions.score != NOT_JUDGED
        verdicts = Verdicts.of(opinions.review[kept], opinions.topic[kept], len(scheme.topics))
        cells = np.nonzero(verdicts.count(analysis.groups, len(analysis.labels)))
        bad, good = rates.complaining, rates.praising
        arrays = bad.count, good.count, bad.rate, bad.low, bad.high, good.rate, bad.peer_rate
        figures = zip(*(plain(array[cells]) for array in arrays), strict=True)
        kinds = list(map(peers(analysis).kind, range(len(analysis.labels))))
        for group, index, values in zip(*map(plain, cells), figures, strict=True):
            topic = scheme.topics[index]
            names = analysis.labels[group], topic.attribute, topic.code, topic.name
            row = (*names, int(rates.reviews[group]), *values, kinds[group] or None)
            yield dict(zip(columns, row, strict=True))

    return Table(columns, rows())
