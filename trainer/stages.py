"""Results of long steps, kept in a work folder under a digest of all that they depend on."""

import hashlib
import io
import json
from collections.abc import Callable
from pathlib import Path

import torch

from absa_tui import __version__
from absa_tui.base.storage import replacing
from trainer.progress import console


def digest(*inputs: object) -> str:
    """Of settings, other digests, and the contents of files."""

    def content(path: Path) -> str:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    written = json.dumps([__version__, *inputs], sort_keys=True, default=content)
    return hashlib.sha256(written.encode()).hexdigest()[:12]


class Stages:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def kept(self, name: str, key: str, make: Callable[[], bytes]) -> bytes:
        path = self._folder / f"{key}-{name}"
        if not path.exists():
            console.print(f"Making {path.name}")
            content = make()
            with replacing(path) as partial:
                partial.write_bytes(content)
        return path.read_bytes()

    def trained(
        self, name: str, key: str, network: torch.nn.Module, fit: Callable[[Path], None]
    ) -> None:
        """Give `network` its weights. `fit` trains it, and resumes from the checkpoint named."""
        checkpoint = self._folder / f"{key}-{name}-checkpoint.pt"

        def weights() -> bytes:
            fit(checkpoint)
            torch.save(network.state_dict(), stored := io.BytesIO())
            return stored.getvalue()

        network.load_state_dict(torch.load(io.BytesIO(self.kept(f"{name}.pt", key, weights))))
        network.eval()
        checkpoint.unlink(missing_ok=True)
