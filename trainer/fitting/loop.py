"""The one training loop: seeded, with progress, and resumable from a checkpoint."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from absa_tui.base.arrays import Indices
from absa_tui.scoring.models import batches_by_length
from trainer.fitting.targets import Targets, loss
from trainer.progress import track

WARM_UP = 0.04
CHECKPOINT_SECONDS = 15


class Inputs(Protocol):
    """Sentences as one network reads them."""

    @property
    def lengths(self) -> Indices: ...

    def batch(self, rows: Indices) -> tuple[Tensor, ...]: ...


def plan(
    lengths: Indices, shares: NDArray[np.float64], passes: int, size: int, seed: int
) -> list[Indices]:
    """Every batch of a run. A sentence is seen `share` times a pass, evenly spread."""
    random = np.random.default_rng(seed)
    phase = random.random(len(lengths))
    batches: list[Indices] = []
    for done in range(passes):
        repeats = np.floor(phase + shares * (done + 1)) - np.floor(phase + shares * done)
        rows = random.permutation(np.repeat(np.arange(len(lengths)), repeats.astype(int)))
        ordered = batches_by_length(rows, lengths, size)
        batches += [ordered[index] for index in random.permutation(len(ordered))]
    return batches


def sentence_loss(
    network: nn.Module, inputs: Inputs, targets: Targets
) -> Callable[[Indices], Tensor]:
    first_words = targets.first_words
    return lambda rows: loss(network(*inputs.batch(rows)), targets.take(rows, first_words))


def train(
    network: nn.Module,
    optimisers: Sequence[torch.optim.Optimizer],
    batches: Sequence[Indices],
    batch_loss: Callable[[Indices], Tensor],
    *,
    title: str,
    checkpoint: Path | None = None,
    seed: int = 0,
) -> None:
    """Warm up, then decay linearly to zero. A run resumed from `checkpoint` ends the same."""
    groups = [group for optimiser in optimisers for group in optimiser.param_groups]
    peak_rates = [group["lr"] for group in groups]
    mean_size = sum(map(len, batches)) / len(batches)
    done = _restore(checkpoint, network, optimisers) if checkpoint and checkpoint.exists() else 0
    groups = [group for optimiser in optimisers for group in optimiser.param_groups]
    saved_at = time.monotonic()
    network.train()
    for step in track(range(done, len(batches)), title):
        torch.default_generator.manual_seed(seed * len(batches) + step)
        progress = (step + 0.5) / len(batches)
        for group, peak in zip(groups, peak_rates, strict=True):
            group["lr"] = peak * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
        network.zero_grad()
        torch.autograd.backward(batch_loss(batches[step]) / mean_size)
        dense = [p for p in network.parameters() if p.grad is not None and not p.grad.is_sparse]
        nn.utils.clip_grad_norm_(dense, 5.0)
        for optimiser in optimisers:
            optimiser.step()
        finished = step + 1 == len(batches)
        if checkpoint and (finished or time.monotonic() - saved_at > CHECKPOINT_SECONDS):
            _save(checkpoint, step + 1, network, optimisers)
            saved_at = time.monotonic()
    network.eval()


def _save(
    path: Path, done: int, network: nn.Module, optimisers: Sequence[torch.optim.Optimizer]
) -> None:
    states = [optimiser.state_dict() for optimiser in optimisers]
    partial = path.with_suffix(".partial")
    torch.save({"done": done, "network": network.state_dict(), "optimisers": states}, partial)
    partial.replace(path)


def _restore(path: Path, network: nn.Module, optimisers: Sequence[torch.optim.Optimizer]) -> int:
    saved = torch.load(path, weights_only=True)
    network.load_state_dict(saved["network"])
    for optimiser, state in zip(optimisers, saved["optimisers"], strict=True):
        optimiser.load_state_dict(state)
    return int(saved["done"])
