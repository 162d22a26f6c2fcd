"""Measures how far a place is from a picture, ground and all."""

import math

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_protos.v1.screen_pb2 import Reference
from device_agent_sidecar.local.matching.template import decode, prepare, resized
from device_agent_sidecar.local.snapshot import Snapshot

# A sighting's box is this exact, so a smaller change of size is no change.
_SAME_SIZE = 0.08


def scale_of(reference: Reference, sighted: Box) -> float:
    """Return how much larger than in its file a picture was sighted."""
    template = prepare(reference)
    scale = sighted.width / template.size[0] if template else 1.0
    return 1.0 if abs(scale - 1) < _SAME_SIZE else scale


def distance_to(snapshot: Snapshot, reference: Reference, place: Box, scale: float) -> float:
    """Return the root mean square difference, in levels, where the picture fits the place best."""
    pixels, alpha = decode(reference)
    width, height = (max(1, round(side * scale)) for side in pixels.shape[1::-1])
    wanted = resized(pixels.astype(np.float32), (width, height))
    reach = place.grown(max(0, width - place.width) + 2, max(0, height - place.height) + 2)
    seen = snapshot.pixels[reach.intersection(snapshot.frame).slices].astype(np.float32)
    if seen.shape[0] < height or seen.shape[1] < width:
        return math.nan
    opaque = np.ones(pixels.shape[:2], np.float32) if alpha is None else alpha / np.float32(255)
    mask = resized(np.asarray(opaque, np.float32), (width, height))
    squares = cv2.matchTemplate(seen, wanted, cv2.TM_SQDIFF, mask=mask)
    return math.sqrt(max(0.0, float(squares.min())) / max(1.0, 3 * float(mask.sum())))
