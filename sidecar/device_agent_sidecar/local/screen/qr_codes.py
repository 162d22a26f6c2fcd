"""Finds QR codes."""

import cv2

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.grades import STRONG, UNCLEAR
from device_agent_sidecar.local.screen.scene import Scene


def qr_codes_of(scene: Scene) -> list[tuple[Box, float]]:
    """Return the codes, dark or light. Only one that can be decoded is sure."""
    found: list[tuple[Box, float]] = []
    for grey in (scene.grey, 255 - scene.grey):
        _, texts, corners, _ = cv2.QRCodeDetectorAruco().detectAndDecodeMulti(grey)
        for text, points in zip(texts, () if corners is None else corners, strict=False):
            x, y, width, height = cv2.boundingRect(points)
            box = Box(x, y, x + width, y + height)
            if not any(box.overlaps(other) for other, _ in found):
                found.append((box, STRONG if text else UNCLEAR))
    return found
