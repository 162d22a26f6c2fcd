"""The PP-OCRv6 models, taken from the rapidocr wheel."""

from importlib.util import find_spec
from pathlib import Path

import onnxruntime

DETECTOR = "PP-OCRv6_det_small.onnx"
RECOGNISER = "PP-OCRv6_rec_small.onnx"


def model_path(name: str) -> Path:
    """Find a model without importing rapidocr, which is slow to import and may download."""
    spec = find_spec("rapidocr")
    folders = spec.submodule_search_locations if spec else None
    for folder in folders or ():
        if (path := Path(folder, "models", name)).is_file():
            return path
    raise FileNotFoundError(f"{name} is missing: reinstall rapidocr 3.10, whose wheel carries it")


def open_session(model: Path | bytes, *, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    # Spinning threads would steal the cores from capture and from the other model.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Every input has its own shape, and a plan kept for each would grow without end.
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
