"""`device_agent profile`: list, show and calibrate hardware profiles."""

import contextlib
import re
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from device_agent._cli import options
from device_agent._cli.output import console, plain, print_json
from device_agent._cli.setting_flags import SettingFlags, with_flags
from device_agent._core.errors import UsageError
from device_agent._core.settings import Settings, load_settings
from device_agent._profiles import Profile
from device_agent._profiles.library import SHIPPED, Library, is_file_name, project_folder
from device_agent_protos.clock import Deadline

if TYPE_CHECKING:
    from device_agent._core.source import Source
    from device_agent_protos.pictures import Pixels

app = options.new_app("List, show and calibrate hardware profiles.")


class Variant(StrEnum):
    DAY = "day"
    NIGHT = "night"


@app.command("list")
def list_profiles(as_json: options.Json = False) -> None:
    """List the shipped profiles and your own."""
    profiles = Library.of(load_settings()).all()
    if as_json:
        for profile in profiles:
            print_json(_identity(profile) | {"description": profile.description})
        return
    from rich.table import Table

    table = Table("Name", "For", "From", box=None)
    table.columns[0].no_wrap = True
    table.columns[2].overflow = "fold"
    for profile in profiles:
        origin = "shipped" if profile.path and profile.path.parent == SHIPPED else str(profile.path)
        table.add_row(*map(plain, (profile.name, profile.description, origin)))
    console().print(table)


@app.command()
def show(
    name: Annotated[str, Argument(metavar="NAME|FILE")], as_json: options.Json = False
) -> None:
    """Check a profile, and print it with everything that it inherits."""
    profile = Library.of(load_settings()).load(name)
    values = profile.model_dump(mode="json", exclude_none=True, exclude={"extends"})
    if as_json:
        print_json(_identity(profile) | values)
        return
    import tomlkit

    print(plain(f"# {profile.path}\n{tomlkit.dumps(values)}"), end="")


@app.command()
@with_flags("camera", "serial", "display", "timeout")
def calibrate(
    name: Annotated[
        str, Argument(metavar="[NAME|FILE]", help="The profile to write, or to update.")
    ] = "bench",
    *,
    flags: SettingFlags,
    image: Annotated[
        Path | None, Option(metavar="FILE", help="A frame from the camera, in place of --camera.")
    ] = None,
    screenshot: Annotated[
        Path | None, Option(metavar="FILE", help="The same screen, in place of --serial.")
    ] = None,
    corners: Annotated[
        str | None, Option(metavar="X,Y,...", help="Four corners, clockwise from the top left.")
    ] = None,
    size: Annotated[
        str | None,
        Option(metavar="WxH", help="The screen's resolution, if no screenshot gives it."),
    ] = None,
    variant: Annotated[
        Variant | None, Option(help="Which colours these are; by brightness if left out.")
    ] = None,
    extends: Annotated[
        str, Option(metavar="NAME|FILE", help="What a new profile starts from.")
    ] = "camera-rig",
    as_json: options.Json = False,
) -> None:
    """Write a profile from a camera frame and a screenshot of the same screen, or four corners."""
    from dataclasses import replace

    import numpy as np

    from device_agent._core.source import CAMERA, Frame
    from device_agent._frames.normalise import Normaliser
    from device_agent._tools.calibration import profile_file
    from device_agent._tools.calibration.comparison import before_and_after
    from device_agent._tools.calibration.measurement import measure
    from device_agent_protos.pictures import encode_png

    if (image and flags["camera"]) or (screenshot and flags["serial"]):
        raise UsageError("give --camera or --image, and --serial or --screenshot, but not both")
    settings = load_settings(**flags)
    given_corners = np.array(_parse_corners(corners), np.float32).reshape(4, 2) if corners else None
    screen_size = _parse_size(size) if size else None
    path = _target(name, settings)
    base = Library.of(settings).load(str(path) if path.exists() else extends)

    frame, camera_name = _camera_frame(settings, image, base)
    wants_device = bool(flags["serial"] or flags["display"] or (settings.serial and not corners))
    shot = _screenshot(settings, screenshot) if screenshot or wants_device else None
    found = measure(frame, base, screenshot=shot, corners=given_corners, screen_size=screen_size)
    if variant:
        found = replace(found, night=variant is Variant.NIGHT)
    profile_file.save(path, found, base, camera=camera_name)

    view = Normaliser(Library.of(settings).load(str(path)), CAMERA).view(Frame(frame, 0.0))
    picture = path.with_suffix(".calibration.png")
    profile_file.write(picture, encode_png(before_and_after(frame, found.corners, view)))
    report = {
        "profile": str(path),
        "picture": str(picture),
        "corners": found.corners,
        "size": found.screen_size,
        "colour": found.tone and ("night" if found.night else "day"),
        "unreadable": round(sum(box.area for box in view.unreadable) * 3 / view.pixels.size, 4),
    }
    if as_json:
        print_json(report)
    else:
        print(plain(_described(report, name)))


