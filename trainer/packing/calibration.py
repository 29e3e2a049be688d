"""Calibrate a pack's probabilities and choose its thresholds, on text it was not fitted to."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_expit, log_softmax, logit

from absa_tui.pack import Pack
from absa_tui.scoring.scorer import Scorer
from trainer.datasets.example import Example
from trainer.datasets.opinions import LabelledReview
from trainer.evaluation.opinions import is_trusted, measure_opinions, read_whole
from trainer.fitting.targets import from_examples, output_names

_TEMPERATURES = (0.6, 2.5)
_ENOUGH_MENTIONS = 30


def calibrated(pack: Pack, examples: Sequence[Example]) -> Pack:
    """The pack with the temperatures that make these labels likeliest, and thresholds to suit."""
    states = from_examples(examples, output_names([pack.scheme], pack.scheme)).states
    absent, levels = states[..., 0], states[..., 1:]
    present, known = ~absent, ~(absent & levels.any(2))
    if present.sum() < _ENOUGH_MENTIONS:
        return pack
    chances = Scorer(pack).read([example.text for example in examples], split=False).chances
    before = pack.manifest.temperatures
    presence = before[0] * logit(chances.present.astype(float).clip(1e-7, 1 - 1e-7))
    level_logits = before[1] * np.log(chances.levels[present])

    def presence_loss(temperature: float) -> float:
        signed = np.where(present, presence, -presence)[known]
        return float(-log_expit(signed / temperature).sum())

    def level_loss(temperature: float) -> float:
        likelihoods = np.exp(log_softmax(level_logits / temperature, axis=1))
        return float(-np.log((likelihoods * levels[present]).sum(1) + 1e-9).sum())

    fitted = (
        round(float(minimize_scalar(loss, bounds=_TEMPERATURES, method="bounded").x), 3)
        for loss in (presence_loss, level_loss)
    )
    # Calibrated probabilities give the best F1 at a threshold of half of it (Lipton et al. 2014).
    found = (presence > 0) & known
    f1 = (2 * (found & present).sum(0) + 9) / (found.sum(0) + present.sum(0) + 10)
    thresholds = dict(zip(pack.attributes, (f1 / 2).round(3).tolist(), strict=True))
    manifest = replace(pack.manifest, temperatures=(*fitted, *before[2:]), thresholds=thresholds)
    return replace(pack, manifest=manifest)


def with_weak_topics_marked(pack: Pack, reviews: Sequence[LabelledReview]) -> Pack:
    """The mark changes no score, only whether a topic may head a list."""
    tallies = measure_opinions(reviews, read_whole(Scorer(pack), reviews), pack.scheme).by_topic
    topics = (replace(t, trusted=is_trusted(*tallies[t.code])) for t in pack.scheme.topics)
    scheme = replace(pack.scheme, topics=tuple(topics))
    return replace(pack, manifest=replace(pack.manifest, scheme=scheme))
