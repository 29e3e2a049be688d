"""A small builder for ONNX graphs whose matrices are stored as 8-bit integers."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

OPSET = 18
IR_VERSION = 9
ONNXRUNTIME = "com.microsoft"  # the domain of onnxruntime's own operators
_SCALE = ".scale"

Shape = Sequence[int | str]
NamedArrays = dict[str, NDArray[np.float32]]


class Graph:
    """Weights keep their torch names and layout; onnxruntime folds the rest when it loads."""

    def __init__(self, weights: NamedArrays) -> None:
        self._weights = weights
        self._nodes: list[onnx.NodeProto] = []
        self._stored: dict[str, TensorProto] = {}

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        output = f"{kind.lower()}_{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, inputs, [output], **attributes))
        return output

    def constant(self, value: NDArray[Any], name: str = "") -> str:
        name = name or f"constant_{len(self._stored)}"
        self._stored[name] = numpy_helper.from_array(value, name)
        return name

    def integers(self, *values: int) -> str:
        return self.constant(np.array(values, np.int64))

    def exact(self, name: str) -> str:
        return self.constant(self._weights[name], name)

    def integer_matrix(self, name: str, largest: int) -> tuple[str, str]:
        """A matrix as whole numbers up to `largest`, and the scale of each row."""
        matrix = self._weights[name]
        scales = np.maximum(np.abs(matrix).max(-1, keepdims=True), 1e-12) / np.float32(largest)
        values = self.constant(np.rint(matrix / scales).astype(np.int8), name)
        return values, self.constant(scales, name + _SCALE)

    def quantized(self, name: str, rows: str | None = None) -> str:
        """A matrix that is stored in 8 bits and used in float32; with `rows`, only those."""
        values, scale = self.integer_matrix(name, 127)
        if rows:
            values, scale = self.op("Gather", values, rows), self.op("Gather", scale, rows)
        return self.op("Mul", self.op("Cast", values, to=TensorProto.FLOAT), scale)

    def linear(self, states: str, layer: str) -> str:
        product = self.op("MatMul", states, self.op("Transpose", self.quantized(f"{layer}.weight")))
        return self.op("Add", product, self.exact(f"{layer}.bias"))

    def serialise(
        self, inputs: Sequence[tuple[str, int, Shape]], outputs: Mapping[str, tuple[str, Shape]]
    ) -> bytes:
        """Each input has its name, element type and shape."""
        renames = [helper.make_node("Identity", [v], [name]) for name, (v, _) in outputs.items()]
        graph = helper.make_graph(
            [*self._nodes, *renames],
            "absa",
            [helper.make_tensor_value_info(*one) for one in inputs],
            [
                helper.make_tensor_value_info(n, TensorProto.FLOAT, s)
                for n, (_, s) in outputs.items()
            ],
            list(self._stored.values()),
        )
        opsets = [helper.make_opsetid("", OPSET), helper.make_opsetid(ONNXRUNTIME, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=IR_VERSION)
        onnx.checker.check_model(model)
        return bytes(model.SerializeToString())


def stored_weights(model: bytes) -> NamedArrays:
    """The weights of a graph made here, by their torch names and dequantised."""
    arrays = {
        t.name: numpy_helper.to_array(t) for t in onnx.load_from_string(model).graph.initializer
    }
    return {
        name: array * arrays.get(name + _SCALE, np.float32(1))
        for name, array in arrays.items()
        if not name.endswith(_SCALE) and not name.startswith("constant_")
    }
