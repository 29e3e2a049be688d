"""A student as a pack's two ONNX files, and back."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import torch
from onnx import TensorProto

from absa_tui.pack import ENCODER, HEADS, LANGUAGES, PUNKT, TOKENIZER, Manifest, Pack
from absa_tui.scoring.features import FEATURES
from absa_tui.scoring.outputs import LinkWeights, WordOutputs
from absa_tui.scoring.vocabulary import PIECES
from trainer.networks.heads import Heads
from trainer.networks.student import Student
from trainer.packing.graph import Graph, NamedArrays, Shape, stored_weights
from trainer.packing.integer_layers import bilstm, convolution

_SKIPS = "skips."
_TEXT_FILES = (TOKENIZER, PUNKT, LANGUAGES)


def pack_of(student: Student, manifest: Manifest, files: Mapping[str, bytes]) -> Pack:
    """A pack in memory, with no tables yet. Of `files` it takes those that describe text."""
    weights = {name: value.numpy() for name, value in student.state_dict().items()}
    models = {ENCODER: _encoder(weights), HEADS: _heads(weights)}
    return Pack(Path(), manifest, {name: files[name] for name in _TEXT_FILES} | models)


def load_student(pack: Pack) -> Student:
    """The network of a format 2 pack."""
    weights = stored_weights(pack.files[ENCODER]) | stored_weights(pack.files[HEADS])
    vocabulary_size, width = weights["embedding.weight"].shape
    scheme = pack.scheme
    heads = Heads(width, len(scheme.attributes), len(scheme.topics), len(scheme.incidents))
    student = Student(vocabulary_size, width, heads)
    for name in _skipped(weights):
        student.skips[name] = torch.nn.Parameter(torch.empty(weights[_SKIPS + name].shape))
    student.load_state_dict({name: torch.from_numpy(value) for name, value in weights.items()})
    return student.eval()


def _skipped(weights: NamedArrays) -> list[str]:
    """The logits that have a skip connection."""
    return [name for name in WordOutputs._fields if _SKIPS + name in weights]


def _feature(graph: Graph, column: int) -> str:
    return graph.op("Gather", "features", graph.constant(np.array(column, np.int64)), axis=-1)


def _norm(graph: Graph, states: str, index: int) -> str:
    scale, bias = (graph.exact(f"norms.{index}.{part}") for part in ("weight", "bias"))
    return graph.op("LayerNormalization", states, scale, bias)


def _encoder(weights: NamedArrays) -> bytes:
    """Mirrors `Student.forward`, with words as the first axis."""
    width = weights["embedding.weight"].shape[1]
    graph = Graph(weights)
    columns = [_feature(graph, column) for column in range(FEATURES)]
    pieces = [graph.quantized("embedding.weight", column) for column in columns[:PIECES]]
    marks = [graph.op("Gather", graph.exact("marks"), column) for column in columns[PIECES:]]
    states = _norm(graph, graph.op("Sum", *pieces, *marks), 0)
    states = graph.op("Add", states, graph.op("Relu", convolution(graph, states)))

    recurrent = bilstm(graph, _norm(graph, states, 1), "lstms.0", width)
    states = graph.op("Sum", states, recurrent, recurrent)
    normed = _norm(graph, states, 2)
    gist = graph.linear(graph.op("ReduceMean", normed, graph.integers(0)), "gist")
    recurrent = bilstm(graph, graph.op("Add", normed, gist), "lstms.1", width)
    states = _norm(graph, graph.op("Sum", states, recurrent, recurrent), 3)
    outputs = {"vectors": states}
    if _skipped(weights):
        outputs["embeddings"] = graph.op("LpNormalization", graph.op("Sum", *pieces), axis=-1)
    return graph.serialise(
        [("features", TensorProto.INT32, ["words", "passages", FEATURES])],
        {name: (value, ["words", "passages", width]) for name, value in outputs.items()},
    )


def _heads(weights: NamedArrays) -> bytes:
    """Mirrors `Heads.forward`. The weights that link opinions to targets are outputs too."""
    graph = Graph(weights)
    hidden = graph.op("Relu", graph.linear("vectors", "heads.hidden"))
    features = graph.op("Add", "vectors", graph.linear(hidden, "heads.mixer"))

    def stacked(group: str) -> str:
        names = (f"heads.{group}.{index}" for index in range(len(WordOutputs._fields)))
        return graph.op("Concat", *map(graph.exact, names), axis=0)

    logits = graph.op("MatMul", features, graph.op("Transpose", stacked("weights")))
    logits = graph.op("Add", logits, stacked("biases"))
    outputs: dict[str, tuple[str, Shape]] = {}
    start = 0
    for index, name in enumerate(WordOutputs._fields):
        size = len(weights[f"heads.biases.{index}"])
        limits = (graph.integers(value) for value in (start, start + size, 1))
        own = graph.op("Slice", logits, *limits)
        if name in _skipped(weights):
            skip = graph.op("Transpose", graph.exact(_SKIPS + name))
            own = graph.op("Add", own, graph.op("MatMul", "embeddings", skip))
        outputs[name] = own, ["words", size]
        start += size
    for name in LinkWeights._fields:
        outputs[name] = graph.exact(f"heads.{name}"), weights[f"heads.{name}"].shape
    width = weights["heads.hidden.weight"].shape[1]
    inputs = ["vectors", "embeddings"] if _skipped(weights) else ["vectors"]
    return graph.serialise([(n, TensorProto.FLOAT, ["words", width]) for n in inputs], outputs)
