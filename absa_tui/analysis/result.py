"""What the pipeline gives. Both classes are immutable, and compute each thing when first asked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from absa_tui.analysis.choosing import Misfits, describe_misfits
from absa_tui.analysis.corrections import Correction, Swap, apply_corrections, correction_of
from absa_tui.analysis.evidence import gather_evidence
from absa_tui.analysis.identity import ReviewIdentity
from absa_tui.analysis.own_topics import OwnTopic, TopicFinder
from absa_tui.analysis.ownership import own_groups
from absa_tui.analysis.selection import Told, group_column, in_period, selected_rows
from absa_tui.analysis.settings import Recent, Selection
from absa_tui.analysis.watch import Watch
from absa_tui.base.arrays import Floats, Indices
from absa_tui.base.read_options import ReadOptions
from absa_tui.pack import Pack, Scheme
from absa_tui.ratings import Evidence, Imputed, Ratings, Tables, impute, rate
from absa_tui.ratings.arrays import ratio
from absa_tui.ratings.sub_ratings import adapted
from absa_tui.reviews import Reviews
from absa_tui.scores import Scores


@dataclass(frozen=True, eq=False)
class Scored:
    """Reviews with their scores, row for row; while scoring runs, some are still unread."""

    reviews: Reviews
    pack: Pack
    model_scores: Scores
    corrections: Sequence[Correction] = ()
    watch: Watch = field(default_factory=Watch)
    misfits: Misfits = field(default_factory=dict)  # businesses that this pack must not rate
    reading: ReadOptions = field(default_factory=ReadOptions)
    topics: Sequence[OwnTopic] = ()
    # A field, so that a copy with other corrections or topics keeps the finder's work.
    _finder: TopicFinder | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        kept = self._finder
        if not (kept and kept.scores is self.model_scores and kept.scheme is self.pack.scheme):
            finder = TopicFinder(self.reviews, self.model_scores, self.pack.scheme)
            object.__setattr__(self, "_finder", finder)

    @property
    def topic_finder(self) -> TopicFinder:
        assert self._finder
        return self._finder

    @cached_property
    def _with_topics(self) -> tuple[Scheme, Scores]:
        return self.topic_finder.adding(self.topics)

    @property
    def scheme(self) -> Scheme:
        """The pack's, and then the user's own topics."""
        return self._with_topics[0]

    @property
    def topic_numbers(self) -> dict[OwnTopic, int]:
        """The index in `scheme` of each own topic that suits the pack."""
        suited = filter(self.topic_finder.suits, self.topics)
        return {topic: number for number, topic in enumerate(suited, len(self.pack.scheme.topics))}

    @cached_property
    def _corrected(self) -> tuple[Scores, dict[int, Correction]]:
        scheme, scores = self._with_topics
        return apply_corrections(scores, self.reviews, self.pack, scheme, self.corrections)

    @property
    def scores(self) -> Scores:
        """With the user's topics and corrections. Sentence indices are those of `model_scores`."""
        return self._corrected[0]

    @property
    def corrected_sentences(self) -> dict[int, Correction]:
        return self._corrected[1]

    @property
    def told(self) -> Told:
        return Told(self.model_scores.reviews.language, self.pack.languages)

    @cached_property
    def evidence(self) -> Evidence:
        return gather_evidence(self.reviews, self.scores, self.pack.scheme, self.tables)

    @cached_property
    def imputed(self) -> Imputed:
        return impute(self.evidence, self.tables)

    @cached_property
    def tables(self) -> Tables:
        return Tables.from_json(self.pack.tables, self.pack.attributes)

    def correct(
        self, sentence: int, labels: Sequence[tuple[int, int]], incidents: Sequence[int] = ()
    ) -> Swap:
        """What to store so that a sentence has these topics with these scores, and these incidents.

        A correction made under another pack is left to that pack.
        """
        sentences = self.model_scores.sentences
        row, start = int(sentences.review[sentence]), int(sentences.start[sentence])
        text = self.reviews.texts([row])[0][start : sentences.end[sentence]]
        place = ReviewIdentity.of(self.reviews, row), start, text
        new = correction_of(*place, self.pack, self.scheme, labels, incidents)
        old = self.corrected_sentences.get(sentence)
        return Swap(old if old and old.belongs_to(self.pack) else None, new)

    def uncorrect(self, sentence: int) -> Swap:
        """What to store so that a sentence loses its correction."""
        return Swap(self.corrected_sentences.get(sentence), None)


