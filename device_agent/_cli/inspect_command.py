"""`device_agent inspect`"""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument

from device_agent._cli import options as shared
from device_agent._cli.observe import look
from device_agent._cli.output import plain, print_json
from device_agent._cli.overlay import Mark, draw_marks
from device_agent._cli.setting_flags import SCREEN, SettingFlags, source_settings, with_flags
from device_agent._core.errors import UsageError
from device_agent._core.files import save
from device_agent._core.observation import Observation
from device_agent_protos.clock import Deadline
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import encode_png
from device_agent_protos.v1.perception_pb2 import Element, InspectRequest

app = shared.new_app()


@app.command()
@with_flags(*SCREEN, "timeout", "sidecar")
def inspect(
    file: Annotated[Path, Argument(metavar="FILE")] = Path("inspect.png"),
    *,
    flags: SettingFlags,
    image: shared.Image = None,
    hierarchy: shared.HierarchyFile = None,
    as_json: shared.Json = False,
) -> None:
    """List what is on a screen, with each thing's role, state and id, and draw it into FILE."""
    settings = source_settings(flags, image)
    _check_destination(file, image)
    with look(settings, image=image, hierarchy=hierarchy) as (checker, seen):
        request = InspectRequest(screen=checker.screen(seen))
        elements = checker.sidecar.inspect(request, Deadline.after(settings.timeout)).elements
    marks = [*map(_mark, elements), *_areas(seen)]
    save(file, encode_png(draw_marks(seen.view.pixels, marks)))
    for number, mark in enumerate(marks, 1):
        entry = _entry(number, mark, seen)
        print_json(entry) if as_json else print(plain(_line(entry)))
    if not as_json:
        print(plain(f"drawn in {file}" + ("; the screen never settled" if seen.unsettled else "")))


def _check_destination(file: Path, image: Path | None) -> None:
    """`inspect shot.png` is an easy slip for `inspect --image shot.png`."""
    if file.suffix.lower() != ".png":
        raise UsageError(f"{file}: FILE is the .png to write; a picture to read goes after --image")
    is_own = file.name == "inspect.png" and not (image and file.resolve() == image.resolve())
    if file.exists() and not is_own:
        raise UsageError(f"{file}: exists and would be drawn over; to read it, use --image {file}")


def _mark(element: Element) -> Mark:
    return Mark(
        kind=element.kind,
        box=Box.from_wire(element.box),
        label=element.label,
        state=element.state,
        confidence=element.confidence,
        role=element.role,
        containers=tuple(element.containers),
        flags=tuple(element.flags),
        belongs_to=element.belongs_to,
        resource_id=element.resource_id,
        description=element.description,
    )


def _areas(seen: Observation) -> list[Mark]:
    view = seen.view
    kinds = {
        "live": seen.live,
        "masked": view.masked,
        "unreadable": view.unreadable,
        "redacted": view.redacted,
    }
    areas = [Mark(kind, box) for kind, boxes in kinds.items() for box in boxes]
    return areas + [Mark("region", box, name) for name, box in view.regions.items()]


def _entry(number: int, mark: Mark, seen: Observation) -> dict[str, Any]:
    return {
        "number": number,
        "kind": mark.kind,
        "label": mark.label,
        "state": mark.state or None,
        "confidence": mark.confidence and round(mark.confidence, 3),
        "box": mark.box.mapped(seen.view.to_device),
        "role": mark.role or None,
        "containers": mark.containers,
        "flags": mark.flags,
        "belongs_to": mark.belongs_to or None,
        "resource_id": mark.resource_id or None,
        "description": mark.description or None,
    }


def _line(entry: dict[str, Any]) -> str:
    box, sure = ",".join(map(str, entry["box"])), entry["confidence"]
    words = [
        entry["label"] and f'"{entry["label"]}"',
        entry["state"],
        *entry["flags"],
        entry["belongs_to"] and f'of "{entry["belongs_to"]}"',
        entry["containers"] and f"in {', '.join(entry['containers'])}",
        entry["resource_id"] and f"id={entry['resource_id'].rpartition(':id/')[2]}",
        entry["description"] and f'description="{entry["description"]}"',
    ]
    role, said = entry["role"] or "", " ".join(filter(None, words))
    chance = f"{sure:.2f}" if sure else ""
    return f"{entry['number']:>3}  {entry['kind']:<11}{box:<21}{chance:<6}{role:<9}{said}".rstrip()
