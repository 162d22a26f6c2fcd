"""The detector: which rows of a picture hold text."""

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_sidecar.reading import sessions


class Detector:
    def __init__(self) -> None:
        self._session = sessions.open_detector()

    def run(self, pixels: Pixels, scale: float) -> list[Box]:
        height, width = pixels.shape[:2]
        size = [max(32, round(side * scale / 32) * 32) for side in (width, height)]
        sized = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)
        batch = cv2.dnn.blobFromImage(sized, 1 / 127.5, mean=(127.5,) * 3)
        heat = self._session.run(None, {"x": batch})[0][0, 0]
        _, _, stats, _ = cv2.connectedComponentsWithStats((heat > 0.3).astype(np.uint8))
        back = (width / size[0], 0, 0, 0, height / size[1], 0, 0, 0, 1)
        boxes = []
        for x, y, w, h, _ in stats[1:].tolist():
            if min(w, h) >= 2:
                grow = round(w * h * 0.9 / (2 * (w + h)))
                box = Box(x, y, x + w, y + h).grown(grow, grow).mapped(back)
                boxes.append(box.intersection(Box(0, 0, width, height)))
        return boxes
