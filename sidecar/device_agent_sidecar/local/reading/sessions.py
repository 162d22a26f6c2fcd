"""The PP-OCRv6 models, taken from the rapidocr wheel and adjusted for speed as they load."""

import os
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import onnx
import onnxruntime

from device_agent_sidecar.local.reading.quantising import quantise

_DETECTOR = "PP-OCRv6_det_small.onnx"
_RECOGNISER = "PP-OCRv6_rec_small.onnx"
# Far too small to change any output.
_NEGLIGIBLE_WEIGHT = 1e-12
# Inputs are small, so more threads than this mostly wait for each other.
THREADS = min(4, os.cpu_count() or 1)


def open_detector() -> onnxruntime.InferenceSession:
    model = _load(_DETECTOR)
    # Dead channels hold denormal weights, which some processors multiply a hundred times slower.
    for tensor in model.graph.initializer:
        if tensor.data_type == onnx.TensorProto.FLOAT:
            weights = onnx.numpy_helper.to_array(tensor)
            flushed = np.where(np.abs(weights) < _NEGLIGIBLE_WEIGHT, np.float32(0), weights)
            tensor.CopyFrom(onnx.numpy_helper.from_array(flushed, tensor.name))
    return _open(model, threads=THREADS)


def open_recogniser(*, quantised: bool) -> onnxruntime.InferenceSession:
    model = _load(_RECOGNISER)
    # The file insists on 48 rows, but the layers take fewer, and 32 cost half as much.
    model.graph.input[0].type.tensor_type.shape.dim[2].dim_param = "height"
    del model.graph.value_info[:]
    _pool_any_height(model.graph)
    if quantised:
        quantise(model)
    # Quick readings come several at once, a thread each. A careful one comes alone.
    return _open(model, threads=1 if quantised else THREADS)


def _pool_any_height(graph: onnx.GraphProto) -> None:
    """The one pooling layer expects three rows; take the mean of however many there are."""
    at, pool = next((i, n) for i, n in enumerate(graph.node) if n.op_type == "AveragePool")
    mean = onnx.helper.make_node("ReduceMean", [pool.input[0]], ["mean of rows"], axes=[2])
    pool.input[0] = mean.output[0]
    for attribute in pool.attribute:
        if attribute.name in ("kernel_shape", "strides"):
            attribute.ints[0] = 1
    graph.node.insert(at, mean)


def _load(name: str) -> onnx.ModelProto:
    """Find a model without importing rapidocr, which is slow to import and may download."""
    spec = find_spec("rapidocr")
    folders = spec.submodule_search_locations if spec else None
    for folder in folders or ():
        if (path := Path(folder, "models", name)).is_file():
            return onnx.load(path)
    raise FileNotFoundError(f"{name} is missing: reinstall rapidocr 3.10, whose wheel carries it")


def _open(model: onnx.ModelProto, *, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    # Spinning threads would steal the cores from capture and from the other models.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Every input has its own shape, and a plan kept for each would grow without end.
    options.enable_mem_pattern = False
    # Each session's arena would keep its largest run for good; the heap is shared, and shrinks.
    options.enable_cpu_mem_arena = False
    return onnxruntime.InferenceSession(
        model.SerializeToString(), options, providers=["CPUExecutionProvider"]
    )
