"""Calibrate a pack's probabilities and choose its thresholds, on sentences it was not fitted to."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_expit, log_softmax

from absa_tui.pack import Pack
from absa_tui.scoring.format1.models import SentenceModels
from absa_tui.scoring.scorer import Scorer
from trainer.datasets.example import Example
from trainer.fitting.targets import from_examples

_TEMPERATURES = (0.6, 2.5)
_ENOUGH_MENTIONS = 30


def calibrated(pack: Pack, examples: Sequence[Example]) -> Pack:
    """The pack with the temperatures that make these labels likeliest, and thresholds to suit."""
    segments = Scorer(pack).segmenter.segment([example.text for example in examples], split=False)
    logits = SentenceModels(pack).run(segments.pieces, segments.lengths)
    states = from_examples(examples, pack.attributes).states > 0
    absent, levels = states[..., 0], states[..., 1:]
    present, known = ~absent, ~(absent & levels.any(2))
    if present.sum() < _ENOUGH_MENTIONS:
        return pack

    def presence_loss(temperature: float) -> float:
        signed = np.where(present, logits.presence, -logits.presence)[known]
        return float(-log_expit(signed / temperature).sum())

    def level_loss(temperature: float) -> float:
        chances = np.exp(log_softmax(logits.levels[present] / temperature, axis=1))
        return float(-np.log((chances * levels[present]).sum(1) + 1e-9).sum())

    first, second = (
        round(float(minimize_scalar(loss, bounds=_TEMPERATURES, method="bounded").x), 3)
        for loss in (presence_loss, level_loss)
    )
    # Calibrated probabilities give the best F1 at a threshold of half of it (Lipton et al. 2014).
    found = (logits.presence > 0) & known
    f1 = (2 * (found & present).sum(0) + 9) / (found.sum(0) + present.sum(0) + 10)
    thresholds = dict(zip(pack.attributes, (f1 / 2).round(3).tolist(), strict=True))
    manifest = replace(pack.manifest, temperatures=(first, second), thresholds=thresholds)
    return replace(pack, manifest=manifest)
