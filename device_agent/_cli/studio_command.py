"""`device_agent studio`"""

import contextlib
from itertools import count
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from device_agent._cli import options as shared
from device_agent._cli.output import plain
from device_agent._cli.setting_flags import SCREEN, SettingFlags, source_settings, with_flags
from device_agent._tools.studio.bench import open_bench
from device_agent._tools.studio.draft import Draft
from device_agent._tools.studio.server import StudioServer

app = shared.new_app()


@app.command()
@with_flags(*SCREEN, "references", "timeout", "models", "local_only", "sidecar")
def studio(
    file: Annotated[Path | None, Argument(metavar="[FLOW.yaml]", show_default=False)] = None,
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="A free one by default.")] = 0,
    *,
    flags: SettingFlags,
    image: shared.Image = None,
    hierarchy: shared.HierarchyFile = None,
) -> None:
    """Serve a page on 127.0.0.1 on which to try claims, name areas and record a new flow."""
    settings, draft = source_settings(flags, image), Draft(file or _unused_name())
    with (
        open_bench(settings, image, hierarchy) as bench,
        StudioServer(bench, draft, port=port) as server,
        contextlib.suppress(KeyboardInterrupt),
    ):
        print("Open this address. Ctrl-C stops the studio.")
        print(server.url, flush=True)
        server.run()
    if draft.is_unsaved:
        print("\nThis flow was not saved:\n")
        print("\n".join(map(plain, draft.text().splitlines())))


def _unused_name() -> Path:
    names = (Path(f"flow-{number}.yaml" if number > 1 else "flow.yaml") for number in count(1))
    return next(name for name in names if not name.exists())
