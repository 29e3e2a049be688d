"""The simulated world as the trainer sees it."""

import numpy as np

from absa_tui.scoring.predicted import Predictor
from tests.ratings.world import ATTRIBUTES, simulate
from trainer.datasets.recipe import read_recipe
from trainer.imputation.panel import FOLDS, Panel
from trainer.imputation.settings import FitSettings

SETTINGS = FitSettings.of(read_recipe())


def pooled(evidence):
    """Features laid out as `pool` does, for reviews of one sentence with no vector."""
    states = (np.nan_to_num(evidence.scores, nan=-1)[..., None] == np.arange(6)).astype(np.float32)
    flat = states.reshape(len(states), -1)
    return np.column_stack([flat, flat, states.sum(1), states.sum(1), 0 * flat[:, 0]])


def panel_of(count=60, each=60, seed=0, subrated=(0, 1, 2), source="inn", generosity=0):
    """A source's reviewers give sub-ratings `generosity` above what they feel."""
    world = simulate(count, each, seed)
    truth = np.where(np.isin(range(3), subrated), world.truth + generosity, np.nan)
    features, unknown = pooled(world.evidence), np.full(len(truth), -1)
    folds = world.businesses % FOLDS
    sources = np.full(len(truth), source)
    panel = Panel(
        world.evidence,
        features,
        truth,
        world.businesses,
        unknown,
        folds,
        unknown,
        sources,
        np.full(len(sources), b"en"),
    )
    return panel.with_predicted(Predictor(None, ATTRIBUTES)(features))
