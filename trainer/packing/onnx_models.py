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
from trainer.packing.integer_layers import bilstm, convolution, linear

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


def _feature(graph: Graph, features: str, column: int) -> str:
    return graph.op("Gather", features, graph.constant(np.array(column, np.int64)), axis=-1)


def _embeddings(graph: Graph) -> str:
    """Few words have more than one piece, so further pieces are summed for those words alone."""
    rows = graph.op("Reshape", "features", graph.integers(-1, FEATURES))
    has_more = graph.op("Cast", _feature(graph, rows, 1), to=TensorProto.BOOL)
    longer = graph.op("Compress", rows, has_more, axis=0)
    further = [
        graph.quantized("embedding.weight", _feature(graph, longer, column))
        for column in range(1, PIECES)
    ]
    after_zeros = graph.op("Pad", graph.op("Sum", *further), graph.integers(1, 0, 0, 0))
    ones = graph.op("Cast", has_more, to=TensorProto.INT64)
    places = graph.op("Mul", graph.op("CumSum", ones, graph.integers(0)), ones)
    places = graph.op("Reshape", places, graph.op("Shape", "features", end=2))
    first = graph.quantized("embedding.weight", _feature(graph, "features", 0))
    return graph.op("Add", first, graph.op("Gather", after_zeros, places))


def _marks(graph: Graph) -> str:
    """From a table of the sums of every two marks."""
    marks = graph.exact("marks")
    pairs = graph.op("Add", graph.op("Unsqueeze", marks, graph.integers(1)), marks)
    wanted = graph.op("Slice", "features", *map(graph.integers, (PIECES, FEATURES, -1)))
    return graph.op("GatherND", pairs, graph.op("Cast", wanted, to=TensorProto.INT64))


def _norm(graph: Graph, states: str, index: int) -> str:
    scale, bias = (graph.exact(f"norms.{index}.{part}") for part in ("weight", "bias"))
    return graph.op("LayerNormalization", states, scale, bias)


def _encoder(weights: NamedArrays) -> bytes:
    """Mirrors `Student.forward`, with words as the first axis."""
    width = weights["embedding.weight"].shape[1]
    graph = Graph(weights)

    def plus_lstm(states: str, given: str, layer: str) -> str:
        recurrent = bilstm(graph, given, layer, width)
        return graph.op("Add", states, graph.op("Add", recurrent, recurrent))

    embeddings = _embeddings(graph)
    states = _norm(graph, graph.op("Add", embeddings, _marks(graph)), 0)
    states = graph.op("Add", states, graph.op("Relu", convolution(graph, states)))
    states = plus_lstm(states, _norm(graph, states, 1), "lstms.0")
    normed = _norm(graph, states, 2)
    gist = graph.linear(graph.op("ReduceMean", normed, graph.integers(0)), "gist")
    vectors = _norm(graph, plus_lstm(states, graph.op("Add", normed, gist), "lstms.1"), 3)
    outputs = {"vectors": vectors}
    if _skipped(weights):
        outputs["embeddings"] = graph.op("LpNormalization", embeddings, axis=-1)
    return graph.serialise(
        [("features", TensorProto.INT32, ["words", "passages", FEATURES])],
        {name: (value, ["words", "passages", width]) for name, value in outputs.items()},
    )


def _heads(weights: NamedArrays) -> bytes:
    """Mirrors `Heads.forward`. The weights that link opinions to targets are outputs too."""
    graph = Graph(weights)

    def stacked(group: str) -> str:
        names = (f"heads.{group}.{index}" for index in range(len(WordOutputs._fields)))
        return graph.op("Concat", *map(graph.exact, names), axis=0)

    # The mixer is multiplied into the output weights, once, when the model loads.
    direct = graph.op("Transpose", stacked("weights"))
    mixed = graph.op("MatMul", graph.op("Transpose", graph.quantized("heads.mixer.weight")), direct)
    bias = graph.op("MatMul", graph.exact("heads.mixer.bias"), direct)
    hidden = graph.op("Relu", linear(graph, "vectors", "heads.hidden"))
    logits = graph.op("Gemm", "vectors", direct, graph.op("Add", bias, stacked("biases")))
    logits = graph.op("Gemm", hidden, mixed, logits)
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
