"""What a brief is made of."""

from dataclasses import dataclass
from typing import Literal

from absa_tui.answers.quotes import QuoteFilter

SectionKind = Literal["standing", "problems", "strength", "changes", "incidents", "lately"]
Tone = Literal["good", "bad", ""]


@dataclass(frozen=True)
class Point:
    text: str
    group: int
    topic: int | None = None
    detail: str = ""  # the guests' commonest phrases
    quote: int | None = None  # a sentence's index
    wanted: QuoteFilter | None = None  # the sentences behind it
    tone: Tone = ""


@dataclass(frozen=True)
class Section:
    kind: SectionKind
    heading: str
    points: list[Point]


@dataclass(frozen=True)
class SiteBrief:
    group: int
    name: str
    sections: list[Section]


@dataclass(frozen=True)
class Brief:
    title: str
    scope: str  # which reviews it rests on
    headlines: list[Section]  # what to read first, where there are several sites
    sites: list[SiteBrief]
    more: str  # what was left out, and how to read the figures
    window: str = ""  # what counts as lately, such as "last 30 days"; empty without dates

    @property
    def intro(self) -> list[str]:
        return [self.scope, *(point.text for one in self.headlines for point in one.points)]
