"""A network's own outputs, as targets for another."""

import copy
import warnings
from collections.abc import Sequence

import numpy as np
import torch
from torch import nn

from absa_tui.base.arrays import Indices
from absa_tui.scoring.models import batches_by_length
from trainer.fitting.loop import Inputs
from trainer.fitting.targets import Targets, concatenate, word_mask
from trainer.networks.teacher import Teacher

_BATCH = 48


def quantized(teacher: Teacher) -> Teacher:
    """A copy with 8-bit matrices: 1.6 times as fast, and within a point of the original."""
    quick = copy.deepcopy(teacher).eval()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # torch plans to move this to another package
        from torch.ao import quantization

        settings = {nn.Linear: quantization.per_channel_dynamic_qconfig}
        quantization.quantize_dynamic(quick.encoder, settings, inplace=True)  # type: ignore[no-untyped-call]
    return quick


@torch.inference_mode()
def soft_targets(
    network: nn.Module, inputs: Inputs, word_counts: Indices, columns: Sequence[int]
) -> Targets:
    """What the network says of each sentence, for the attributes at `columns`."""
    batches = batches_by_length(np.arange(len(word_counts)), inputs.lengths, _BATCH)
    parts = []
    for rows in batches:
        outputs = network(*inputs.batch(rows))
        states = outputs.state_log_probabilities()[:, columns].exp()
        present = 1 - states[..., 0]
        log_present = present.clamp(min=1e-6).log()
        dominant = (outputs.dominance[:, columns] + log_present).softmax(-1)
        mask = word_mask(word_counts[rows], outputs.spans.shape[1])
        spans = outputs.spans[mask].sigmoid()
        claims = (outputs.attention[..., columns] + log_present.unsqueeze(1))[mask].softmax(-1)
        parts.append(
            Targets(
                soft=np.ones(len(rows), bool),
                weights=np.ones(present.shape, np.float16),
                states=states.half().numpy(),
                dominant=(dominant * present.amax(-1, keepdim=True)).half().numpy(),
                word_counts=word_counts[rows],
                spans=spans.half().numpy(),
                owners=(claims * spans.amax(-1, keepdim=True)).half().numpy(),
            )
        )
    return concatenate(parts).take(np.argsort(np.concatenate(batches)))
