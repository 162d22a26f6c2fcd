"""Saves a box that was drawn: as an area of the profile, or as a reference picture."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

import numpy as np
import tomlkit

from device_agent._checking.references.making import cut, path_for
from device_agent._core.errors import DeviceAgentError, DeviceError, UsageError
from device_agent._core.files import read_bytes, read_text, save
from device_agent._core.observation import Observation
from device_agent._frames.normalise.layout import FrameLayout, flat, same_shape, scaling, size_of
from device_agent._profiles import Profile
from device_agent._profiles.library import BASE, SHIPPED, project_folder
from device_agent._tools.studio.calls import Area
from device_agent._tools.studio.screen import Screen
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import encode_png


def save_area(screen: Screen, area: Area, screens: Collection[Screen]) -> Path:
    """Save the box, and return its file. All the `screens` may share that profile."""
    seen = screen.look() if area.kind == "reference" else screen.glance()
    box = Box(*area.box).intersection(Box(0, 0, *size_of(seen.view.pixels)))
    if not box.area:
        raise UsageError("the box is empty; draw it again")
    if not area.name.strip():
        raise UsageError("give the box a name")
    if area.kind == "reference":
        return _save_reference(screen, area.name, seen, box)
    path, document = _with_area(screen, area, seen, box)
    before = read_bytes(path) if path.exists() else None
    line_end = "\r\n" if b"\r\n" in (before or b"").replace(b"\0", b"") else "\n"
    save(path, tomlkit.dumps(document).replace("\n", line_end).encode())
    try:
        _reload(screens)
        _require_in_effect(screen, area.kind, box)
    except DeviceAgentError:
        path.unlink() if before is None else save(path, before)
        for one in screens:
            one.checker.forget_profile()
        raise
    return path


def _save_reference(screen: Screen, name: str, seen: Observation, box: Box) -> Path:
    path = path_for(name, screen.checker.settings, baseline=False)
    if path.exists():
        raise UsageError(f"{path}: exists already; choose another name")
    if any(map(box.overlaps, seen.view.redacted)):
        raise UsageError("part of that box is redacted, so nothing was saved")
    save(path, encode_png(cut(seen, box)))
    return path


def _with_area(
    screen: Screen, area: Area, seen: Observation, box: Box
) -> tuple[Path, tomlkit.TOMLDocument]:
    """Return the profile's file, and what it should now hold."""
    profile, name = screen.checker.profile, area.name.strip()
    if name.casefold() in map(str.casefold, getattr(profile, area.kind)):
        # Moving a redaction would uncover what it hid.
        raise UsageError(f"{profile.path} has {area.kind}.{name} already; choose another name")
    size = profile.screen.size
    if size and not seen.view.photographed and not same_shape(size, seen.frame.size):
        raise UsageError(f"{profile.path} is for another display; give this one its own profile")
    if profile.path and profile.path.parent != SHIPPED:
        path, document = profile.path, tomlkit.parse(read_text(profile.path))
    else:
        path, document = _new_profile(screen, seen)
    document.setdefault(area.kind, tomlkit.table())[name] = _edges(profile, seen, box)
    return path, document


def _reload(screens: Collection[Screen]) -> None:
    """Read each profile as the next run will. Raises UsageError if one no longer fits."""
    for screen in screens:
        screen.checker.forget_profile()
        with suppress(DeviceError):  # A display that cannot be captured is no fault of the file.
            screen.glance()


def _require_in_effect(screen: Screen, kind: str, box: Box) -> None:
    view = screen.glance().view
    areas = {"regions": view.regions.values(), "masks": view.masked, "redact": view.redacted}
    if not any(area.contains(*box.centre) for area in areas[kind]):
        advice = "for a camera, run `device_agent profile calibrate`; else name one with --profile"
        raise UsageError(f"the profile would not put the box there, so it was not saved; {advice}")


def _edges(profile: Profile, seen: Observation, box: Box) -> list[int] | list[str]:
    """Carry a box from the view to the uncropped screen, in which a profile's areas lie."""
    view, size = seen.view, profile.screen.size
    if not view.photographed:
        on_screen = box.mapped(view.to_device)
        return list(on_screen.mapped(flat(scaling(seen.frame.size, size or seen.frame.size))))
    if size:
        layout = FrameLayout.of(profile, size)
        to_screen = np.linalg.inv(layout.from_screen) @ scaling(size_of(view.pixels), layout.size)
        return list(box.mapped(flat(to_screen)))
    return [f"{100 * edge / size_of(view.pixels)[at % 2]:.1f}%" for at, edge in enumerate(box)]


def _new_profile(screen: Screen, seen: Observation) -> tuple[Path, tomlkit.TOMLDocument]:
    """Start a profile that extends the shipped one, and fits only this screen."""
    settings, base, source = screen.checker.settings, screen.checker.profile, screen.checker.source
    stem = "{}-{}x{}".format("camera" if source.traits.photographed else "screen", *seen.frame.size)
    # A profile that is asked for by name can only be replaced by a file of that name.
    is_named = settings.profile or any(display.profile for display in base.displays.values())
    stem = base.name if is_named and base.name != BASE else stem
    path = project_folder(settings) / f"{stem}.toml"
    if path.exists():
        raise UsageError(f"{path}: exists, but is not in use; name it with --profile")
    document = tomlkit.document()
    document["extends"] = base.name
    # Not by the device's model, which would claim its other displays as well.
    alike = {"source": source.traits.label, "size": list(seen.frame.size)}
    document["match"] = {"camera": source.name} if source.traits.photographed else alike
    if not seen.view.photographed:
        document["screen"] = {"size": list(seen.frame.size)}
    return path, document
