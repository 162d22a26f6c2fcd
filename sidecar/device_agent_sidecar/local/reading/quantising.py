"""Turning a model's widest layers into 8-bit matrix products, as it loads."""

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx.helper import make_node, make_opsetid

_RUNTIME = "com.microsoft"
# Seven bits: without VNNI, two products of eight would overflow the processor's 16-bit sum.
_LARGEST_WEIGHT = 63
# Expand, bias, the five steps of GELU, reduce, bias.
_MIXER = ["Conv", "Add", "Div", "Erf", "Add", "Mul", "Mul", "Conv", "Add"]
_WIDE = 1_000


def quantise(model: onnx.ModelProto) -> None:
    """Each channel mixer, and the layer that scores the characters. The rest stays as it is."""
    graph = model.graph
    _drop_identities(graph)
    weights = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in graph.initializer}
    old, new, at = list(graph.node), [], 0
    while at < len(old):
        node, run = old[at], old[at : at + len(_MIXER)]
        if [step.op_type for step in run] == _MIXER and weights[node.input[1]].shape[2:] == (1, 1):
            new += _mixer(run, weights)
            at += len(run)
            continue
        matrix = weights.get(node.input[1]) if node.op_type == "MatMul" else None
        if matrix is not None and matrix.shape[-1] > _WIDE:
            node = _product(node.input[0], node.output[0], matrix, None, weights)
        new.append(node)
        at += 1
    used = {name for node in new for name in node.input}
    kept = [onnx.numpy_helper.from_array(v, name) for name, v in weights.items() if name in used]
    del graph.node[:], graph.initializer[:]
    graph.node.extend(new)
    graph.initializer.extend(kept)
    model.opset_import.append(make_opsetid(_RUNTIME, 1))


_Weights = dict[str, NDArray[np.generic]]


def _mixer(run: list[onnx.NodeProto], weights: _Weights) -> list[onnx.NodeProto]:
    source, result = run[0].input[0], run[-1].output[0]
    rows, wide, active, narrow = (f"{result} {step}" for step in range(4))

    def layer(conv: onnx.NodeProto, add: onnx.NodeProto, x: str, y: str) -> onnx.NodeProto:
        matrix, bias = weights[conv.input[1]][:, :, 0, 0].T, weights[add.input[1]].ravel()
        return _product(x, y, matrix, bias, weights)

    return [
        make_node("Transpose", [source], [rows], perm=[0, 2, 3, 1]),
        layer(run[0], run[1], rows, wide),
        make_node("Gelu", [wide], [active], domain=_RUNTIME),
        layer(run[-2], run[-1], active, narrow),
        make_node("Transpose", [narrow], [result], perm=[0, 3, 1, 2]),
    ]


def _product(
    x: str, y: str, matrix: NDArray[np.generic], bias: NDArray[np.generic] | None, weights: _Weights
) -> onnx.NodeProto:
    floats = matrix.astype(np.float32)
    scales = np.maximum(np.abs(floats).max(axis=0), 1e-12) / np.float32(_LARGEST_WEIGHT)
    weights[f"{y} weights"] = np.round(floats / scales).astype(np.int8)
    weights[f"{y} scales"] = scales
    inputs = [x, f"{y} weights", f"{y} scales"]
    if bias is not None:
        weights[f"{y} bias"] = bias
        inputs += ["", f"{y} bias"]
    return make_node("DynamicQuantizeMatMul", inputs, [y], domain=_RUNTIME)


def _drop_identities(graph: onnx.GraphProto) -> None:
    outputs, kept = {output.name for output in graph.output}, []
    same: dict[str, str] = {}
    for node in graph.node:
        node.input[:] = [same.get(name, name) for name in node.input]
        if node.op_type == "Identity" and node.output[0] not in outputs:
            same[node.output[0]] = node.input[0]
        else:
            kept.append(node)
    del graph.node[:]
    graph.node.extend(kept)