@dataclass(frozen=True, eq=False)
class Analysis:
    """The ratings of a selection. A group is a business, unless the selection groups otherwise."""

    scored: Scored
    selection: Selection = field(default_factory=Selection)
    seed: int = 0
    recent: Recent = None
    own_marks: Mapping[str, bool] = field(default_factory=dict)  # by business, since it was read

    def selecting(self, selection: Selection) -> "Analysis":
        return replace(self, selection=selection)

    def correcting(self, corrections: Sequence[Correction]) -> "Analysis":
        return replace(self, scored=replace(self.scored, corrections=corrections))

    @property
    def reviews(self) -> Reviews:
        return self.scored.reviews

    @property
    def scores(self) -> Scores:
        return self.scored.scores

    @property
    def pack(self) -> Pack:
        return self.scored.pack

    @property
    def watch(self) -> Watch:
        return self.scored.watch

    @property
    def scheme(self) -> Scheme:
        return self.scored.scheme

    @property
    def attributes(self) -> tuple[str, ...]:
        """The rated ones."""
        return self.pack.scheme.rated

    @cached_property
    def rows(self) -> Indices:
        """The selected reviews, scored or not, of the businesses that the pack fits."""
        businesses = self.reviews.business.codes[self._selected]
        return self._selected[~np.isin(businesses, list(self.scored.misfits))]

    @cached_property
    def _selected(self) -> Indices:
        return selected_rows(self.selection, self.reviews, self.scored.told)

    @cached_property
    def _grouping(self) -> tuple[list[str], Indices, Indices | None]:
        grouping = group_column(self.selection, self.reviews, self.scored.told)
        codes, starred = grouping.codes[self.rows], self.reviews.rating_only
        # Rows without text keep no other columns, so they cannot follow a filter on one.
        countable = not (self.selection.where or self.selection.group_by)
        textless = starred.business[in_period(self.selection, starred.dates) & countable]
        textless = textless[~np.isin(textless, list(self.scored.misfits))]
        present = np.union1d(codes, textless)
        groups = np.full(len(self.reviews), -1)
        groups[self.rows] = np.searchsorted(present, codes)
        groups[~self.scored.model_scores.reviews.is_scored] = -1
        counts = np.bincount(np.searchsorted(present, textless), minlength=len(present))
        labels = [grouping.labels[code] for code in present.tolist()]
        return labels, groups, counts if countable else None

    @property
    def labels(self) -> list[str]:
        """The groups' names, sorted."""
        return self._grouping[0]

    @property
    def groups(self) -> Indices:
        """Per review, an index into `labels`; -1 if it is not selected or not scored."""
        return self._grouping[1]

    @property
    def rating_only(self) -> Indices | None:
        """Per group, its rows with stars and no text; None where that cannot be told."""
        return self._grouping[2]

    @cached_property
    def own(self) -> NDArray[np.bool_]:
        """Per group, whether it is the user's own."""
        return own_groups(self.reviews, self.groups, len(self.labels), self.own_marks)

    @property
    def businesses(self) -> Indices:
        """Per review, its business, however the selection groups them; -1 as in `groups`."""
        return np.where(self.groups >= 0, self.reviews.business.codes.astype(np.int64), -1)

    @cached_property
    def imputed(self) -> Imputed:
        """Adapted to any sub-ratings among the selected reviews."""
        return adapted(self.scored.imputed, self.businesses)

    @cached_property
    def estimates(self) -> Ratings:
        """The ratings, with a figure even where no review judges the attribute."""
        return rate(self.imputed, self.groups, len(self.labels), self.seed)

    @cached_property
    def ratings(self) -> Ratings:
        return self.estimates.where_judged()

    @cached_property
    def stars(self) -> Floats:
        """Per group, the mean stars of its scored reviews; NaN if none has any."""
        kept = (self.groups >= 0) & ~np.isnan(self.reviews.stars)
        counts = np.bincount(self.groups[kept], minlength=len(self.labels))
        totals = np.bincount(self.groups[kept], self.reviews.stars[kept], len(self.labels))
        return ratio(totals, counts)

    @property
    def notes(self) -> list[str]:
        """What the user should know of what was left out, and of the reading."""
        left_out = describe_misfits(self.scored.misfits, self.reviews, self.pack)
        unsuited = [
            f"Your topic '{topic.name}' is left out: there is no attribute '{topic.attribute}'."
            for topic in self.scored.topics
            if topic not in self.scored.topic_numbers
        ]
        unlearned = [
            f"The model has not learned {name}, so do not rely on its ratings. Label more of it."
            for name in self.pack.scheme.unlearned
        ]
        return [*left_out, *unsuited, *unlearned, *self.reviews.summary.notes]

    @property
    def corrections_applied(self) -> int:
        """To the selected reviews."""
        rows = self.scores.sentences.review[list(self.scored.corrected_sentences)]
        return int((self.groups[rows] >= 0).sum())

    @cached_property
    def tally(self) -> dict[str, int]:
        """Every input row, counted once: "scored" first, then each reason that some have."""
        read = self.scored.model_scores.reviews
        languages, is_scored = read.language[self.rows], read.is_scored[self.rows]
        unread = languages == b""
        is_known = np.isin(languages, [language.code.encode() for language in self.pack.languages])
        reasons = {
            "not yet scored": int(unread.sum()),
            "in another language": int((~unread & ~is_known).sum()),
            "without words": int((is_known & ~is_scored).sum()),
            "of another kind of business": len(self._selected) - len(self.rows),
            "outside the filter": len(self.reviews) - len(self._selected),
            **self.reviews.summary.set_aside,
        }
        scored = int(is_scored.sum())
        return {"scored": scored} | {reason: count for reason, count in reasons.items() if count}
