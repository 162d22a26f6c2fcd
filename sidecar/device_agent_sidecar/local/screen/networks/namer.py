"""Says what a small square of the screen shows: which icon, control or tell-tale."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from device_agent_protos.geometry import Box
from device_agent_sidecar.local.screen.networks.proposals import crop
from device_agent_sidecar.local.screen.networks.session import session_of
from device_agent_sidecar.local.snapshot import Snapshot

WIDGETS, LAMPS = "widgets.onnx", "lamps.onnx"
# Bounds the runtime's working memory, whatever the number of crops.
_BATCH = 32
_FRAMING_STEP = 0.06


@dataclass(frozen=True, eq=False)
class NamedBox:
    """One box, with the chance of each of the network's classes."""

    box: Box
    probabilities: NDArray[np.float32]
    model: str = WIDGETS

    @property
    def name(self) -> str:
        """The likeliest class."""
        return list(_columns(self.model))[int(self.probabilities.argmax())]

    def chance(self, *classes: str) -> float:
        """Return the chance that the box shows one of these."""
        columns = _columns(self.model)
        return min(1.0, sum(float(self.probabilities[columns[name]]) for name in classes))


def name_boxes(snapshot: Snapshot, boxes: Sequence[Box], model: str = WIDGETS) -> list[NamedBox]:
    """Classify boxes, each only once for the same pixels."""
    known: dict[Box, NamedBox] = snapshot.memo(("named boxes", model), dict)
    new = [box for box in dict.fromkeys(boxes) if box not in known]
    for start in range(0, len(new), _BATCH):
        batch = new[start : start + _BATCH]
        crops = np.stack([crop(snapshot.pixels, box) for box in batch])
        rows = session_of(model).run(None, {"crops": crops})[0]
        known.update((box, NamedBox(box, row, model)) for box, row in zip(batch, rows, strict=True))
    return [known[box] for box in boxes]


def name_carefully(snapshot: Snapshot, box: Box, model: str = WIDGETS) -> NamedBox:
    """Average over a tighter and a looser crop. A real icon does not depend on the framing."""
    step = max(1, round(max(box.width, box.height) * _FRAMING_STEP))
    views = name_boxes(snapshot, [box.grown(by, by) for by in (0, step, -step // 2)], model)
    return NamedBox(box, np.mean([view.probabilities for view in views], 0), model)


def name_stencil(stencil: NDArray[np.uint8]) -> NamedBox:
    """Classify a bare shape, drawn in white on black and in black on white."""
    picture = np.dstack([np.pad(stencil, max(stencil.shape))] * 3)
    x, y, width, height = cv2.boundingRect((picture[..., 0] > stencil.max() / 2).view(np.uint8))
    box, step = Box(x, y, x + width, y + height), round(max(width, height) * _FRAMING_STEP)
    crops = [crop(it, box.grown(by, by)) for it in (picture, ~picture) for by in (0, step)]
    return NamedBox(box, session_of(WIDGETS).run(None, {"crops": np.stack(crops)})[0].mean(0))


@cache
def _columns(model: str) -> dict[str, int]:
    classes = json.loads(session_of(model).get_modelmeta().custom_metadata_map["classes"])
    return {name: column for column, name in enumerate(classes)}
