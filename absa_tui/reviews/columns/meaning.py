"""The roles given so far to the columns of one layout."""

from collections.abc import Mapping, Sequence

from absa_tui.reviews.columns.evidence import ColumnEvidence
from absa_tui.reviews.columns.sample import Sample

# In the order of a review's lines. "answers" are a survey's further open questions.
TEXT_ROLES = ("title", "text", "answers", "liked", "disliked")


class Meaning:
    def __init__(self, sample: Sample, chosen: Mapping[str, str], evidence: ColumnEvidence) -> None:
        self.sample, self.evidence = sample, evidence
        # Role -> columns. Where the first is empty in a row, the next one serves.
        self.columns = {role: [name] if name else [] for role, name in chosen.items()}
        self.doubts: dict[str, list[str]] = {}
        self.text_guessed = False  # no name says that this is review text
        self.placeholders: list[str] = []  # what this file has in place of an answer
        self.sub_ratings: list[str] = []
        self.lowest_is_best: set[str] = set()  # columns of ratings
        self.notes: list[str] = []

    def is_settled(self, role: str) -> bool:
        return role in self.columns

    def has(self, role: str) -> bool:
        return bool(self.columns.get(role))

    def names(self, role: str) -> list[str]:
        return self.columns.get(role, [])

    def text_names(self) -> list[str]:
        return [name for role in TEXT_ROLES for name in self.names(role)]

    def cells(self, role: str) -> list[str]:
        return self.sample[self.columns[role][0]]

    def free(self) -> Sample:
        """The columns that have no role yet."""
        taken = {name for names in self.columns.values() for name in names}
        return {name: cells for name, cells in self.sample.items() if name not in taken}

    def take(self, role: str, names: Sequence[str]) -> None:
        if names and not self.is_settled(role):
            self.columns[role] = list(names)

    def doubt(self, role: str, candidates: Sequence[str]) -> None:
        """Note the doubt, and go on with the first candidate so that other roles get decided."""
        if not self.is_settled(role):
            self.doubts[role] = list(candidates)
            self.take(role, candidates[:1])

    def business_keys(self) -> list[str]:
        """For each sampled row, something that tells its business from the others."""
        for role in ("business_id", "business"):
            if self.has(role):
                return self.cells(role)
        return ["the file"] * len(next(iter(self.sample.values())))

    def holds_reviews(self) -> bool:
        return any(map(self.has, ("text", "liked", "disliked")))
