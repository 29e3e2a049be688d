"""A model pack: one folder with the models, tokenizer and tables of one domain."""

from absa_tui.pack.loading import (
    ATTRIBUTE,
    BUNDLED,
    CARD,
    ENCODER,
    MODEL_FILES,
    NORMS,
    PREDICTOR,
    PUNKT,
    SENTIMENT,
    TABLES,
    TOKENIZER,
    Pack,
    bundled_domains,
    load_pack,
)
from absa_tui.pack.manifest import FORMAT_VERSION, MANIFEST, Manifest, read_manifest
from absa_tui.pack.scheme import OVERALL, IncidentKind, Scheme, Topic

__all__ = [
    "ATTRIBUTE",
    "BUNDLED",
    "CARD",
    "ENCODER",
    "FORMAT_VERSION",
    "MANIFEST",
    "MODEL_FILES",
    "NORMS",
    "OVERALL",
    "PREDICTOR",
    "PUNKT",
    "SENTIMENT",
    "TABLES",
    "TOKENIZER",
    "IncidentKind",
    "Manifest",
    "Pack",
    "Scheme",
    "Topic",
    "bundled_domains",
    "load_pack",
    "read_manifest",
]
