"""The reader's layers in 8-bit arithmetic, with scales that no batch can change."""

import numpy as np

from trainer.packing.graph import ONNXRUNTIME, Graph

INPUT_LIMIT = 6.0  # inputs are normalised, so that hardly a value is beyond this
_STEP, _ZERO = np.array(INPUT_LIMIT / 127, np.float32), np.array(128, np.uint8)
# Without VNNI, processors add pairs of products in 16 bits, which full 8-bit weights overflow.
_LARGEST_WEIGHT = 63
_TO_THE_END = 2**62
_SATURATING = 30.0


def _steps(graph: Graph, states: str) -> str:
    return graph.op("QuantizeLinear", states, graph.constant(_STEP), graph.constant(_ZERO))


def _product(graph: Graph, steps: str, layer: str) -> str:
    values, scales = graph.integer_matrix(f"{layer}.weight", _LARGEST_WEIGHT)
    return graph.op(
        "MatMulIntegerToFloat",
        steps,
        graph.op("Transpose", values),
        graph.constant(_STEP),
        graph.op("Squeeze", scales),
        graph.constant(_ZERO),
        "",
        graph.exact(f"{layer}.bias"),
        domain=ONNXRUNTIME,
    )


def linear(graph: Graph, states: str, layer: str) -> str:
    return _product(graph, _steps(graph, states), layer)


def convolution(graph: Graph, states: str) -> str:
    """Over each word and its two neighbours."""
    steps = _steps(graph, states)
    padded = graph.op("Pad", steps, graph.integers(1, 0, 0, 1, 0, 0), graph.constant(_ZERO))
    before = graph.op("Slice", padded, graph.integers(0), graph.integers(-2))
    after = graph.op("Slice", padded, graph.integers(2), graph.integers(_TO_THE_END))
    return _product(graph, graph.op("Concat", before, steps, after, axis=-1), "convolution")


def bilstm(graph: Graph, states: str, layer: str, width: int) -> str:
    """onnxruntime's 8-bit LSTM scales its input and its state by their extremes in the batch.

    So both get two more columns that always hold the extremes: the input two constants, and the
    state two cells whose gates are wide open, one rising and one falling. Nothing reads them.
    """
    cells = width // 2
    # torch orders the gates input, forget, cell, output; ONNX input, output, forget, cell.
    gates = np.arange(4 * cells).reshape(4, cells)[[0, 3, 1, 2]]
    rows = graph.constant(np.pad(gates, [(0, 0), (0, 2)], constant_values=4 * cells).ravel())

    def stacked(forward: str, backward: str, columns: int) -> str:
        """[directions, gates, columns], with zeros for the added cells and columns."""
        shape = graph.integers(1, 4 * cells, -1)
        both = graph.op(
            "Concat", *(graph.op("Reshape", d, shape) for d in (forward, backward)), axis=0
        )
        padded = graph.op("Pad", both, graph.integers(0, 0, 0, 0, 1, columns))
        return graph.op("Gather", padded, rows, axis=1)

    def per_gate(forward: str, backward: str) -> str:
        return graph.op("Squeeze", stacked(forward, backward, 0), graph.integers(2))

    matrices, quantization, biases = [], [], []
    zeros = graph.constant(np.zeros((2, 4 * (cells + 2)), np.int8))
    for source in ("ih", "hh"):
        names = [f"{source}_l0", f"{source}_l0_reverse"]
        stored = (graph.integer_matrix(f"{layer}.weight_{name}", _LARGEST_WEIGHT) for name in names)
        (forward, forward_scales), (backward, backward_scales) = stored
        matrices.append(graph.op("Transpose", stacked(forward, backward, 2), perm=[0, 2, 1]))
        quantization += [per_gate(forward_scales, backward_scales), zeros]
        biases.append(per_gate(*(graph.exact(f"{layer}.bias_{name}") for name in names)))
    wide_open = np.zeros((4, cells + 2), np.float32)
    wide_open[:, cells:] = _SATURATING
    wide_open[-1, -1] = -_SATURATING
    biases[0] = graph.op("Add", biases[0], graph.constant(wide_open.ravel()))

    outputs = graph.op(
        "DynamicQuantizeLSTM",
        _with_extremes(graph, states),
        *matrices,
        graph.op("Concat", *biases, axis=1),
        *[""] * 4,  # no lengths, first states or peepholes
        *quantization,
        hidden_size=cells + 2,
        direction="bidirectional",
        domain=ONNXRUNTIME,
    )
    own = graph.op("Slice", outputs, graph.integers(0), graph.integers(cells), graph.integers(3))
    side_by_side = graph.op("Transpose", own, perm=[0, 2, 1, 3])
    return graph.op("Reshape", side_by_side, graph.integers(0, 0, width))


def _with_extremes(graph: Graph, states: str) -> str:
    limits = np.array([-INPUT_LIMIT, INPUT_LIMIT], np.float32)
    clipped = graph.op("Clip", states, *(graph.constant(np.array(limit)) for limit in limits))
    shape = graph.op("Concat", graph.op("Shape", states, end=2), graph.integers(2), axis=0)
    return graph.op("Concat", clipped, graph.op("Expand", graph.constant(limits), shape), axis=-1)
