"""What a pack knows of text, learned from reviews: its vocabulary and Punkt's parameters."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

import torch
from tokenizers import Regex, Tokenizer, models, normalizers
from torch import Tensor

from absa_tui.pack import Language
from absa_tui.scoring.words import APOSTROPHES, find_words

ADDED_WORDS = 5000
RESPELLED_TO = 7000  # the commonest words
COMMON_WORDS = 400  # capitalised after an abbreviation, one of these starts a sentence
_SPECIAL = ["[PAD]", "[UNK]"]  # at the vocabulary's PADDING and UNKNOWN
_EMOJI_BLOCKS = (range(0x2600, 0x27C0), [0x2B50], range(0x1F300, 0x1F700), range(0x1F900, 0x1FB00))
LAST_LATIN = "\u024f"


def _normaliser() -> normalizers.Normalizer:
    apostrophe = normalizers.Replace(Regex(f"[{APOSTROPHES}]"), "'")
    quote = normalizers.Replace(Regex("[“”]"), '"')
    steps = [normalizers.NFKD(), normalizers.StripAccents(), normalizers.Lowercase()]
    return normalizers.Sequence([apostrophe, quote, *steps])


def _emoji() -> dict[str, str]:
    """Each with its name in Unicode."""
    characters = (chr(code) for block in _EMOJI_BLOCKS for code in block)
    return {c: name.lower() for c in characters if (name := unicodedata.name(c, ""))}


def _spelled_out(word: str) -> str:
    """A pretrained vocabulary has no "n't", but knows "not"."""
    return re.sub(r"n't$|(?<=was|are|did|oes|uld|ere)nt$", " not", word)


def typed_words(texts: Sequence[str]) -> Iterator[str]:
    words = find_words(texts)
    places = zip(words.starts.tolist(), words.ends.tolist(), strict=True)
    return (words.text[start:end] for start, end in places)


def learn_vocabulary(name: str, texts: Sequence[str], width: int) -> tuple[bytes, Tensor, int]:
    """A tokenizer, its first embeddings, and how many common words it starts with.

    It has the Latin pieces of the pretrained WordPiece model `name`, frequent words, and emoji.
    """
    from transformers import AutoModel, AutoTokenizer  # seconds to import

    pretrained = AutoTokenizer.from_pretrained(name)
    known = pretrained.get_vocab()
    pieces = sorted(
        (p for p in known if max(p) <= LAST_LATIN and not (p[0] == "[" and len(p) > 1)),
        key=known.__getitem__,
    )
    normaliser = _normaliser()
    counts: Counter[str] = Counter()
    for word, count in Counter(typed_words(texts)).items():
        counts[normaliser.normalize_str(word)] += count
    frequent = [word for word, _ in counts.most_common() if word and max(word) <= LAST_LATIN]
    added = [word for word in frequent if word not in known][:ADDED_WORDS]
    whole, emoji = {*pieces, *added}, _emoji()
    common = [word for word in frequent if word.isalpha() and word in whole][:RESPELLED_TO]
    entries = list(dict.fromkeys([*common, *pieces, *added, "n't", "##'s", *emoji]))

    table = AutoModel.from_pretrained(name).get_input_embeddings().weight.detach()
    new = [entry for entry in entries if entry not in known]
    meanings = [emoji.get(entry) or _spelled_out(entry.removeprefix("##")) for entry in new]
    parts = dict(zip(new, pretrained(meanings, add_special_tokens=False)["input_ids"], strict=True))
    vectors = torch.stack([table[parts.get(entry) or [known[entry]]].mean(0) for entry in entries])
    vectors -= vectors.mean(0)
    reduced = vectors @ torch.linalg.eigh(vectors.T @ vectors).eigenvectors[:, -width:]
    reduced *= 0.5 / reduced.square().mean(1, keepdim=True).sqrt()
    embeddings = torch.cat([torch.zeros(1, width), torch.randn(1, width) * 0.1, reduced])

    return tokenizer_of([*_SPECIAL, *entries]).to_str().encode(), embeddings, len(common)


def tokenizer_of(entries: Sequence[str]) -> Tokenizer:
    numbered = {entry: index for index, entry in enumerate(entries)}
    tokenizer = Tokenizer(models.WordPiece(numbered, unk_token="[UNK]"))
    tokenizer.normalizer = _normaliser()
    return tokenizer


def with_abbreviations(punkt: bytes, languages: Sequence[Language]) -> bytes:
    parameters = json.loads(punkt)
    listed = {word for language in languages for word in language.abbreviations.split()}
    parameters["abbreviations"] = sorted({*parameters["abbreviations"], *listed})
    return json.dumps(parameters).encode()


def learn_punkt(texts: Sequence[str], language: Language) -> bytes:
    """Its statistics miss abbreviations that reviewers often write without the period."""
    from nltk.tokenize.punkt import PunktTrainer

    seeds = language.abbreviations.split()
    seed_period = rf"(?i)\b({'|'.join(map(re.escape, seeds))})\."
    text = re.sub(seed_period, r"\1", "\n\n".join(texts))  # or "Regis" would start sentences
    learned = PunktTrainer(text).get_params()
    plain = Counter(text.split())
    # Glued sentences and rare words pass Punkt's test; real ones recur and are short.
    abbreviations = {a for a in learned.abbrev_types if plain[f"{a}."] >= 3 and len(a) <= 5}
    common = {word for word, _ in plain.most_common(COMMON_WORDS) if word.islower()}
    starters = sorted(w for w in learned.sent_starters | common if w.isalpha() and w.isascii())
    parameters = {
        "abbreviations": sorted(abbreviations | set(seeds)),
        "sentence_starters": starters,
        "orthography": {word: learned.ortho_context[word] for word in starters},
    }
    return json.dumps(parameters).encode()
