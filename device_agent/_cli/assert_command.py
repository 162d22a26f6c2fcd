"""`device_agent assert`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from device_agent._checking.options import CheckOptions
from device_agent._cli import options as shared
from device_agent._cli.one_off import answer_and_exit, read_claims
from device_agent._cli.setting_flags import (
    CLAIMS,
    MODELS,
    RECORDS,
    SCREEN,
    SettingFlags,
    with_flags,
)

app = shared.new_app()


@app.command()
@with_flags(*SCREEN, *CLAIMS, *MODELS, *RECORDS)
def assert_(
    claims: Annotated[list[str] | None, Argument(metavar="CLAIM...", show_default=False)] = None,
    claims_file: Annotated[
        Path | None, Option("--claims", metavar="FILE", help="One claim a line; # starts a remark.")
    ] = None,
    image: shared.Image = None,
    hierarchy: shared.HierarchyFile = None,
    region: shared.Region = None,
    wait: Annotated[
        float, Option("--wait", metavar="SECONDS", help="Time for a claim to become true.")
    ] = 0.0,
    holds: Annotated[
        float, Option("--holds", metavar="SECONDS", help="How long it must then stay true.")
    ] = 0.0,
    critical: Annotated[bool, Option("--critical", help="A pass needs two witnesses.")] = False,
    assertion_id: Annotated[
        str | None, Option("--id", metavar="ID", help="The name of the claim in history.")
    ] = None,
    *,
    flags: SettingFlags,
    explain: Annotated[
        bool, Option("--explain", help="Show how each claim was parsed and decided.")
    ] = False,
    as_json: shared.Json = False,
) -> None:
    """Judge claims about a device's screen, a camera's view or a picture.

    Exit codes: 0 passed, 1 failed, 2 bad usage or input, 3 inconclusive, 4 error.
    """
    claims = [*(claims or ()), *(read_claims(claims_file) if claims_file else ())]
    options = CheckOptions(
        wait_s=wait,
        holds_s=holds,
        critical=critical,
        region=region,
        explain=explain,
        assertion_id=assertion_id,
    )
    answer_and_exit(claims, options, flags, image=image, hierarchy=hierarchy, as_json=as_json)
