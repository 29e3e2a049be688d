"""Parts of speech and dependency trees from spaCy, which is an optional dependency."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from trainer.baselines.methods import UnavailableError
from trainer.baselines.tokens import plain
from trainer.progress import track

MODEL = "en_core_web_sm"
_TAGGING = ["tagger", "attribute_ruler"]


@dataclass(frozen=True)
class Parse:
    words: list[str]  # in lower case
    tags: list[str]  # Universal Dependencies parts of speech
    heads: list[int]  # the word that each depends on; the root of a sentence is its own head


Parser = Callable[[Sequence[str]], Iterator[Parse]]


def load_parser(*, trees: bool) -> Parser:
    """A parser that fills in either the heads (`trees`) or the tags."""
    try:
        import spacy

        unused = ["ner", "lemmatizer", "senter", *(_TAGGING if trees else ["parser"])]
        pipeline = spacy.load(MODEL, exclude=unused)
    except (ImportError, OSError) as error:
        raise UnavailableError(
            "spaCy or its English model is missing: install the `parse` extra, "
            f"then run `python -m spacy download {MODEL}`"
        ) from error

    def parse(texts: Sequence[str]) -> Iterator[Parse]:
        single_spaced = (" ".join(text.split()) for text in track(texts, "Parsing"))
        for tokens in pipeline.pipe(single_spaced, batch_size=16):
            words = [plain(token.text) for token in tokens]
            yield Parse(words, [t.pos_ for t in tokens], [t.head.i for t in tokens])

    return parse
