"""`device_agent doctor`"""

import sys
from contextlib import closing
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from device_agent._checking.options import check_models
from device_agent._cli import options as shared
from device_agent._cli.output import plain, print_json
from device_agent._core.errors import DeviceError, UsageError
from device_agent._core.files import write_atomically
from device_agent._core.settings import load_settings
from device_agent._tools.doctor.bundle import build_bundle
from device_agent._tools.doctor.device_checks import DeviceCheck
from device_agent._tools.doctor.diagnosis import Diagnosis
from device_agent._tools.doctor.judge_checks import check_judges

app = shared.new_app()


@app.command()
def doctor(
    serial: shared.Serial = None,
    display: shared.Display = None,
    profile: shared.Profile = None,
    no_hierarchy: shared.NoHierarchy = False,
    model: shared.Models = None,
    local_only: shared.LocalOnly = False,
    sidecar: shared.Sidecar = None,
    timeout: shared.Timeout = None,
    bundle: Annotated[
        Path | None,
        Option("--bundle", metavar="FILE.zip", help="Save the device's replies for a bug report."),
    ] = None,
    as_json: shared.Json = False,
) -> None:
    """Check adb, a device, its displays, the sidecar and the models.

    It sends no input to the device. Each named model is asked two claims about a test card.
    Exit codes: 0 usable, 2 bad usage, 4 a problem was found.
    """
    settings = load_settings(
        serial=serial,
        display=display,
        profile=profile,
        no_hierarchy=no_hierarchy,
        models=model,
        local_only=local_only,
        sidecar=sidecar,
        timeout=timeout,
    )
    check_models(settings)
    findings: list[Diagnosis] = []
    with closing(DeviceCheck(settings)) as device:
        for finding in chain(device.run(), check_judges(settings)):
            findings.append(finding)
            _print_finding(finding, as_json=as_json)
        if bundle:
            _save(bundle, build_bundle(findings, device, settings.timeout), device)
    if any(finding.status == "problem" for finding in findings):
        raise Exit(DeviceError.exit_code)


def _print_finding(finding: Diagnosis, *, as_json: bool) -> None:
    if as_json:
        print_json(asdict(finding) | {"check": finding.check.strip()})
    else:
        print(plain(str(finding)), flush=True)


def _save(path: Path, data: bytes, device: DeviceCheck) -> None:
    try:
        write_atomically(path, data)
    except OSError as error:
        raise UsageError(f"{path}: cannot be written: {error.strerror}") from error
    held = "screens, logs and properties" if device.may_show_screens else "properties"
    note = f" It holds the device's {held}: look through it before you share it."
    print(plain(f"Saved {path}.{note if device.link else ''}"), file=sys.stderr)
