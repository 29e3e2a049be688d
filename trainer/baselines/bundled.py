"""Choose the model pack to compare, and give its answers in the sentence paper's form."""

from collections.abc import Collection, Sequence
from pathlib import Path

from absa_tui.base.errors import UserError
from absa_tui.pack import OVERALL, Pack, bundled_domains, load_pack
from absa_tui.scores import NEUTRAL_SCORE
from absa_tui.scoring.domain import tell_domain
from absa_tui.scoring.scorer import Scorer
from trainer.baselines.methods import UnavailableError
from trainer.baselines.sentences.task import NONE, Classifier

DOMAIN_SAMPLE = 2000


def choose_pack(model: Path | None, attributes: Collection[str], texts: Sequence[str]) -> Pack:
    """`model`, or a bundled pack with all of `attributes`; of several, the one for these texts."""
    wanted = set(attributes)
    if model:
        pack = load_pack(model)
        if missing := wanted - set(pack.attributes):
            raise UserError(f"The pack in {model} does not score {', '.join(sorted(missing))}")
        return pack
    packs = [pack for pack in map(load_pack, bundled_domains()) if wanted <= set(pack.attributes)]
    if not packs:
        names = ", ".join(sorted(wanted))
        raise UnavailableError(f"No bundled pack scores all of {names}. Give one with --model")
    domain = tell_domain(texts[:DOMAIN_SAMPLE])
    return max(packs, key=lambda pack: pack.folder.name == domain)


def sentence_classifier(pack: Pack) -> Classifier:
    """The dominant mention and its score, which is 3 if it is not judged or there is none."""
    scorer = Scorer(pack)
    names = [NONE if name == OVERALL else name for name in pack.attributes]

    def classify(texts: Sequence[str]) -> tuple[list[str], list[int]]:
        found = [sentence.mentions for sentence in scorer.score_sentences(texts)]
        attributes = [names[mentions[0].attribute] if mentions else NONE for mentions in found]
        scores = [mentions[0].score if mentions else None for mentions in found]
        return attributes, [score or NEUTRAL_SCORE for score in scores]

    return classify