def _identity(profile: Profile) -> dict[str, Any]:
    return {"name": profile.name, "path": str(profile.path)}


def _target(name: str, settings: Settings) -> Path:
    path = (
        Path(name).expanduser() if is_file_name(name) else project_folder(settings) / f"{name}.toml"
    )
    path = path.resolve()
    if path.suffix.lower() != ".toml":
        raise UsageError(f"{name!r}: give a profile's name, or a file that ends in .toml")
    if path.parent == SHIPPED:
        raise UsageError(f"{path.parent} holds the shipped profiles; name a file somewhere else")
    return path


def _camera_frame(
    settings: Settings, image: Path | None, base: Profile
) -> tuple["Pixels", str | None]:
    from device_agent._checking.sources import StillSource
    from device_agent._devices.camera.source import CameraSource

    if image:
        return StillSource.read(image).pixels, None
    if not settings.camera:
        raise UsageError("give --camera SOURCE, or a frame from it as --image FILE")
    source = CameraSource(settings.camera, base)
    return _grab(source, Deadline.after(settings.timeout)), source.name


def _screenshot(settings: Settings, file: Path | None) -> "Pixels":
    from device_agent._checking.sources import open_source

    deadline = Deadline.after(settings.timeout)
    device = settings.without_external_source().with_(no_hierarchy=True)
    return _grab(open_source(device, deadline, image=file), deadline)


def _grab(source: "Source", deadline: Deadline) -> "Pixels":
    with contextlib.closing(source):
        return source.grab(deadline).pixels


def _parse_corners(text: str) -> list[float]:
    words = re.findall(r"[^\s,;()\[\]]+", text)
    if len(words) != 8 or not all(re.fullmatch(r"-?\d{1,5}(\.\d+)?", word) for word in words):
        raise UsageError('--corners: give four x,y pairs, as in "88,61 1830,40 1851,702 70,745"')
    return [float(word) for word in words]


def _parse_size(text: str) -> tuple[int, int]:
    from pydantic import ValidationError

    from device_agent._core.toml_file import explain
    from device_agent._profiles.schema import Screen

    sides = re.fullmatch(r"\s*(\d{1,6})\s*[x×,]\s*(\d{1,6})\s*", text, re.IGNORECASE)
    if not sides:
        raise UsageError("--size: give the width and height, as in 1920x720")
    size = int(sides[1]), int(sides[2])
    try:
        Screen(size=size)
    except ValidationError as error:
        raise UsageError(f"--size: {explain(error.errors()[0], Screen)}") from None
    return size


def _described(report: dict[str, Any], name: str) -> str:
    colour = f"{report['colour']} variant" if report["colour"] else "automatic"
    glare = f"{report['unreadable']:.1%} of the screen is blown out; shade it or lower the exposure"
    rows = {
        "Corners": " ".join(f"{x:g},{y:g}" for x, y in report["corners"]),
        "Screen": "{}x{}".format(*report["size"]),
        "Colour": colour,
        "Glare": glare if report["unreadable"] else "nothing is blown out",
        "Check": report["picture"],
        "Use": f"--profile {name}",
    }
    return "\n".join(
        [f"Wrote {report['profile']}", *(f"  {k + ':':<9}{v}" for k, v in rows.items())]
    )
