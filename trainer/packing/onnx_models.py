"""A student as a pack's three ONNX files, and back."""

from pathlib import Path

import numpy as np
import torch
from onnx import TensorProto

from absa_tui.pack import ATTRIBUTE, ENCODER, PUNKT, SENTIMENT, TOKENIZER, Manifest, Pack
from absa_tui.scoring.vocabulary import PIECES
from trainer.networks.heads import LEVELS
from trainer.networks.student import LAYERS, OFFSETS, REACH, Student
from trainer.packing.graph import Graph, Weights, stored_weights

_TO_THE_END = 2**62


def export_student(student: Student) -> dict[str, bytes]:
    weights = {name: value.numpy() for name, value in student.state_dict().items()}
    attributes, width = weights["heads.queries"].shape
    per_attribute: list[int | str] = ["sentences", attributes]
    features = ("features", TensorProto.FLOAT, [*per_attribute, width])

    graph = Graph(weights)
    by_attribute = graph.op("Transpose", "features", perm=[1, 0, 2])
    detectors = graph.op("Transpose", graph.quantized("heads.detectors"), perm=[0, 2, 1])
    products = graph.op("Transpose", graph.op("MatMul", by_attribute, detectors), perm=[1, 0, 2])
    detected = graph.op("Add", products, graph.exact("heads.detector_biases"))
    presence, dominance = (_pick(graph, detected, index) for index in (0, 1))
    attribute = graph.serialise(
        features, {"presence": (presence, per_attribute), "dominance": (dominance, per_attribute)}
    )

    graph = Graph(weights)
    levels = graph.linear("features", "heads.levels")
    sentiment = graph.serialise(features, {"levels": (levels, [*per_attribute, LEVELS])})
    return {ENCODER: _encoder(weights), ATTRIBUTE: attribute, SENTIMENT: sentiment}


def pack_of(student: Student, manifest: Manifest, tokenizer: bytes, punkt: bytes) -> Pack:
    """A pack in memory, with no tables yet."""
    return Pack(Path(), manifest, {TOKENIZER: tokenizer, PUNKT: punkt, **export_student(student)})


def load_student(pack: Pack) -> Student:
    weights: Weights = {}
    for name in (ENCODER, ATTRIBUTE, SENTIMENT):
        weights |= stored_weights(pack.files[name])
    vocabulary_size, width = weights["embedding.weight"].shape
    student = Student(vocabulary_size, len(pack.attributes), width)
    student.load_state_dict({name: torch.from_numpy(value) for name, value in weights.items()})
    return student.eval()


def _pick(graph: Graph, values: str, index: int) -> str:
    return graph.op("Gather", values, graph.constant(np.array(index, np.int64)), axis=-1)


def _norm(graph: Graph, states: str, index: int) -> str:
    scale, bias = (graph.exact(f"norms.{index}.{part}") for part in ("weight", "bias"))
    return graph.op("LayerNormalization", states, scale, bias)


def _convolutions(graph: Graph, states: str, width: int) -> str:
    """Starts from the farthest offset, which the fewest filters read."""
    padded = graph.op("Pad", states, graph.integers(REACH, 0, 0, REACH, 0, 0))
    widen = graph.integers(0, 0, 0, 0, 0, width // len(OFFSETS))
    total = None
    for index, offset in reversed(list(enumerate(OFFSETS))):
        shifted = states
        if offset:
            window = graph.integers(REACH + offset), graph.integers(offset - REACH or _TO_THE_END)
            shifted = graph.op("Slice", padded, *window)
        part = graph.linear(shifted, f"taps.{index}")
        total = graph.op("Add", graph.op("Pad", total, widen), part) if total else part
    assert total
    return graph.op("Relu", total)


def _bilstm(graph: Graph, states: str, layer: int, width: int) -> str:
    hidden = width // 2
    # torch orders the gates input, forget, cell, output; ONNX input, output, forget, cell.
    gates = graph.constant(np.arange(4 * hidden).reshape(4, hidden)[[0, 3, 1, 2]].ravel())

    def both_directions(name: str) -> str:
        load = graph.quantized if name.startswith("weight") else graph.exact
        parts = (load(f"lstms.{layer}.{name}_l0{suffix}") for suffix in ("", "_reverse"))
        stacked = (graph.op("Unsqueeze", part, graph.integers(0)) for part in parts)
        return graph.op("Gather", graph.op("Concat", *stacked, axis=0), gates, axis=1)

    biases = graph.op("Concat", both_directions("bias_ih"), both_directions("bias_hh"), axis=1)
    matrices = both_directions("weight_ih"), both_directions("weight_hh")
    outputs = graph.op(
        "LSTM", states, *matrices, biases, hidden_size=hidden, direction="bidirectional"
    )
    side_by_side = graph.op("Transpose", outputs, perm=[0, 2, 1, 3])
    return graph.op("Reshape", side_by_side, graph.integers(0, 0, width))


def _encoder(weights: Weights) -> bytes:
    """Mirrors `Student.encode` and the shared part of `Heads`, with words as the first axis."""
    attributes, width = weights["heads.queries"].shape
    graph = Graph(weights)
    pieces = [graph.quantized("embedding.weight", _pick(graph, "pieces", n)) for n in range(PIECES)]
    states = _norm(graph, graph.op("Sum", *pieces), 0)
    states = graph.op("Add", states, _convolutions(graph, states, width))
    for layer in range(LAYERS):
        recurrent = _bilstm(graph, _norm(graph, states, layer + 1), layer, width)
        states = graph.op("Add", states, graph.op("Add", recurrent, recurrent))
    states = _norm(graph, states, LAYERS + 1)

    scores = graph.op("Transpose", graph.times(states, "heads.queries"), perm=[1, 2, 0])
    attention = graph.op("LogSoftmax", scores)
    by_sentence = graph.op("Transpose", states, perm=[1, 0, 2])
    pooled = graph.op("MatMul", graph.op("Softmax", scores), by_sentence)
    hidden = graph.op("Add", graph.linear(pooled, "heads.hidden"), graph.exact("heads.identities"))
    features = graph.op("Add", pooled, graph.op("Relu", hidden))
    vectors = graph.op("ReduceMean", by_sentence, graph.integers(1), keepdims=0)
    return graph.serialise(
        ("pieces", TensorProto.INT32, ["words", "sentences", PIECES]),
        {
            "features": (features, ["sentences", attributes, width]),
            "vectors": (vectors, ["sentences", width]),
            "spans": (graph.linear(states, "heads.spans"), ["words", "sentences", 2]),
            "attention": (
                graph.op("Transpose", attention, perm=[2, 0, 1]),
                ["words", "sentences", attributes],
            ),
        },
    )
