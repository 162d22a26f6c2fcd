"""Putting a measurement into a profile's file, leaving the rest of it as its owner wrote it."""

import os
from pathlib import Path
from typing import Any

import tomlkit

from device_agent._core.errors import UsageError
from device_agent._core.files import read_text, write_atomically
from device_agent._frames.normalise.layout import FrameLayout
from device_agent._profiles import Profile
from device_agent._profiles.library import SHIPPED
from device_agent._tools.calibration.measurement import Measurement


def save(path: Path, found: Measurement, base: Profile, *, camera: str | None) -> None:
    """`base` is the profile at `path` if there is one, or else the one to extend."""
    _require_same_screen(base, found)
    FrameLayout.of(base, found.screen_size)  # Raises if a crop or a redaction would not fit.
    document = tomlkit.parse(read_text(path)) if path.exists() else _new(path, base, camera)
    _put(document, "screen", "size", list(found.screen_size))
    _put(document, "camera", "size", list(found.frame_size))
    _put(document, "camera", "corners", [list(corner) for corner in found.corners])
    if found.tone:
        tone = tomlkit.inline_table()
        tone.update(found.tone.model_dump(mode="json"))
        _put(document, "colour", "night" if found.night else "day", tone)
    write(path, tomlkit.dumps(document).encode())


def write(path: Path, data: bytes) -> None:
    try:
        write_atomically(path, data)
    except OSError as error:
        raise UsageError(f"{path}: cannot be written: {error.strerror}") from error


def _require_same_screen(base: Profile, found: Measurement) -> None:
    has_areas = base.redact or base.masks or base.screen.crop
    if has_areas and base.screen.size not in (None, found.screen_size):
        raise UsageError(
            f"{base.path}: screen.size: its areas would move on a screen of "
            f"{found.screen_size[0]}x{found.screen_size[1]}; calibrate under a new name"
        )


def _new(path: Path, base: Profile, camera: str | None) -> tomlkit.TOMLDocument:
    document = tomlkit.document()
    document.add(tomlkit.comment("Run `device_agent profile calibrate` again if the camera moves."))
    document["extends"] = _reference_to(base, path)
    document["description"] = "A calibrated camera rig"
    if camera:
        document["match"] = {"camera": camera}
    # A screenshot judged with this profile must not be warped.
    _put(document, "camera", "photographs", "auto")
    return document


def _reference_to(base: Profile, from_file: Path) -> str:
    if base.path is None or base.path.parent == SHIPPED:
        return base.name
    same_drive = base.path.anchor == from_file.anchor
    return (
        Path(os.path.relpath(base.path, from_file.parent)) if same_drive else base.path
    ).as_posix()


def _put(document: tomlkit.TOMLDocument, table: str, key: str, value: Any) -> None:
    document.setdefault(table, tomlkit.table())[key] = value
