"""File to ratings, against the bare encoder pass of int8 MiniLM-L6 on the same sentences."""

import os
import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

from absa_tui.analysis import Settings, choose_pack, score
from absa_tui.analysis.result import Analysis
from absa_tui.reviews import read_reviews
from absa_tui.scoring import reader, segmenting
from absa_tui.scoring.language import LanguageTeller
from absa_tui.scoring.models import Models
from absa_tui.scoring.predicted import Predictor
from absa_tui.scoring.splitting import Splitter
from absa_tui.scoring.vocabulary import Vocabulary
from scripts.bench.inputs import sample
from scripts.bench.timing import COMMAND, report, run, timed

REVIEWS = 15_500  # about 150,000 sentences
REFERENCE = "Xenova/all-MiniLM-L6-v2"
_REFERENCE_SENTENCES = 10_000
_THREADS = 2
BINARY = Path("dist/absa-tui")


def reference_rate(sentences: Sequence[str]) -> float:
    """Sentences a second: tokenised beforehand, sorted by length, at its best batch size."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(hf_hub_download(REFERENCE, "tokenizer.json"))
    tokenizer.no_padding()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = _THREADS
    model = hf_hub_download(REFERENCE, "onnx/model_quantized.onnx")
    session = onnxruntime.InferenceSession(model, options)
    ids = sorted((encoding.ids for encoding in tokenizer.encode_batch(list(sentences))), key=len)

    def seconds(size: int) -> float:
        feeds = []
        for start in range(0, len(ids), size):
            batch = ids[start : start + size]
            tokens = np.array([row + [0] * (len(batch[-1]) - len(row)) for row in batch])
            mask = (tokens > 0).astype(np.int64)
            feeds.append({"input_ids": tokens, "attention_mask": mask, "token_type_ids": 0 * mask})
        return timed(lambda: [session.run(None, feed)[0].shape for feed in feeds])

    return len(ids) / min(seconds(16), seconds(64))


def _stage_shares(path: Path) -> tuple[Analysis, Counter[str]]:
    """Seconds in each stage, on one thread."""
    spent = Counter[str]()

    def clocked(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any, **options: Any) -> Any:
            started = time.perf_counter()
            result = function(*arguments, **options)
            spent[name] += time.perf_counter() - started  # type: ignore[assignment]
            return result

        return call

    stages = {
        (segmenting, "find_words"): "words",
        (Vocabulary, "encode"): "word pieces",
        (LanguageTeller, "languages"): "language",
        (Splitter, "split"): "sentences",
        (Models, "run"): "models",
        (reader, "decode"): "opinions and mentions",
        (Predictor, "__call__"): "predicted",
    }
    for (owner, function), name in stages.items():
        patch.object(owner, function, clocked(name, getattr(owner, function))).start()
    started, settings = time.perf_counter(), Settings(use_cache=False, threads=1)
    reviews = clocked("reading", read_reviews)([path])
    analysis = Analysis(score(reviews, choose_pack(reviews, settings), settings))
    clocked("ratings", lambda: analysis.ratings)()
    patch.stopall()
    spent["the rest"] = time.perf_counter() - started - spent.total()  # type: ignore[assignment]
    return analysis, spent


def measure(data: Path, scratch: Path) -> None:
    path = sample(data, scratch / "speed.parquet", REVIEWS)
    analysis, spent = _stage_shares(path)
    scores, texts = analysis.scores, analysis.reviews.texts(analysis.rows)
    places = zip(scores.sentences.review, scores.sentences.start, scores.sentences.end, strict=True)
    sentences = [texts[review][start:end] for review, start, end in places]
    reference = reference_rate(sentences[:: len(sentences) // _REFERENCE_SENTENCES])
    print(f"File to ratings, {len(sentences):,} sentences, no cache, {_THREADS} threads")
    report("MiniLM-L6 int8, encoder alone", f"{reference:,.0f} sentences/s")

    options: list[str | Path] = [path, "--no-cache", "--threads", str(_THREADS), "--out", "-"]
    call = (
        f"import absa_tui; absa_tui.analyse({str(path)!r}, cache=False, threads={_THREADS}).ratings"
    )
    ways: dict[str, list[str | Path]] = {
        "command": [COMMAND, *options],
        "Python": [sys.executable, "-c", call],
    }
    if BINARY.exists():
        ways["binary"] = [BINARY, *options]
    for name, arguments in ways.items():
        rate = len(sentences) / run(*arguments).seconds
        report(f"{name}, launch to exit", f"{rate:,.0f} sentences/s", rate / reference, "MiniLM")
    print("Each stage's share, on one thread")
    for name, seconds in spent.most_common():
        report(name, f"{seconds / len(sentences) * 1e6:.1f} µs, {seconds / spent.total():4.0%}")
