"""What do we fix first, and what do we do well? Topics ranked by how far they beat the peers'."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import isnan
from typing import Literal

import numpy as np

from absa_tui.analysis import Analysis
from absa_tui.answers import wording
from absa_tui.answers.changes import Change, changes_of
from absa_tui.answers.changes.change import RATES
from absa_tui.answers.once import once
from absa_tui.answers.peers import PeerKind, peers
from absa_tui.answers.phrases import FEWEST_REVIEWS, phrases
from absa_tui.answers.polarity import is_complaint
from absa_tui.answers.quotes import QuoteFilter
from absa_tui.answers.table import Row, Table, plain
from absa_tui.answers.topics import rates_of
from absa_tui.base.arrays import Flags, Floats
from absa_tui.ratings.stakes import USUAL_COST, Costs, complaint_costs, stakes
from absa_tui.ratings.verdicts import Verdicts

Direction = Literal["rising", "falling", ""]

SMALLEST_GAIN = 0.005  # stars; less would show as none
SMALLEST_LEAD = 0.02  # in the share that praises
PRAISE_TO_COMPLAINTS = 2  # a strength is praised at least this many times as often

_FIELDS = """business attribute topic name rank gain low high reviews complaints complaint_rate
rate_low rate_high peer_rate peers clear cost direction phrases note"""


@dataclass(frozen=True)
class Finding:
    """One side of one topic, in one group or in all together."""

    group: int | None
    topic: int
    name: str
    praised: bool
    count: int  # the reviews on this side
    reviews: int
    rate: float
    low: float
    high: float
    peer_rate: float  # NaN without peers
    peers: PeerKind
    clear: bool  # whether it lies above the peers' by more than chance would put it
    direction: Direction
    gain: float  # in mean stars; NaN for praise
    gain_low: float
    gain_high: float

    @property
    def line(self) -> str:
        return f"{self.name}: {self.summary}"

    @property
    def summary(self) -> str:
        ending = "s" if self.count == 1 else ""
        verb = f"praise{ending} it" if self.praised else f"complain{ending}"
        shares = wording.share(self.rate)
        if not isnan(self.peer_rate):
            shares += f", {self.peers} {wording.share(self.peer_rate)}"
        parts = [f"{self.count:,} of {wording.counted(self.reviews, 'review')} {verb} ({shares})"]
        if self.direction:
            parts.append(self.direction)
        if self.gain >= SMALLEST_GAIN:
            parts.append(f"about {wording.stars(self.gain)}")
        return ", ".join(parts)

    @property
    def in_doubt(self) -> bool:
        """Whether chance alone could have put it above its peers."""
        return self.rate > self.peer_rate and not self.clear

    @property
    def interval(self) -> str:
        low, high = wording.share(self.low), wording.share(self.high)
        said = f"The share is likely between {low} and {high}"
        if self.gain >= SMALLEST_GAIN:
            low, high = wording.star_figure(self.gain_low), wording.stars(self.gain_high)
            said += f", and the cost between {low} and {high}"
        return f"{said}. The gap may be chance." if self.in_doubt else f"{said}."

    @property
    def wanted(self) -> QuoteFilter:
        return QuoteFilter.of_topic(self.group, self.topic, self.praised)


def problems(analysis: Analysis, group: int | None) -> list[Finding]:
    """The most stars at stake first. One that has since fallen to the peers' level is none."""
    rates, row = rates_of(analysis, group)
    gain = stakes(rates.complaining.excess.of(row), topic_costs(analysis)).gain
    listed = (gain >= SMALLEST_GAIN) & (rates.complaining.count[row] >= FEWEST_REVIEWS)
    for topic in np.flatnonzero(listed).tolist():
        change = _lasting_changes(analysis).get((group, topic, "complaints"))
        listed[topic] = not (change and change.recent <= rates.complaining.peer_rate[row, topic])
    return [finding(analysis, group, t) for t in ranked_topics(analysis, np.where(listed, gain, 0))]


def strengths(analysis: Analysis, group: int | None) -> list[Finding]:
    """The furthest ahead in praise first. None that draws complaints, or has slipped."""
    rates, row = rates_of(analysis, group)
    lead, praises = rates.praising.excess.shrunk[row], rates.praising.count[row]
    listed = (lead >= SMALLEST_LEAD) & (praises >= FEWEST_REVIEWS)
    listed &= praises >= PRAISE_TO_COMPLAINTS * rates.complaining.count[row]
    listed &= np.isnan(rates.complaining.peer_rate[row]) | ~rates.complaining.excess.clear[row]
    for topic in np.flatnonzero(listed).tolist():
        changes = (_lasting_changes(analysis).get((group, topic, side)) for side in RATES)
        listed[topic] = not any(change and change.worse for change in changes)
    topics = ranked_topics(analysis, np.where(listed, lead, 0))
    return [finding(analysis, group, topic, praised=True) for topic in topics]


