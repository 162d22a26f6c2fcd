"""Loads one of our networks on first use."""

import os
import threading
from functools import cache
from pathlib import Path
from typing import Any

MODELS = Path(__file__).parents[3] / "models"
# The inputs are small, so more threads would mostly wait for each other.
_MOST_THREADS = 4
_lock = threading.Lock()


def session_of(name: str) -> Any:
    """Return the onnxruntime session of a file in `models/`. It is shared, and thread safe."""
    with _lock:
        return _open(name)


def warm_up_networks() -> None:
    """Load every network before the first claim needs it."""
    for path in sorted(MODELS.glob("*.onnx")):
        session_of(path.name)


@cache
def _open(name: str) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(_MOST_THREADS, os.cpu_count() or 1)
    options.log_severity_level = 3
    # Spinning threads would steal the cores from the text reader.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Every screen has its own shape, and a plan or an arena kept for each would only grow.
    options.enable_mem_pattern = options.enable_cpu_mem_arena = False
    return onnxruntime.InferenceSession(
        (MODELS / name).read_bytes(), options, providers=["CPUExecutionProvider"]
    )
