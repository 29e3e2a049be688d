"""What do I need to know? The brief, and one site's page, which adds its ratings."""

from collections.abc import Callable, Hashable, Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from absa_tui.answers.brief import brief
from absa_tui.answers.norms import norm_notes
from absa_tui.answers.profile import Overview
from absa_tui.answers.quotes import quotes
from absa_tui.ui.dialogs.recent import choose_recent
from absa_tui.ui.dialogs.sites import choose_own
from absa_tui.ui.drawing.brief import BriefLine, Page, entries
from absa_tui.ui.drawing.estimates import rating_details
from absa_tui.ui.drawing.text import Part, joined, press
from absa_tui.ui.in_hand import InHand
from absa_tui.ui.session import Session
from absa_tui.ui.views.navigation import BUSINESS_KEY, DETAILS_KEY, OWN_KEY, Drill, sideways
from absa_tui.ui.views.view import View
from absa_tui.ui.widgets.excerpts import IN_THEIR_WORDS, Excerpts
from absa_tui.ui.widgets.rows import Rows

_ROOMY = 28  # lines: from here on, sections are set apart
_OWN_HINT = press("space", "marks your own sites. The brief is then about them.")
_OPEN_KEY = Binding("enter", "open", "open", tooltip="Open what is behind this line")
_RECENT_KEY = Binding("d", "recent", "lately", tooltip="Set how far back “lately” goes")


class _BriefingView(View[Page]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._entries: list[BriefLine] = []
        self._rows = Rows(self._row)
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
        can_mark = answer.norms is None and self.session.can_mark_own
        hint = _OWN_HINT if can_mark and not overview.analysis.own.any() else ""
        self._entries = entries(overview, answer, hint)
        self._rows.show(len(self._entries), 1 if anew else None)  # past the opening line

    def on_resize(self) -> None:
        self._rows.repaint()

    def _row(self, row: int, width: int) -> list[Text]:
        entry = self._entries[row]
        gap = [Text()] if entry.opens_section and self.size.height >= _ROOMY else []
        return [*gap, *entry.lines(width)]

    @property
    def _entry(self) -> BriefLine:
        return self._entries[self._rows.cursor]

    def redraw(self) -> None:
        super().redraw()
        if self.answered:
            entry = self._entry
            wanted = None if entry.group is None and not entry.point else entry.wanted
            self._excerpts.follow(self.answered[0].analysis, wanted, [IN_THEIR_WORDS])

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
        if entry.section == "incidents":
            self.post_message(Drill("Incidents", self._at_entry()))
        elif entry.group is None:
            self.post_message(Drill("Ranking", self.session.in_hand))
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
