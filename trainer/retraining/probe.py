"""A linear probe: logistic regression, in which a sentence's odds are the sum of its words'."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from trainer.networks.heads import odds

VARIANCE = 10.0  # of a weight about its prior, for features of length 1
BIAS_VARIANCE = 6.0
POSITIVE_WEIGHT = 3.0
_STEPS = 30


@dataclass(frozen=True)
class Features:
    """Of some sentences, with a row for each of their words."""

    values: Tensor
    sentences: Tensor  # each word's, counting up from 0

    def logits(self, weights: Tensor) -> Tensor:
        """[sentences, outputs]. `weights` has a row for each output, which ends with its bias."""
        word_odds = odds(functional.linear(self.values, weights[:, :-1], weights[:, -1]))
        totals = word_odds.new_zeros(int(self.sentences[-1]) + 1, len(weights))
        return totals.index_add(0, self.sentences, word_odds).log()


def fit_probe(
    features: Features, labels: Tensor, trust: Tensor, prior: Tensor, scales: Tensor | float = 1.0
) -> Tensor:
    """The likeliest weights about `prior`. `labels` and `trust` are [sentences, outputs].

    `scales` are those by which the features are measured against each other.
    """
    centre = features.values.mean(0)
    slopes = torch.zeros(len(prior), len(centre), requires_grad=True)
    biases = torch.zeros(len(prior), requires_grad=True)
    search = torch.optim.LBFGS([slopes, biases], max_iter=_STEPS, line_search_fn="strong_wolfe")

    def weights() -> Tensor:
        scaled = slopes / scales
        return prior + torch.column_stack([scaled, biases - scaled @ centre])

    def cost() -> Tensor:
        search.zero_grad()
        total = functional.binary_cross_entropy_with_logits(
            features.logits(weights()),
            labels,
            trust,
            reduction="sum",
            pos_weight=torch.tensor(POSITIVE_WEIGHT),
        )
        total = total + slopes.square().sum() / (2 * VARIANCE)
        total = total + biases.square().sum() / (2 * BIAS_VARIANCE)
        torch.autograd.backward(total)
        return total

    search.step(cost)  # type: ignore[no-untyped-call]
    return weights().detach()
