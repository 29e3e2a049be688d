"""Widen the English vocabulary with other languages' words, each starting as its translation."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import torch
from tokenizers import Regex, Tokenizer, pre_tokenizers
from torch import Tensor
from torch.nn import functional

from absa_tui.pack import Language
from absa_tui.scoring.vocabulary import UNKNOWN, Vocabulary
from trainer.networks.sentence_encoder import SentenceEncoder
from trainer.packing.text_files import LAST_LATIN, tokenizer_of, typed_words

LISTED_WORDS = 12_000  # of a language, at most
RESPELLED_TO = 2500  # the commonest of them
_WORDS_FOR_ONE_USE = 150_000  # from so many words on, one use is too few; from four times, two
_FAR_COMMONER, _COMMONEST = 4, 50  # by rank; the commonest English words always stay English
_TRANSLATIONS, _SHARPNESS = 6, 30


@dataclass(frozen=True)
class Widened:
    tokenizer: bytes
    common_words: int
    languages: tuple[Language, ...]  # with their words
    spellings: dict[str, str]  # how each listed word is most often written


def widen(
    english: Vocabulary,
    common_words: int,
    rules: Sequence[Language],
    texts: Mapping[str, list[str]],
) -> Widened:
    """`texts` are by language. The English entries keep their order, and lead the common words."""
    elisions = sorted({word for language in rules for word in language.elisions.split()})
    pattern = f"^({'|'.join(map(re.escape, elisions))})"
    splitter = pre_tokenizers.Split(Regex(pattern), "isolated")
    listed, spellings = {}, dict[str, str]()
    for language in rules:
        counts, written = _count(texts.get(language.code, []), english.tokenizer, pattern)
        least = 1 + counts.total() ** 0.5 // _WORDS_FOR_ONE_USE**0.5
        listed[language.code] = [w for w, n in counts.most_common(LISTED_WORDS) if n >= least]
        spellings = written | spellings
    numbers = english.tokenizer.get_vocab()
    entries = sorted(numbers, key=numbers.__getitem__)
    foreign = [listed[language.code] for language in rules[1:]]
    common = entries[: UNKNOWN + 1 + common_words]
    common = _distinct(common, *(filter(str.isalpha, some[:RESPELLED_TO]) for some in foreign))
    entries = _distinct(common, entries, elisions, *foreign)
    tokenizer = tokenizer_of(entries)
    tokenizer.pre_tokenizer = splitter
    known = set(entries)
    languages = tuple(
        replace(one, words=" ".join(word for word in listed[one.code] if word in known))
        for one in rules
    )
    return Widened(tokenizer.to_str().encode(), len(common) - UNKNOWN - 1, languages, spellings)


def _distinct(*lists: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(word for some in lists for word in some))


def _count(
    texts: Sequence[str], tokenizer: Tokenizer, elision: str
) -> tuple[Counter[str], dict[str, str]]:
    """Words as the vocabulary spells them, and the commonest way in which each was written."""
    typed = Counter(word.replace("’", "'") for word in typed_words(texts))
    counts, written = Counter[str](), dict[str, str]()
    for spelling, count in typed.most_common():
        spelling = re.sub(elision, "", spelling, flags=re.IGNORECASE)
        word = tokenizer.normalizer.normalize_str(spelling)
        if word.replace("'", "").isalpha() and max(word) <= LAST_LATIN:
            counts[word] += count
            written.setdefault(word, spelling)
    return counts, written


def foreign_words(languages: Sequence[Language]) -> set[str]:
    """Those that are far commoner in another language than in English, the first."""
    english = {word: rank for rank, word in enumerate(languages[0].words.split())}
    return {
        word
        for language in languages[1:]
        for rank, word in enumerate([*language.elisions.split(), *language.words.split()])
        if word not in english or english[word] > _FAR_COMMONER * (rank + _COMMONEST)
    }


def widened_embeddings(
    embeddings: Tensor, english: Vocabulary, widened: Widened, encoder: SentenceEncoder
) -> Tensor:
    """A new word gets the mean of the English words that a multilingual `encoder` finds nearest."""
    before = english.tokenizer.get_vocab()
    after = Tokenizer.from_buffer(widened.tokenizer).get_vocab()
    entries = sorted(after, key=after.__getitem__)
    table = embeddings[[before.get(entry, UNKNOWN) for entry in entries]]
    new = [entry for entry in entries if entry not in before]
    targets = [word for word in widened.languages[0].words.split() if word in before]
    meanings, of_targets = (
        encoder([widened.spellings.get(word, word) for word in words]) for words in (new, targets)
    )
    centre = of_targets.mean(0)
    meanings, of_targets = (functional.normalize(some - centre) for some in (meanings, of_targets))
    rows = embeddings[[before[word] for word in targets]]
    translated = []
    for some in torch.split(meanings, 2000):
        likeness, nearest = (some @ of_targets.T).topk(min(_TRANSLATIONS, len(targets)))
        translated.append(((_SHARPNESS * likeness).softmax(1).unsqueeze(2) * rows[nearest]).sum(1))
    table[[after[word] for word in new]] = torch.cat(translated)
    return table
