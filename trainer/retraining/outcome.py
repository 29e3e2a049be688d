"""How the new pack compares with the one it started from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from absa_tui.pack import Pack
from absa_tui.scores import Sentence
from absa_tui.scoring.scorer import Scorer
from trainer.datasets.example import ABSENT, ANYTHING, Example
from trainer.evaluation.measures import Measures, measure
from trainer.evaluation.report import Report, markdown_table, model_card

NOISE = 0.02  # a smaller fall is not called worse
LEAST_KEPT = 0.8

_MAIN: dict[str, Callable[[Measures], float | None]] = {
    "attribute F1": lambda m: m.attribute_f1,
    "five-level score": lambda m: m.score_accuracy,
    "three-way polarity": lambda m: m.polarity_accuracy,
}


def read_as(pack: Pack, texts: Sequence[str], attributes: Sequence[str]) -> list[Sentence]:
    """The pack's answers on those of `attributes` that it has, numbered as they are there."""
    places = {n: attributes.index(a) for n, a in enumerate(pack.attributes) if a in attributes}
    return [
        replace(
            one,
            mentions=[
                replace(m, attribute=places[m.attribute])
                for m in one.mentions
                if m.attribute in places
            ],
        )
        for one in Scorer(pack).score_sentences(texts)
    ]


def measured(pack: Pack, examples: Sequence[Example], attributes: Sequence[str]) -> Measures:
    """On the attributes that the examples say something of."""
    told = [name for name in attributes if any(e.allowed(name) != ANYTHING for e in examples)]
    return measure(examples, read_as(pack, [e.text for e in examples], told), told)


def missed(pack: Pack, examples: Sequence[Example], attributes: Sequence[str]) -> list[Example]:
    """The examples that the pack does not score as labelled."""

    def agrees(example: Example, sentence: Sentence) -> bool:
        found = {attributes[mention.attribute]: mention.score for mention in sentence.mentions}
        return all(found.get(name, ABSENT) in example.allowed(name) for name in attributes)

    sentences = read_as(pack, [example.text for example in examples], attributes)
    return [e for e, sentence in zip(examples, sentences, strict=True) if not agrees(e, sentence)]


def share_kept(old: Pack, new: Pack, texts: Sequence[str]) -> float:
    """Of the attributes that either pack finds, those that both find, at most a level apart."""
    before, after = (
        {(row, m.attribute): m.score or 3 for row, s in enumerate(read) for m in s.mentions}
        for read in (read_as(pack, texts, old.attributes) for pack in (old, new))
    )
    same = sum(abs(before[key] - after[key]) <= 1 for key in before.keys() & after.keys())
    return 2 * same / (len(before) + len(after)) if before or after else 1


@dataclass(frozen=True)
class Outcome:
    labelled: int
    reproduced: tuple[int, int]  # of the labelled sentences, before and after
    held_out: tuple[Measures, Measures] | None  # before and after
    kept: float | None  # `share_kept`, on sentences that were not rehearsed
    one_sided: Sequence[str] = ()  # attributes that no held-out sentence is without

    def summary(self) -> str:
        parts = [self._table(), *self._remarks(), self.verdict()]
        return "\n\n".join(part for part in parts if part)

    def card(self, pack: Pack) -> bytes:
        report = Report({"held out": self.held_out[1]}) if self.held_out else None
        finish = "The held-out sentences were learned too, after they had been scored."
        account = f"\n## Retraining\n\n{self.summary()}\n\n{finish if report else ''}"
        return model_card(pack, report) + account.rstrip().encode() + b"\n"

    def losses(self) -> list[str]:
        lost = [
            f"{name} fell from {old:.2f} to {new:.2f}"
            for name, old, new in self._figures(_MAIN)
            if old is not None and new is not None and new < old - NOISE
        ]
        if self.kept is not None and self.kept < LEAST_KEPT:
            lost.append(f"it changes {1 - self.kept:.0%} of the old answers on ordinary sentences")
        return lost

    def verdict(self) -> str:
        if losses := self.losses():
            return (
                f"The new pack is WORSE than the old one: {'; '.join(losses)}."
                " Check the labels, or add more, before you use it."
            )
        return f"No score fell by more than {NOISE}." if self.held_out else ""

    def _figures(
        self, readers: dict[str, Callable[[Measures], float | None]]
    ) -> list[tuple[str, float | None, float | None]]:
        if not self.held_out:
            return []
        before, after = self.held_out
        return [(name, read(before), read(after)) for name, read in readers.items()]

    def _table(self) -> str:
        if not self.held_out:
            return "Too few sentences to hold any out, so there are no held-out scores."
        before, after = self.held_out
        figures = self._figures(_MAIN)
        figures += [
            (f"F1, {name}", before.f1_by_attribute[name], value)
            for name, value in after.f1_by_attribute.items()
        ]
        rows = [
            [name, *("" if value is None else f"{value:.3f}" for value in values)]
            for name, *values in figures
            if values != [None, None]
        ]
        return markdown_table([f"{after.sentences:,} held-out sentences", "before", "after"], rows)

    def _remarks(self) -> list[str]:
        before, after = self.reproduced
        remarks = [
            f"Of your {self.labelled:,} sentences, {after:,} now come out as labelled"
            f" (before: {before:,})."
        ]
        remarks += [
            f"Every held-out sentence has '{name}', so its F1 cannot show false alarms."
            for name in self.one_sided
        ]
        if self.kept is not None:
            remarks.append(f"On held-out ordinary sentences, {self.kept:.0%} of old answers stand.")
        return ["\n".join(remarks)]
