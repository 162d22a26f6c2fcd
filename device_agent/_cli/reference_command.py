"""`device_agent reference`"""

import logging
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from device_agent._checking.references.library import reference_files
from device_agent._checking.references.making import baseline_png, cut, path_for
from device_agent._checking.region import find_region
from device_agent._cli import options as shared
from device_agent._cli.observe import look
from device_agent._cli.output import plain
from device_agent._cli.setting_flags import SCREEN, SettingFlags, source_settings, with_flags
from device_agent._core.errors import UsageError
from device_agent._core.files import save
from device_agent._core.settings import Settings, load_settings
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import STATE_MARK, encode_png

app = shared.new_app("Crop reference pictures and approve baselines.")

_Name = Annotated[str, Argument(metavar="NAME")]
_REGION_HELP = "A profile's region, or LEFT,TOP,RIGHT,BOTTOM."


@app.command()
@with_flags(*SCREEN, "references")
def crop(
    name: _Name,
    region: Annotated[str, Option("--region", metavar="R", help=_REGION_HELP)],
    force: Annotated[bool, Option("--force", help="Replace a picture of that name.")] = False,
    state: Annotated[
        str | None,
        Option("--state", metavar="WORD", help="The state that it shows, such as on or off."),
    ] = None,
    *,
    flags: SettingFlags,
    image: shared.Image = None,
) -> None:
    """Save a part of the screen, such as a tell-tale, for claims and taps to name."""
    settings = _settings(flags, image)
    path = path_for(f"{name}{STATE_MARK}{state}" if state else name, settings, baseline=False)
    if path.exists() and not force:
        raise UsageError(f"{path}: exists already; --force replaces it")
    with look(settings, image=image) as (_, seen):
        save(path, encode_png(cut(seen, find_region(region, seen.view))))
    if state:
        print(plain(f"saved {path}; with the opposite look too, claim: the {name} is {state}"))
    else:
        print(plain(f"saved {path}; claim it as: the {path.stem} icon is visible"))


@app.command()
@with_flags(*SCREEN, "references")
def approve(
    name: _Name,
    region: Annotated[str | None, Option("--region", metavar="R", help=_REGION_HELP)] = None,
    masks: Annotated[
        list[str] | None,
        Option("--mask", metavar="R", help="A region to leave out of comparisons. Repeatable."),
    ] = None,
    *,
    flags: SettingFlags,
    image: shared.Image = None,
) -> None:
    """Make the present screen the baseline of that name. Its earlier masks stay, unless given."""
    settings = _settings(flags, image)
    path = path_for(name, settings, baseline=True)
    with look(settings, image=image) as (_, seen):
        height, width = seen.view.pixels.shape[:2]
        area = find_region(region, seen.view) if region else Box(0, 0, width, height)
        masked = [find_region(mask, seen.view) for mask in masks or ()]
        save(path, baseline_png(cut(seen, area), area, masked, earlier=path))
    for box in seen.live:
        if box.overlaps(area) and not any(map(box.overlaps, (*masked, *seen.view.masked))):
            edges = ",".join(map(str, box.mapped(seen.view.to_device)))
            logging.getLogger(__name__).warning("something moves there; try --mask %s", edges)
    where = f" (with --region {region})" if region else ""
    print(plain(f'saved {path}; claim it as: the screen matches "{path.stem}"{where}'))


@app.command("list")
def list_(references: shared.References = None) -> None:
    """List the pictures and baselines that claims can name."""
    settings = load_settings(references=references)
    lines = [f"{name:<32}{path}" for name, path in sorted(reference_files(settings).items())]
    print(plain("\n".join(lines) or f"no pictures in {settings.references}"))


def _settings(flags: SettingFlags, image: Path | None) -> Settings:
    """Load settings that read no hierarchy, since only pixels are saved."""
    return source_settings(flags, image).with_(no_hierarchy=True)
