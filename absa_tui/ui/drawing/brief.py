"""The brief as entries for a cursor to rest on, each sentence beside its section's heading."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from rich.text import Text

from absa_tui.answers.points import Brief, Point, SectionKind, SiteBrief
from absa_tui.answers.profile import Overview
from absa_tui.answers.quotes import Quote, QuoteFilter
from absa_tui.ui.drawing.ratings import RatingRows, group_title
from absa_tui.ui.drawing.sentences import highlighted
from absa_tui.ui.drawing.text import Part, beside, fit, line, rule, wrap

_HEADING, _QUOTE_LINES = 11, 2
_TONES = {"good": "level5", "bad": "level1"}
_OPENING = re.compile(r"[^:\d]+(?=:)|\w+ \w+")  # a name before a colon, or else two words


@dataclass(frozen=True)
class Page:
    brief: Brief
    quotes: dict[int, Quote]  # by sentence
    norms: list[str] | None  # by attribute, on a page that shows one site's ratings


@dataclass(frozen=True)
class BriefLine:
    lines: Callable[[int], Sequence[Text]]  # for a width
    group: int | None = None
    section: SectionKind | None = None
    point: Point | None = None
    attribute: int | None = None
    opens_section: bool = False

    @property
    def wanted(self) -> QuoteFilter:
        return (self.point and self.point.wanted) or QuoteFilter(self.group, self.attribute)


def entries(overview: Overview, page: Page, hint: Part) -> list[BriefLine]:
    brief = page.brief
    found = [BriefLine(partial(_paragraphs, [(brief.scope, "muted"), *filter(None, [hint])]))]
    for section in brief.headlines:
        for point in section.points:
            lines = partial(_point_lines, (section.heading, "alarm"), point, None)
            group = point.wanted.group if point.wanted else point.group
            found.append(BriefLine(lines, group, section.kind, point, opens_section=True))
    for site in brief.sites:
        found += _site_entries(overview, page, site)
    if brief.more:
        found.append(BriefLine(partial(_paragraphs, ["", (brief.more, "muted")])))
    return found


def _paragraphs(parts: Sequence[Part], width: int) -> list[Text]:
    return [wrapped for part in parts for wrapped in wrap(part, width)]


def _site_entries(overview: Overview, page: Page, site: SiteBrief) -> Iterator[BriefLine]:
    attributes = range(len(overview.analysis.attributes))

    def title(width: int) -> list[Text]:
        return [Text(), rule(width, (group_title(overview, site.group), "bold"))]

    def rating(attribute: int, width: int) -> list[Text]:
        rows = RatingRows(overview, site.group, width, page.norms or ())
        return [rows.header(), rows.row(attribute)] if attribute == 0 else [rows.row(attribute)]

    yield BriefLine(title, site.group)
    for section in site.sections:
        for place, point in enumerate(section.points):
            quote = None if point.quote is None else page.quotes[point.quote]
            lines = partial(_point_lines, ("" if place else section.heading, "muted"), point, quote)
            opens = place == 0 and section is not site.sections[0]
            yield BriefLine(lines, site.group, section.kind, point, opens_section=opens)
        if section.kind == "standing" and page.norms is not None:
            for one in attributes:
                yield BriefLine(
                    partial(rating, one), site.group, attribute=one, opens_section=one == 0
                )


def _point_lines(heading: Part, point: Point, quote: Quote | None, width: int) -> list[Text]:
    """With the guests' commonest phrases, or else with one guest's sentence."""
    room = width - _HEADING
    lines = wrap(_toned(point), room)
    if point.detail:
        lines += wrap((point.detail, "muted"), room)
    elif quote:
        words = line("“", highlighted(quote.text, quote.sentence, topic=point.topic), "”")
        quoted = wrap((words, "muted"), room)
        if len(quoted) > _QUOTE_LINES:
            quoted[_QUOTE_LINES - 1 :] = [fit(line(quoted[_QUOTE_LINES - 1], "…"), room)]
        lines += quoted
    return beside([heading], _HEADING, lines)


def _toned(point: Point) -> Text:
    """A good or bad point's opening words stand out."""
    text = line(point.text)
    if point.tone and (opening := _OPENING.match(point.text)):
        text.stylize("bold", 0, opening.end())
        text.stylize(_TONES[point.tone], 0, opening.end())
    return text
