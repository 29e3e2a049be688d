"""What a retraining achieved, and what to do about it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from absa_tui.answers.wording import counted
from absa_tui.pack import Pack
from trainer.evaluation.markdown import RETRAINING, figure, markdown_table, model_card
from trainer.evaluation.measures import Measures
from trainer.evaluation.opinions import Tally
from trainer.retraining.scheme import Output

NOISE = 0.02  # a smaller fall is not called worse
LEAST_KEPT = 0.8
LEARNED_F1 = 0.5
FEWEST_MORE = 30

_MAIN: dict[str, Callable[[Measures], float | None]] = {
    "attribute F1": lambda m: m.attribute_f1,
    "five-level score": lambda m: m.score_accuracy,
    "three-way polarity": lambda m: m.polarity_accuracy,
}


@dataclass(frozen=True)
class CrossValidation:
    """Each sentence was scored by a pack that had not learned it."""

    before: Measures | None  # None for a new domain
    after: Measures
    tallies: Mapping[Output, Tally]  # of the attributes, and of the new topics and incidents


@dataclass(frozen=True)
class Outcome:
    labelled: int
    reproduced: tuple[int, int]  # of the labelled sentences, before and after
    tested: CrossValidation | None
    kept: float | None  # `share_kept`, on sentences that were not rehearsed
    new: Mapping[Output, int] = field(default_factory=dict)  # how many sentences have each
    one_sided: Sequence[str] = ()  # new attributes that no labelled sentence is without

    @property
    def unlearned(self) -> list[Output]:
        tallies = self.tested.tallies if self.tested else {}
        return [one for one in self.new if one in tallies and (tallies[one].f1 or 0) < LEARNED_F1]

    def summary(self) -> str:
        return "\n\n".join(filter(None, [*self._tables(), self._remarks(), self.verdict()]))

    def card(self, pack: Pack) -> bytes:
        return model_card(pack, None) + f"{RETRAINING}\n{self.summary()}\n".encode()

    def verdict(self) -> str:
        lines = [
            f"{one.name} is not learned: label about {_more(self.new[one]):,} more."
            for one in self.unlearned
        ]
        if losses := self._losses():
            lines.append(
                f"The new pack is WORSE than the old one: {'; '.join(losses)}."
                " Check the labels, or add more, before you use it."
            )
        if lines or not self.tested:
            return "\n".join(lines)
        if self.tested.before:
            return f"The pack is ready: no score fell by more than {NOISE}."
        return f"The pack is ready: every attribute reaches an F1 of {LEARNED_F1}."

    def _losses(self) -> list[str]:
        lost = [
            f"{name} fell from {old:.2f} to {new:.2f}"
            for name, old, new in self._figures()
            if old is not None and new is not None and new < old - NOISE
        ]
        if self.kept is not None and self.kept < LEAST_KEPT:
            lost.append(f"it changes {1 - self.kept:.0%} of the old answers on ordinary sentences")
        return lost

    def _figures(self) -> list[tuple[str, float | None, float | None]]:
        if not self.tested:
            return []
        before, after = self.tested.before, self.tested.after
        return [
            (name, read(before) if before else None, read(after)) for name, read in _MAIN.items()
        ]

    def _tables(self) -> list[str]:
        if not self.tested:
            return ["Too few sentences to hold any out, so there are no held-out scores."]
        header = [f"{self.tested.after.sentences:,} sentences, cross-validated", "before", "after"]
        totals = [header, *([name, *map(figure, values)] for name, *values in self._figures())]
        if not self.tested.before:
            totals = [[name, after] for name, _, after in totals]
        each = [
            [one.name, *map(str, (tally.labelled, tally.found, tally.right)), figure(tally.f1)]
            for one, tally in self.tested.tallies.items()
            if tally.labelled
        ]
        return [
            markdown_table(totals[0], totals[1:]),
            markdown_table(["", "labelled", "found", "right", "F1"], each),
        ]

    def _remarks(self) -> str:
        before, after = self.reproduced
        remarks = [
            f"Of your {counted(self.labelled, 'sentence')}, {after:,} now"
            f" {'comes' if after == 1 else 'come'} out as labelled (before: {before:,})."
        ]
        remarks += [
            f"Every sentence has '{name}', so its F1 cannot show false alarms."
            for name in self.one_sided
        ]
        if self.kept is not None:
            remarks.append(f"On held-out ordinary sentences, {self.kept:.0%} of old answers stand.")
        return "\n".join(remarks)


def _more(count: int) -> int:
    """As many again, as a round number."""
    return max(FEWEST_MORE, round(count, -1))