def ranked_topics(analysis: Analysis, merit: Floats) -> list[int]:
    """The concrete topics with any merit. One that the model reads poorly never comes first."""
    topics = analysis.scheme.topics
    order = np.argsort(-merit, kind="stable").tolist()
    order = [topic for topic in order if merit[topic] > 0 and not topics[topic].vague]
    head = next((topic for topic in order if topics[topic].trusted), None)
    return [] if head is None else [head, *(topic for topic in order if topic != head)]


def finding(analysis: Analysis, group: int | None, topic: int, praised: bool = False) -> Finding:
    rates, row = rates_of(analysis, group)
    side = rates.side(praised)
    stake = stakes(side.excess.of(row), topic_costs(analysis))
    gain, gain_low, gain_high = (
        float("nan" if praised else figure[topic]) for figure in (stake.gain, stake.low, stake.high)
    )
    change = _lasting_changes(analysis).get((group, topic, "praise" if praised else "complaints"))
    direction: Direction = "" if not change else "rising" if change.change > 0 else "falling"
    return Finding(
        group=group,
        topic=topic,
        name=analysis.scheme.topics[topic].name,
        praised=praised,
        count=int(side.count[row, topic]),
        reviews=int(rates.reviews[row]),
        rate=float(side.rate[row, topic]),
        low=float(side.low[row, topic]),
        high=float(side.high[row, topic]),
        peer_rate=float(side.peer_rate[row, topic]),
        peers=peers(analysis).kind(group),
        clear=bool(side.excess.clear[row, topic]),
        direction=direction,
        gain=gain,
        gain_low=gain_low,
        gain_high=gain_high,
    )


@once
def _lasting_changes(analysis: Analysis) -> dict[tuple[int | None, int | None, str], Change]:
    return {(one.group, one.topic, one.measure): one for one in changes_of(analysis) if one.ongoing}


@once
def topic_costs(analysis: Analysis) -> Costs:
    """Shared by all groups. An own topic changes no other's cost, and has that of its opinions."""
    opinions, own = analysis.scores.opinions, np.array([t.own for t in analysis.scheme.topics])
    is_copy = own[opinions.topic]
    costs = _costs(analysis, ~is_copy)
    if not own.any():
        return costs
    is_copied = np.roll(is_copy, -1) & ~is_copy  # a copy stands right after its original
    in_their_place = _costs(analysis, ~is_copied)
    return Costs(
        np.where(own, in_their_place.stars, costs.stars),
        np.where(own, in_their_place.error, costs.error),
    )


def _costs(analysis: Analysis, among: Flags) -> Costs:
    """From some opinions. Vague complaints are left out, or they would explain every star."""
    scheme, opinions = analysis.scheme, analysis.scores.opinions
    concrete = np.array([not topic.vague for topic in scheme.topics])
    kept = among & concrete[opinions.topic] & is_complaint(opinions.score)
    complaints = Verdicts.of(opinions.review[kept], opinions.topic[kept], len(scheme.topics))
    norms = analysis.pack.norms
    known = dict(zip(norms.topics, norms.costs, strict=True)) if norms else {}
    prior = np.array([known.get(topic.code, USUAL_COST) for topic in scheme.topics])
    stars, predicted = analysis.reviews.stars, analysis.scores.reviews.predicted[:, scheme.overall]
    stars = np.where(np.isnan(stars), predicted, stars)
    return complaint_costs(complaints, stars, analysis.groups, prior * concrete)


def most_said(analysis: Analysis, group: int | None, *, praised: bool) -> list[Finding]:
    """The commonest first, whatever the peers get."""
    rates, row = rates_of(analysis, group)
    counts = rates.side(praised).count[row]
    topics = ranked_topics(analysis, np.where(counts >= FEWEST_REVIEWS, counts, 0.0))
    return [finding(analysis, group, topic, praised) for topic in topics]


def no_problems(analysis: Analysis, group: int | None) -> str:
    """What to say when there is none to list."""
    commonest = next(iter(most_said(analysis, group, praised=False)), None)
    if not commonest:
        return "No complaint comes up in more than one review."
    than = {"rivals": "at rivals", "others": "at the others", "typical": "is typical"}
    more = f"clearly more complaints than {than[commonest.peers]}" if commonest.peers else "many"
    return f"No topic draws {more}. The commonest is {commonest.line}."


def priorities_table(analysis: Analysis) -> Table:
    columns = tuple(_FIELDS.split())

    def rows() -> Iterator[Row]:
        costs = topic_costs(analysis).stars
        for group, business in enumerate(analysis.labels):
            for rank, one in enumerate(problems(analysis, group), 1):
                topic = analysis.scheme.topics[one.topic]
                cells = (
                    *(business, topic.attribute, topic.code, topic.name, rank),
                    *plain([one.gain, one.gain_low, one.gain_high]),
                    *(one.reviews, one.count),
                    *plain([one.rate, one.low, one.high, one.peer_rate]),
                    *(one.peers or None, one.clear, *plain(costs[one.topic])),
                    *(one.direction or None, ", ".join(phrases(analysis, one.wanted)), one.line),
                )
                yield dict(zip(columns, cells, strict=True))

    return Table(columns, rows())
