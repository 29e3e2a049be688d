"""What do I need to know? The brief, and one site's page, which adds its ratings."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from absa_tui.answers.brief import brief
from absa_tui.answers.norms import norm_notes
from absa_tui.answers.points import Brief, Point, SectionKind, SiteBrief
from absa_tui.answers.profile import Overview
from absa_tui.answers.quotes import Quote, QuoteFilter, quotes
from absa_tui.ui.dialogs.recent import choose_recent
from absa_tui.ui.dialogs.sites import choose_own
from absa_tui.ui.drawing.brief import point_lines
from absa_tui.ui.drawing.estimates import rating_details
from absa_tui.ui.drawing.ratings import RatingRows, group_title
from absa_tui.ui.drawing.text import Part, joined, line, press, rule, wrap
from absa_tui.ui.in_hand import InHand
from absa_tui.ui.session import Session
from absa_tui.ui.views.navigation import BUSINESS_KEY, DETAILS_KEY, OWN_KEY, Drill, sideways
from absa_tui.ui.views.view import View
from absa_tui.ui.widgets.excerpts import Excerpts
from absa_tui.ui.widgets.rows import Rows

_OPEN_KEY = Binding("enter", "open", "open", tooltip="Open what is behind this line")
_RECENT_KEY = Binding("d", "recent", "lately", tooltip="Set how far back “lately” goes")


@dataclass(frozen=True)
class Page:
    brief: Brief
    quotes: dict[int, Quote]  # by sentence
    norms: list[str] | None  # by attribute, on a page that shows one site's ratings


@dataclass(frozen=True)
class Entry:
    """What the cursor can rest on."""

    lines: Callable[[int], Sequence[Text]]
    group: int | None = None
    section: SectionKind | None = None
    point: Point | None = None
    attribute: int | None = None

    @property
    def wanted(self) -> QuoteFilter:
        return (self.point and self.point.wanted) or QuoteFilter(self.group, self.attribute)


class _BriefingView(View[Page]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._entries: list[Entry] = []
        self._rows = Rows(lambda row, width: self._entries[row].lines(width), "prose")
        self._excerpts = Excerpts("aside")

    def site(self) -> int | None:
        """The one to show with its ratings, if there is one."""
        raise NotImplementedError

    def body(self) -> ComposeResult:
        with Horizontal():
            yield self._rows
            yield self._excerpts

    def question(self) -> Hashable:
        return self.site()

    def work(self, overview: Overview) -> Callable[[], Page]:
        analysis, site = overview.analysis, self.site()

        def page() -> Page:
            found = brief(analysis, site)
            sections = (section for one in found.sites for section in one.sections)
            quoted = [p.quote for one in sections for p in one.points if p.quote is not None]
            texts = {quote.index: quote for quote in quotes(analysis, quoted)}
            return Page(found, texts, None if site is None else norm_notes(analysis, site))

        return page

    def present(self, overview: Overview, answer: Page, *, anew: bool) -> None:
        found = answer.brief
        intro: list[Part] = list(found.intro)
        if answer.norms is None and self.session.can_mark_own and not overview.analysis.own.any():
            intro.append(press("space", "marks your own sites. The brief is then about them."))
        first_group = None if answer.norms is None else found.sites[0].group
        self._entries = [Entry(partial(_paragraphs, intro), first_group)]
        for site in found.sites:
            self._entries += _site_entries(overview, answer, site)
        if found.more:
            self._entries.append(Entry(partial(_paragraphs, ["", (found.more, "muted")])))
        self._rows.show(len(self._entries), 0 if anew else None)

    @property
    def _entry(self) -> Entry:
        return self._entries[self._rows.cursor]

    def redraw(self) -> None:
        super().redraw()
        if self.answered:
            lead = [("In their words", "bold")]
            self._excerpts.follow(self.answered[0].analysis, self._entry.wanted, lead)

    def subject(self) -> Part:
        assert self.answered
        window = self.answered[1].brief.window
        return press("d", window) if window else ""

    def details(self, width: int) -> Sequence[Part]:
        entry = self._entry if self.answered else None
        if not (
            self.answered and entry and entry.group is not None and entry.attribute is not None
        ):
            return ()
        return rating_details(self.answered[0], (entry.group, entry.attribute), width)

    def _at_entry(self) -> InHand:
        entry = self._entry
        in_hand = self.at_group(entry.group).on_attribute(entry.attribute)
        return in_hand.on_topic(entry.wanted.topic, entry.wanted.is_praise)

    def on_rows_moved(self, _: Rows.Moved) -> None:
        if self.answered and self._entry.group is not None:
            self.session.in_hand = self._at_entry()

    def action_open(self) -> None:
        if not self.answered:
            return
        entry, is_site_page = self._entry, self.answered[1].norms is not None
        if entry.group is None:
            self.post_message(Drill("Ranking", self.session.in_hand))
        elif entry.section == "incidents":
            self.post_message(Drill("Incidents", self._at_entry()))
        elif entry.section in ("problems", "strength") and entry.wanted.topic is not None:
            self.post_message(Drill("Topic", self._at_entry()))
        elif entry.attribute is not None or (entry.point and entry.point.wanted):
            self.show_sentences(entry.wanted)
        elif entry.section == "changes":
            self.post_message(Drill("Changes", self._at_entry()))
        elif is_site_page:
            self.show_sentences(entry.wanted, whole=True)
        else:
            self.post_message(Drill("Site", self._at_entry()))

    def action_recent(self) -> None:
        choose_recent(self, self.session)


class BriefView(_BriefingView):
    """A lone business's brief is its own page."""

    NAME, QUESTION = "Brief", "What do I need to know?"
    BINDINGS: ClassVar[list[BindingType]] = [
        _OPEN_KEY,
        Binding("space", "own", "your sites", tooltip="Say which sites are your own"),
        _RECENT_KEY,
    ]

    def site(self) -> int | None:
        overview = self.session.overview
        return 0 if overview and len(overview.analysis.labels) == 1 else None

    def action_own(self) -> None:
        choose_own(self, self.session)


