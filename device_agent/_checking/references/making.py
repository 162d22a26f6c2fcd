"""Cutting reference pictures and baselines out of a screen."""

import re
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from device_agent._checking.references.library import reference_files, squeezed
from device_agent._core.errors import UsageError
from device_agent._core.files import read_bytes
from device_agent._core.observation import Observation
from device_agent._core.settings import Settings
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import BASELINES, Pixels

# What no file's name may hold on Windows, where the folder may be checked out next.
_NOT_IN_A_NAME = re.compile(r'[<>:"/\\|?*\x00-\x1f]|^\.|[. ]$')


def path_for(name: str, settings: Settings, *, baseline: bool) -> Path:
    """The file that a claim with this name would find, or else a new one."""
    name = re.sub(r"\.png$", "", name.strip(), flags=re.IGNORECASE)
    if not squeezed(name) or len(name) > 100 or _NOT_IN_A_NAME.search(name):
        raise UsageError(f"{name!r} cannot name a picture; use the words that claims will use")
    wanted = (BASELINES if baseline else "") + name
    for known, path in reference_files(settings).items():
        if squeezed(known) == squeezed(wanted):
            return path.with_suffix(".png")
    return settings.references / f"{wanted}.png"


def cut(seen: Observation, box: Box) -> Pixels:
    """Refuses what would make every later comparison worthless."""
    if seen.unsettled or seen.frame.protected:
        why = "never stopped moving" if seen.unsettled else "is protected from capture"
        raise UsageError(f"the screen {why}, so nothing was saved")
    pixels = seen.view.pixels[box.slices]
    if (pixels == pixels[0, 0]).all():
        raise UsageError("that part of the screen is of one colour, so nothing was saved")
    return pixels


def baseline_png(pixels: Pixels, area: Box, masks: Sequence[Box], earlier: Path) -> bytes:
    """A masked pixel is transparent. Without new masks, the earlier baseline's are kept."""
    alpha = None if masks else _alpha_of(earlier)
    if alpha is None or alpha.shape != pixels.shape[:2]:
        alpha = np.full(pixels.shape[:2], 255, np.uint8)
    for mask in masks:
        inside = mask.intersection(area)
        if not inside.area:
            raise UsageError("a --mask lies outside the --region")
        alpha[inside.mapped((1, 0, -area.left, 0, 1, -area.top, 0, 0, 1)).slices] = 0
    return cv2.imencode(".png", pixels if alpha.all() else np.dstack([pixels, alpha]))[1].tobytes()


def _alpha_of(path: Path) -> Pixels | None:
    data = read_bytes(path) if path.is_file() else b""
    picture = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED) if data else None
    if picture is None or picture.shape[2:] != (4,):
        return None
    return np.where(picture[..., 3] > picture[..., 3].max() / 2, 255, 0).astype(np.uint8)
