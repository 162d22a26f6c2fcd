"""The recogniser: a picture of one line in, the probability of each character out."""

import cv2
import numpy as np

from device_agent_protos.pictures import Pixels
from device_agent_sidecar.local.reading import sessions
from device_agent_sidecar.local.reading.line import Step

# The model was trained on 48 rows. It reads clean type as well at 32, for half the work.
QUICK_PX, CAREFUL_PX = 32, 48
# Narrow letters need more steps than their width gives them, or one of a pair is dropped.
_CAREFUL_STRETCH = 1.25
_STEP_WIDTH = 8
_LEAST_PROBABILITY = 1e-4


class Recogniser:
    def __init__(self) -> None:
        # In 8 bits it takes a quarter less time, and whatever is in doubt is read again in full.
        self._quick = sessions.open_recogniser(quantised=True)
        self._careful = sessions.open_recogniser(quantised=False)
        listed = self._careful.get_modelmeta().custom_metadata_map["character"].split("\n")
        self._characters = ["", *filter(None, listed), " "]
        self.alphabet = frozenset(self._characters)

    def run(self, crop: Pixels, rows: int) -> tuple[Step, ...]:
        """The steps divide the crop's width evenly."""
        height, width = crop.shape[:2]
        careful = rows == CAREFUL_PX
        session, stretch = (self._careful, _CAREFUL_STRETCH) if careful else (self._quick, 1.0)
        count = min(400, max(4, round(stretch * width * rows / height / _STEP_WIDTH)))
        method = cv2.INTER_AREA if height > rows else cv2.INTER_LINEAR
        sized = cv2.resize(crop, (count * _STEP_WIDTH, rows), interpolation=method)
        batch = cv2.dnn.blobFromImage(sized, 1 / 127.5, mean=(127.5,) * 3)
        table = session.run(None, {"x": batch})[0][0]
        steps: list[dict[str, float]] = [{} for _ in table]
        for flat in np.flatnonzero(table > _LEAST_PROBABILITY).tolist():
            step, index = divmod(flat, table.shape[1])
            steps[step][self._characters[index]] = float(table[step, index])
        return tuple(steps)