class SitePage(_BriefingView):
    NAME, QUESTION = "Site", "How is this one doing?"
    BINDINGS: ClassVar[list[BindingType]] = [
        _OPEN_KEY,
        *sideways("screen.step_business", "next one"),
        BUSINESS_KEY,
        OWN_KEY,
        DETAILS_KEY,
        _RECENT_KEY,
    ]

    def site(self) -> int:
        return self.session.group

    def subject(self) -> Part:
        assert self.answered
        return joined(
            [super().subject(), self.group_name(self.answered[1].brief.sites[0].group)], "  "
        )


def _paragraphs(parts: Sequence[Part], width: int) -> list[Text]:
    return [wrapped for part in parts for wrapped in wrap(part, width)]


def _site_entries(overview: Overview, page: Page, site: SiteBrief) -> Iterator[Entry]:
    def title(width: int) -> list[Text]:
        return [Text(), rule(width, (group_title(overview, site.group), "bold"))]

    def rating(attribute: int, width: int) -> list[Text]:
        rows = RatingRows(overview, site.group, width, page.norms or ())
        above = [Text(), rows.header()] if attribute == 0 else []
        below = [Text()] if attribute == len(overview.analysis.attributes) - 1 else []
        return [*above, line(rows.row(attribute)), *below]

    yield Entry(title, site.group)
    for section in site.sections:
        for place, point in enumerate(section.points):
            quote = None if point.quote is None else page.quotes[point.quote]
            lines = partial(point_lines, "" if place else section.heading, point, quote)
            yield Entry(lines, site.group, section.kind, point)
        if section.kind == "standing" and page.norms is not None:
            for attribute in range(len(overview.analysis.attributes)):
                yield Entry(partial(rating, attribute), site.group, attribute=attribute)
