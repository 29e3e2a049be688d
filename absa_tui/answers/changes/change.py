"""One change, and the words for it."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from absa_tui.answers.polarity import COMPLAINT_SCORES, PRAISE_SCORES
from absa_tui.answers.quotes import QuoteFilter
from absa_tui.answers.wording import counted, day, in_sentence, rating, share

Measure = Literal["complaints", "praise", "rating", "stars"]

RATES: tuple[Measure, ...] = ("complaints", "praise")
_STARS_A_VERDICT = 2  # about how far a complaint moves its writer's rating


@dataclass(frozen=True)
class Change:
    """Figures are shares of reviews or else stars, with the mix of sources evened out."""

    group: int
    measure: Measure
    attribute: int  # an index into the scheme's attributes; the overall one for stars
    topic: int | None  # None for a whole attribute
    name: str
    before_from: date
    since: date
    until: date
    ongoing: bool  # false if the same thing changed again
    before: float
    recent: float
    low: float  # of the change, at 95%
    high: float
    before_reviews: int
    recent_reviews: int
    q: float

    @property
    def change(self) -> float:
        return self.recent - self.before

    @property
    def worse(self) -> bool:
        return self.change > 0 if self.measure == "complaints" else self.change < 0

    @property
    def improvement(self) -> float:
        """Roughly in stars, to sort by; negative if things got worse."""
        size = abs(self.change) * (_STARS_A_VERDICT if self.measure in RATES else 1)
        return -size if self.worse else size

    @property
    def what(self) -> str:
        return self.name if self.measure == "stars" else f"{self.name} {self.measure}"

    @property
    def figures(self) -> tuple[str, str]:
        """Before and after."""
        write = share if self.measure in RATES else rating
        return write(self.before), write(self.recent)

    @property
    def sentence(self) -> str:
        name, (before, recent) = in_sentence(self.name), self.figures
        moved = f"{'rose' if self.change > 0 else 'fell'} from {before} to {recent}"
        month = f"{self.since:%b %Y}"
        when = f"since {month}" if self.ongoing else f"in {month}, until {self.until:%b %Y}"
        if self.measure == "complaints":
            return f"Complaints about {name} {moved} of reviews {when}."
        if self.measure == "praise":
            return f"Praise for {name} {moved} of reviews {when}."
        if self.measure == "rating":
            return f"The {name} rating {moved} {when}."
        return f"Stars {moved} {when}, with no clear change in any one subject."

    @property
    def detail(self) -> str:
        if self.measure in RATES:
            reach = f"{100 * self.low:+.0f} to {100 * self.high:+.0f} points"
        else:
            reach = f"{self.low:+.1f} to {self.high:+.1f} stars"
        return (
            f"{counted(self.recent_reviews, 'review')} from {day(self.since)} to {day(self.until)},"
            f" against {self.before_reviews:,} from {day(self.before_from)}; 95%: {reach}."
        )

    @property
    def wanted(self) -> QuoteFilter:
        """The sentences behind it: those that came, or those that stopped coming."""
        if self.measure in RATES:
            scores = COMPLAINT_SCORES if self.measure == "complaints" else PRAISE_SCORES
        else:
            scores = COMPLAINT_SCORES if self.worse else PRAISE_SCORES
        since, until = self.since, self.until
        if self.measure in RATES and self.change < 0:
            since, until = self.before_from, date.fromordinal(self.since.toordinal() - 1)
        attribute = None if self.measure == "stars" else self.attribute
        return QuoteFilter(self.group, attribute, scores, since, until, topic=self.topic)
