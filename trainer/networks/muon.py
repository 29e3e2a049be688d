"""Muon (Jordan et al. 2024): momentum, orthogonalised. torch's own needs fast bfloat16."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from trainer.networks.precision import mixed_precision

MOMENTUM = 0.95
WEIGHT_DECAY = 0.05
_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)


def _orthogonalise(update: Tensor) -> Tensor:
    tall = update.shape[0] > update.shape[1]
    wide = (update.T if tall else update) / (update.square().sum().sqrt() + 1e-7)
    linear, cubic, quintic = _NEWTON_SCHULZ
    for _ in range(4):
        gram = wide @ wide.T
        wide = torch.addmm(
            wide, torch.addmm(gram, gram, gram, beta=cubic, alpha=quintic), wide, beta=linear
        )
    return wide.T if tall else wide


class Muon(torch.optim.Optimizer):
    """Steps are scaled so that a learning rate means what it does for Adam."""

    def __init__(self, matrices: Sequence[Tensor], learning_rate: float) -> None:
        super().__init__(matrices, {"lr": learning_rate})

    def step(self, closure: Any = None) -> Any:
        rate = self.param_groups[0]["lr"]
        with torch.no_grad(), mixed_precision():
            for matrix in self.param_groups[0]["params"]:
                if matrix.grad is None:
                    continue
                momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
                momentum.lerp_(matrix.grad, 1 - MOMENTUM)
                update = _orthogonalise(matrix.grad.lerp(momentum, MOMENTUM))
                matrix.mul_(1 - rate * WEIGHT_DECAY)
                matrix.sub_(update, alpha=rate * 0.2 * max(matrix.shape) ** 0.5)
