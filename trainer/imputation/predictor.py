"""Fits the network that reads a review's ratings from its text alone."""

import io
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from absa_tui.ratings.arrays import Flags, Floats
from absa_tui.scoring.predicted import LEVELS, Predictor
from trainer.imputation.panel import FOLDS, Panel

HIDDEN = 48
PASSES = 20
FEWEST_STEPS, MOST_STEPS = 60, 1300
BAG, BAGS = 16, 32  # a batch is this many reviews from each of this many businesses
LEARNING_RATE = 1e-2
WEIGHT_DECAY = 0.7
STARS_ONLY_REVIEWS = 8000  # in a pass, or as many as are sub-rated: more would drown those
FEWEST_RATINGS = 200  # to learn an attribute from

# The weight of errors shared within a business, by the number of sub-rated reviews. With few,
# the network must spend them on those; with many, stressing them only harms each review's rating.
BETWEEN_WEIGHTS = {10_000: 15.0, 50_000: 4.0}

Layers = dict[str, Floats]


@dataclass(frozen=True)
class FittedPredictor:
    stored: bytes  # the average of one network per fold
    out_of_fold: Floats  # each review by the network that never saw its business


def fit_predictor(panel: Panel, seed: int = 0) -> FittedPredictor | None:
    """None if too few reviews have stars."""
    attributes = panel.evidence.attributes
    targets = np.column_stack([panel.truth, panel.evidence.stars])
    learned = (~np.isnan(targets)).sum(axis=0) >= FEWEST_RATINGS
    if not learned[-1]:
        return None
    names = [name for name, known in zip(attributes, learned, strict=True) if known]
    mean, scale = panel.features.mean(axis=0), panel.features.std(axis=0) + 0.02
    inputs = torch.from_numpy((panel.features - mean) / scale)
    out_of_fold = np.empty_like(panel.evidence.predicted)
    folds = panel.folds
    if len(np.unique(folds[~np.isnan(targets[:, -1])])) < FOLDS:  # too few businesses to split by
        folds = np.arange(len(folds)) % FOLDS
    networks = []
    for fold in range(FOLDS):
        held = folds == fold
        layers = _train(inputs, targets[:, learned], panel, ~held, seed + fold)
        layers["hidden"] = layers["hidden"] / scale
        layers["hidden_bias"] = layers["hidden_bias"] - layers["hidden"] @ mean
        networks.append(layers)
        out_of_fold[held] = Predictor(_store([layers], attributes, names), attributes)(
            panel.features[held]
        )
    return FittedPredictor(_store(networks, attributes, names), out_of_fold)


def _store(networks: list[Layers], attributes: tuple[str, ...], learned: list[str]) -> bytes:
    """Networks side by side are one wider network, whose logits are their mean."""
    stored = io.BytesIO()
    np.savez_compressed(
        stored,
        attributes=np.array(attributes),
        learned=np.array(learned),
        hidden=np.concatenate([one["hidden"] for one in networks]),
        hidden_bias=np.concatenate([one["hidden_bias"] for one in networks]),
        output=np.concatenate([one["output"] for one in networks], axis=2) / len(networks),
        output_bias=np.mean([one["output_bias"] for one in networks], axis=0),
    )
    return stored.getvalue()


def _by_attribute(outputs: Tensor) -> Tensor:
    """[attributes × levels, ...] to [attributes, levels, ...].

    An attribute's logits are learned as a departure from the overall ones, which come last.
    """
    values = outputs.reshape(-1, len(LEVELS), *outputs.shape[1:])
    return torch.cat([values[:-1] + values[-1:], values[-1:]])


def _train(inputs: Tensor, targets: Floats, panel: Panel, usable: Flags, seed: int) -> Layers:
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    hidden, output = (
        nn.Linear(inputs.shape[1], HIDDEN),
        nn.Linear(HIDDEN, targets.shape[1] * len(LEVELS)),
    )
    nn.init.zeros_(output.weight)
    parameters = [*hidden.parameters(), *output.parameters()]
    optimiser = torch.optim.AdamW(parameters, weight_decay=WEIGHT_DECAY, fused=True)
    batches = [_batches(targets, panel, usable, rng)]
    wanted = min(max(PASSES * len(batches[0]), FEWEST_STEPS), MOST_STEPS)
    batches += [_batches(targets, panel, usable, rng) for _ in range(wanted // len(batches[0]))]
    steps = torch.cat(batches)[:wanted]
    ratings = torch.from_numpy(targets).float()
    subrated = (~np.isnan(targets[:, :-1])).any(axis=1).sum()
    between = float(np.interp(subrated, list(BETWEEN_WEIGHTS), list(BETWEEN_WEIGHTS.values())))
    for step, rows in enumerate(steps):
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * min(step / 20, 1 - step / len(steps))
        states = hidden(inputs[rows]).relu()
        logits = _by_attribute(output(states).T)
        optimiser.zero_grad()
        torch.autograd.backward(_loss(logits, ratings[rows].T, between))
        optimiser.step()
    layers = {
        "hidden": hidden.weight,
        "hidden_bias": hidden.bias,
        "output": _by_attribute(output.weight),
        "output_bias": _by_attribute(output.bias),
    }
    return {name: values.detach().numpy() for name, values in layers.items()}


def _batches(targets: Floats, panel: Panel, usable: Flags, rng: np.random.Generator) -> Tensor:
    """One pass, as [batches, rows]: runs of `BAG` reviews, mostly of one business each."""
    known = ~np.isnan(targets)
    subrated = usable & known[:, :-1].any(axis=1)
    others = usable & known[:, -1] & ~subrated
    share = max(subrated.sum(), STARS_ONLY_REVIEWS) / max(others.sum(), 1)
    rows = rng.permutation(np.flatnonzero(subrated | others & (rng.random(len(known)) < share)))
    rows = rows[np.lexsort((panel.businesses[rows], subrated[rows]))]
    bags = np.resize(rows, (-(-len(rows) // (BAG * BAGS)) * BAGS, BAG))
    return torch.from_numpy(rng.permutation(bags).reshape(-1, BAG * BAGS))


def _loss(logits: Tensor, ratings: Tensor, between: float) -> Tensor:
    """`logits` are [attributes, levels, reviews].

    Besides each review's own error, this counts the error that a business's reviews share in how
    an attribute departs from the stars: that one does not average out of its rating.
    """
    known, ratings = ~ratings.isnan(), ratings.nan_to_num(3)
    levels = torch.from_numpy(LEVELS)[:, None]
    log_chances = logits.log_softmax(1)
    surprise = -(log_chances * (1 - (ratings[:, None] - levels).abs()).relu()).sum(1)
    errors = (log_chances.exp() * levels).sum(1) - ratings
    departures = (errors[:-1] - errors[-1]) * known[:-1] * known[-1]
    shared = departures.reshape(-1, BAG).sum(1).square().sum() / BAG
    loss: Tensor = ((surprise + errors.square()) * known).sum() + between * shared
    return loss / known.numel()
