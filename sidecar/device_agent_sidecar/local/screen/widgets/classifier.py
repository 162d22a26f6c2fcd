"""The project's own ONNX model: what a small square of the screen shows."""

import json
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from device_agent_protos.geometry import Box

MODEL_PATH = Path(__file__).parents[3] / "models" / "widgets.onnx"
# Bounds the runtime's working memory, whatever the number of crops.
_BATCH = 32


@dataclass(frozen=True, eq=False)
class ClassifiedBox:
    """One classified box."""

    box: Box
    probabilities: NDArray[np.float32]
    columns: dict[str, int]

    def chance(self, *classes: str) -> float:
        """That the box shows one of these."""
        return min(1.0, sum(float(self.probabilities[self.columns[name]]) for name in classes))


class Classifier:
    """Loads on first use. Thread safe."""

    def __init__(self, path: Path = MODEL_PATH) -> None:
        self._path = path
        self._lock = threading.Lock()
        self._session: Any = None
        self._columns: dict[str, int] = {}

    def classify(
        self, boxes: Sequence[Box], crops: Sequence[NDArray[np.uint8]]
    ) -> list[ClassifiedBox]:
        session = self._load()
        rows = [
            row
            for start in range(0, len(crops), _BATCH)
            for row in session.run(None, {"crops": np.stack(crops[start : start + _BATCH])})[0]
        ]
        return [
            ClassifiedBox(box, row, self._columns) for box, row in zip(boxes, rows, strict=True)
        ]

    def _load(self) -> Any:
        with self._lock:
            if self._session is None:
                import onnxruntime

                options = onnxruntime.SessionOptions()
                # Too small a model to gain from a second thread; the text reader needs the cores.
                options.intra_op_num_threads = 1
                session = onnxruntime.InferenceSession(
                    self._path.read_bytes(), options, providers=["CPUExecutionProvider"]
                )
                classes = json.loads(session.get_modelmeta().custom_metadata_map["classes"])
                self._columns = {name: column for column, name in enumerate(classes)}
                self._session = session
            return self._session
