"""A linear probe: logistic regression, in which a sentence's odds are the sum of its words'."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from trainer.networks.heads import odds

VARIANCE = 9.0  # of a weight about its prior, for features of length 1
BIAS_VARIANCE = 4.0
_STEPS = 30
_RIDGE = 0.1


@dataclass(frozen=True)
class Probe:
    """Weights have a row for each output, which ends with its bias."""

    values: Tensor  # the features of some sentences, with a row for each word
    sentences: Tensor  # each word's, counting up from 0
    prior: Tensor  # the weights before any label
    scales: Tensor | float = 1.0  # by which the features are measured against each other

    def logits(self, weights: Tensor) -> Tensor:
        """[sentences, outputs]"""
        word_odds = odds(functional.linear(self.values, weights[:, :-1], weights[:, -1]))
        totals = word_odds.new_zeros(int(self.sentences[-1]) + 1, len(weights))
        return totals.index_add(0, self.sentences, word_odds).log()

    def fit(self, labels: Tensor, trust: Tensor) -> Tensor:
        """The likeliest weights. Both arguments are [sentences, outputs]."""
        centre = self.values.mean(0)
        slopes = torch.zeros(len(self.prior), len(centre), requires_grad=True)
        biases = torch.zeros(len(self.prior), requires_grad=True)
        search = torch.optim.LBFGS([slopes, biases], max_iter=_STEPS, line_search_fn="strong_wolfe")

        def weights() -> Tensor:
            scaled = slopes / self.scales
            return self.prior + torch.column_stack([scaled, biases - scaled @ centre])

        def cost() -> Tensor:
            search.zero_grad()
            total = functional.binary_cross_entropy_with_logits(
                self.logits(weights()), labels, trust, reduction="sum"
            )
            total = total + slopes.square().sum() / (2 * VARIANCE)
            total = total + biases.square().sum() / (2 * BIAS_VARIANCE)
            torch.autograd.backward(total)
            return total.detach()

        search.step(cost)  # type: ignore[no-untyped-call]
        return weights().detach()


def prior_from(phrases: Tensor, centre: Tensor, named: float, other: float) -> Tensor:
    """Weights that give the vectors of `phrases` the logit `named`, and `centre` the `other`."""
    meanings = functional.normalize(phrases - centre)
    likeness = meanings @ meanings.T + _RIDGE * torch.eye(len(meanings))
    wanted = torch.full((len(meanings),), (named - other) * (1 + _RIDGE))
    slopes = torch.linalg.solve(likeness, wanted) @ meanings
    return torch.cat([slopes, other - slopes[None] @ centre])
