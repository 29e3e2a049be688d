"""The one training loop: seeded, with progress, and resumable from a checkpoint."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from absa_tui.base.arrays import Indices
from trainer.progress import track

Batch = TypeVar("Batch")

WARM_UP = 0.04
CHECKPOINT_SECONDS = 15  # at least; a large network waits until saving costs under 1% of the time


def passes_over(shares: NDArray[np.float64], passes: int, seed: int) -> list[Indices]:
    """The shuffled rows of each pass. A row is seen `share` times a pass, evenly spread."""
    random = np.random.default_rng(seed)
    phase, rows = random.random(len(shares)), np.arange(len(shares))
    seen = [np.floor(phase + shares * done).astype(int) for done in range(passes + 1)]
    return [random.permutation(np.repeat(rows, repeats)) for repeats in np.diff(seen, axis=0)]


def train(
    network: nn.Module,
    optimisers: Sequence[torch.optim.Optimizer],
    batches: Sequence[Batch],
    batch_loss: Callable[[Batch], Tensor],
    *,
    title: str,
    checkpoint: Path | None = None,
    seed: int = 0,
) -> None:
    """Warm up, then decay linearly to zero. A run resumed from `checkpoint` ends the same.

    `batch_loss` should be of the size of one example's loss, since gradients are clipped.
    """
    peak_rates = [group["lr"] for optimiser in optimisers for group in optimiser.param_groups]
    done = _restore(checkpoint, network, optimisers) if checkpoint and checkpoint.exists() else 0
    groups = [group for optimiser in optimisers for group in optimiser.param_groups]
    next_save = time.monotonic() + CHECKPOINT_SECONDS
    network.train()
    for step in track(range(done, len(batches)), title):
        torch.default_generator.manual_seed(seed * len(batches) + step)
        progress = (step + 0.5) / len(batches)
        for group, peak in zip(groups, peak_rates, strict=True):
            group["lr"] = peak * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
        network.zero_grad()
        torch.autograd.backward(batch_loss(batches[step]))
        dense = [p for p in network.parameters() if p.grad is not None and not p.grad.is_sparse]
        nn.utils.clip_grad_norm_(dense, 5.0)
        for optimiser in optimisers:
            optimiser.step()
        now = time.monotonic()
        if checkpoint and (step + 1 == len(batches) or now > next_save):
            _save(checkpoint, step + 1, network, optimisers)
            next_save = now + max(CHECKPOINT_SECONDS, 100 * (time.monotonic() - now))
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
