"""`device_agent read`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from device_agent._checking.options import CheckOptions
from device_agent._cli import options as shared
from device_agent._cli.one_off import answer_and_exit, read_claims
from device_agent._cli.setting_flags import CLAIMS, MODELS, SCREEN, SettingFlags, with_flags
from device_agent._core.errors import UsageError

app = shared.new_app()


@app.command()
@with_flags(*SCREEN, *CLAIMS, *MODELS, "out", "evidence")
def read(
    wanted: Annotated[list[str] | None, Argument(metavar="WHAT...", show_default=False)] = None,
    wanted_file: Annotated[
        Path | None, Option("--claims", metavar="FILE", help="One WHAT a line; # starts a remark.")
    ] = None,
    image: shared.Image = None,
    hierarchy: shared.HierarchyFile = None,
    region: shared.Region = None,
    wait: Annotated[
        float, Option("--wait", metavar="SECONDS", help="Time for a value to appear.")
    ] = 0.0,
    holds: Annotated[
        float, Option("--holds", metavar="SECONDS", help="How long it must then stay the same.")
    ] = 0.0,
    critical: Annotated[bool, Option("--critical", help="A value needs two witnesses.")] = False,
    name: Annotated[
        str | None, Option("--id", metavar="ID", help="The name of the read in history.")
    ] = None,
    *,
    flags: SettingFlags,
    explain: Annotated[
        bool, Option("--explain", help="Show how each WHAT was parsed and read.")
    ] = False,
    as_json: shared.Json = False,
) -> None:
    """Read values, fields and lists from a device's screen, a camera's view or a picture.

    Exit codes: 0 all were read, 2 bad usage or input, 3 in doubt, 4 error.
    """
    wanted = [*(wanted or ()), *(read_claims(wanted_file) if wanted_file else ())]
    if not wanted or not all(map(str.strip, wanted)):
        raise UsageError('say what to read, such as "the cabin temperature"')
    options = CheckOptions(
        wait_s=wait,
        holds_s=holds,
        critical=critical,
        region=region,
        explain=explain,
        assertion_id=name,
        reads=True,
    )
    answer_and_exit(wanted, options, flags, image=image, hierarchy=hierarchy, as_json=as_json)
