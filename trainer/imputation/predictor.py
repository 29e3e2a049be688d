"""Fits the network that reads a review's ratings from its text alone."""

import io
import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from absa_tui.base.arrays import Flags, Floats
from absa_tui.pack import ENGLISH
from absa_tui.ratings.arrays import Ints
from absa_tui.scoring.predicted import RATINGS, Predictor
from trainer.imputation.panel import FOLDS, Panel
from trainer.imputation.settings import PredictorSettings

FEWEST_STEPS = 60
BAG, BAGS = 16, 32  # a batch is this many reviews from each of this many businesses
STARS_ONLY_REVIEWS = 8000  # in a pass; more would drown the sub-rated ones
FEWEST_RATINGS = 200  # to learn an attribute from
STEADYING_REVIEWS = 50  # so many get half of their language's offset

# The weight of errors shared within a business, by the number of sub-rated reviews. With few,
# the network must spend them on those; with many, stressing them only harms each review's rating.
BETWEEN_WEIGHTS = {10_000: 15.0, 50_000: 4.0}

Layers = dict[str, Floats]


@dataclass(frozen=True)
class FittedPredictor:
    stored: bytes  # the average of one network per fold
    out_of_fold: Floats  # each review by the network that never saw its business


def fit_predictor(
    panel: Panel, settings: PredictorSettings, seed: int = 0
) -> FittedPredictor | None:
    """None if too few reviews have stars."""
    scheme, stars = panel.evidence.scheme, panel.evidence.stars
    targets = np.column_stack([panel.truth, stars])
    learned = (~np.isnan(targets)).sum(axis=0) >= FEWEST_RATINGS
    if not learned[scheme.overall]:
        return None
    names = [name for name, known in zip(scheme.attributes, learned, strict=True) if known]
    inputs = panel.features.astype(np.float32)
    mean, scale = inputs.mean(axis=0), inputs.std(axis=0) + 0.02
    inputs -= mean
    inputs /= scale
    out_of_fold = np.empty_like(panel.evidence.predicted)
    folds = panel.folds
    if len(np.unique(folds[~np.isnan(stars)])) < FOLDS:  # too few businesses to split by
        folds = np.arange(len(folds)) % FOLDS
    networks = []
    for fold in range(FOLDS):
        held = folds == fold
        steps = _steps(panel, ~held, settings, np.random.default_rng(seed + fold))
        torch.manual_seed(seed + fold)
        layers = _train(torch.from_numpy(inputs), targets[:, learned], steps, settings)
        layers["hidden"] = layers["hidden"] / scale
        layers["hidden_bias"] = layers["hidden_bias"] - layers["hidden"] @ mean
        networks.append(layers)
        alone = Predictor(_store([layers], scheme.attributes, names, {}), scheme.attributes)
        out_of_fold[held] = alone(panel.features[held].astype(np.float32))
    offsets = _language_offsets(panel.languages, stars - out_of_fold[:, scheme.overall])
    return FittedPredictor(_store(networks, scheme.attributes, names, offsets), out_of_fold)


def _language_offsets(languages: NDArray[np.bytes_], errors: Floats) -> dict[bytes, float]:
    """Against English. Writers of some languages give more stars for the same words."""
    others = sorted(set(languages.tolist()) - {ENGLISH.encode()})
    known = {code: errors[(languages == code) & ~np.isnan(errors)] for code in others}
    return {code: float(own.sum() / (len(own) + STEADYING_REVIEWS)) for code, own in known.items()}


