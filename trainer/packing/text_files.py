"""What a pack knows of text, learned from reviews: its vocabulary, Punkt's parameters, cues."""

import json
import re
from collections import Counter
from collections.abc import Sequence

import torch
from tokenizers import Regex, Tokenizer, models, normalizers
from torch import Tensor

from absa_tui.scoring.words import APOSTROPHES, find_words
from trainer.networks.teacher import Teacher

ADDED_WORDS = 5000
COMMON_WORDS = 400  # capitalised after an abbreviation, one of these starts a sentence
_SPECIAL = ["[PAD]", "[UNK]"]  # at the vocabulary's PADDING and UNKNOWN
_LAST_LATIN = "\u024f"
# Punkt's statistics miss abbreviations that reviewers often write without the period.
_ABBREVIATIONS = "a.m p.m st ave blvd rd pl sq dr mr mrs ms mt ft vs e.g i.e approx oz lb min apt"


def _normaliser() -> normalizers.Normalizer:
    apostrophe = normalizers.Replace(Regex(f"[{APOSTROPHES}]"), "'")
    quote = normalizers.Replace(Regex("[“”]"), '"')
    steps = [normalizers.NFKD(), normalizers.StripAccents(), normalizers.Lowercase()]
    return normalizers.Sequence([apostrophe, quote, *steps])


def learn_vocabulary(teacher: Teacher, texts: Sequence[str], width: int) -> tuple[bytes, Tensor]:
    """A WordPiece teacher's Latin pieces plus frequent whole words, and their first embeddings."""
    known = teacher.tokenizer.get_vocab()
    pieces = sorted(
        (p for p in known if max(p) <= _LAST_LATIN and not (p[0] == "[" and len(p) > 1)),
        key=known.__getitem__,
    )
    words, normaliser = find_words(texts), _normaliser()
    spelled = Counter(words.text[a:b] for a, b in zip(words.starts, words.ends, strict=True))
    counts: Counter[str] = Counter()
    for word, count in spelled.items():
        counts[normaliser.normalize_str(word)] += count
    frequent = [
        w for w, _ in counts.most_common() if w and w not in known and max(w) <= _LAST_LATIN
    ]
    added = frequent[:ADDED_WORDS]

    table = teacher.encoder.get_input_embeddings().weight.detach()
    parts = teacher.tokenizer([*added, "'s"], add_special_tokens=False)["input_ids"]
    vectors = torch.stack([table[known[p]] for p in pieces] + [table[ids].mean(0) for ids in parts])
    vectors -= vectors.mean(0)
    reduced = vectors @ torch.linalg.eigh(vectors.T @ vectors).eigenvectors[:, -width:]
    reduced *= 0.5 / reduced.square().mean(1, keepdim=True).sqrt()
    embeddings = torch.cat([torch.zeros(1, width), torch.randn(1, width) * 0.1, reduced])

    entries = [*_SPECIAL, *pieces, *added, "##'s"]
    tokenizer = Tokenizer(
        models.WordPiece({p: i for i, p in enumerate(entries)}, unk_token="[UNK]")
    )
    tokenizer.normalizer = normaliser
    return tokenizer.to_str().encode(), embeddings


def learn_punkt(texts: Sequence[str]) -> bytes:
    from nltk.tokenize.punkt import PunktTrainer

    seeds = _ABBREVIATIONS.split()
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
