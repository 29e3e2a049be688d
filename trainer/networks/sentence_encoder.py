"""A pretrained sentence encoder, which knows words and subjects that no review taught the pack."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from absa_tui.base.errors import UserError
from absa_tui.scoring.models import batches_by_length
from trainer.networks.precision import mixed_precision
from trainer.progress import track

_MOST_TOKENS = 128


class SentenceEncoder:
    """The mean of a transformer's token vectors, at length 1. Each text is read once."""

    def __init__(self, name: str) -> None:
        from transformers import AutoModel, AutoTokenizer, logging  # seconds to import

        logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(name)
            self._model = AutoModel.from_pretrained(name).eval()
        except (OSError, ValueError) as error:
            raise UserError(f"Cannot load {name}: {str(error).splitlines()[0]}") from error
        self._known: dict[str, Tensor] = {}

    def __call__(self, texts: Sequence[str]) -> Tensor:
        if new := [text for text in dict.fromkeys(texts) if text not in self._known]:
            self._read(new)
        return torch.stack([self._known[text] for text in texts])

    @torch.no_grad()
    def _read(self, texts: list[str]) -> None:
        tokens = self._tokenizer(texts, truncation=True, max_length=_MOST_TOKENS)["input_ids"]
        batches = batches_by_length(np.arange(len(texts)), np.array(list(map(len, tokens))))
        for rows in track(batches, "The teacher reads") if len(batches) > 1 else batches:
            with mixed_precision():
                states = self._model(torch.tensor([tokens[row] for row in rows])).last_hidden_state
            vectors = functional.normalize(states.float().mean(1))
            self._known.update(zip((texts[row] for row in rows), vectors, strict=True))