def _store(
    networks: list[Layers],
    attributes: tuple[str, ...],
    learned: list[str],
    offsets: dict[bytes, float],
) -> bytes:
    """Networks side by side are one wider network, whose logits are their mean."""
    stored = io.BytesIO()
    np.savez_compressed(
        stored,
        attributes=np.array(attributes),
        learned=np.array(learned),
        languages=np.array(list(offsets), "S3"),
        language_offsets=np.array(list(offsets.values())),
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
    values = outputs.reshape(-1, len(RATINGS), *outputs.shape[1:])
    return torch.cat([values[:-1] + values[-1:], values[-1:]])


def _train(inputs: Tensor, targets: Floats, steps: Tensor, settings: PredictorSettings) -> Layers:
    hidden = nn.Linear(inputs.shape[1], settings.hidden)
    output = nn.Linear(settings.hidden, targets.shape[1] * len(RATINGS))
    nn.init.zeros_(output.weight)
    parameters = [*hidden.parameters(), *output.parameters()]
    optimiser = torch.optim.AdamW(parameters, weight_decay=settings.weight_decay, fused=True)
    ratings = torch.from_numpy(targets).float()
    subrated = (~np.isnan(targets[:, :-1])).any(axis=1).sum()
    between = float(np.interp(subrated, list(BETWEEN_WEIGHTS), list(BETWEEN_WEIGHTS.values())))
    for step, rows in enumerate(steps):
        pace = min(step / 20, 1 - step / len(steps))
        optimiser.param_groups[0]["lr"] = settings.learning_rate * pace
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


def _steps(
    panel: Panel, usable: Flags, settings: PredictorSettings, rng: np.random.Generator
) -> Tensor:
    """[steps, rows]."""
    passes = [_batches(panel, usable, settings.source_power, rng)]
    wanted = min(max(settings.passes * len(passes[0]), FEWEST_STEPS), settings.most_steps)
    while sum(map(len, passes)) < wanted:
        passes.append(_batches(panel, usable, settings.source_power, rng))
    return torch.cat(passes)[:wanted]


def _batches(panel: Panel, usable: Flags, source_power: float, rng: np.random.Generator) -> Tensor:
    """One pass, as [batches, rows]: runs of `BAG` reviews, mostly of one business each."""
    subrated = usable & panel.subrated
    others = usable & ~subrated & ~np.isnan(panel.evidence.stars)
    parts = [
        *_by_source(panel, subrated, subrated.sum(), source_power, rng),
        *_by_source(panel, others, min(others.sum(), STARS_ONLY_REVIEWS), source_power, rng),
    ]
    rows = np.concatenate(
        [part[np.argsort(panel.businesses[part], kind="stable")] for part in parts]
    )
    bags = np.resize(rows, (math.ceil(len(rows) / (BAG * BAGS)) * BAGS, BAG))
    return torch.from_numpy(rng.permutation(bags).reshape(-1, BAG * BAGS))


def _by_source(
    panel: Panel, among: Flags, total: int, power: float, rng: np.random.Generator
) -> Iterator[Ints]:
    """About `total` rows, each source's share rising with this power of its size. A small source is
    gone through several times, each as a part of its own."""
    sources, sizes = np.unique(panel.sources[among], return_counts=True)
    for source, size in zip(sources, sizes, strict=True):
        rows = np.flatnonzero(among & (panel.sources == source))
        wanted = round(total * size**power / np.sum(sizes**power))
        for left in range(wanted, 0, -size):
            yield rng.permutation(rows)[:left]


def _loss(logits: Tensor, ratings: Tensor, between: float) -> Tensor:
    """`logits` are [attributes, levels, reviews].

    Besides each review's own error, this counts the error that a business's reviews share in how
    an attribute departs from the stars: that one does not average out of its rating.
    """
    known, ratings = ~ratings.isnan(), ratings.nan_to_num(3)
    levels = torch.from_numpy(RATINGS)[:, None]
    log_chances = logits.log_softmax(1)
    surprise = -(log_chances * (1 - (ratings[:, None] - levels).abs()).relu()).sum(1)
    errors = (log_chances.exp() * levels).sum(1) - ratings
    departures = (errors[:-1] - errors[-1]) * known[:-1] * known[-1]
    shared = departures.reshape(-1, BAG).sum(1).square().sum() / BAG
    loss: Tensor = ((surprise + errors.square()) * known).sum() + between * shared
    return loss / known.numel()
